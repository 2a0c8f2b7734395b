// Rule sets, groups, and making a move.
#include "engine/games/go/board.h"

#include <stdio.h>
#include <string.h>

const GoRuleSet GO_RULE_SETS[] = {
    {"chinese", "Chinese", "chin,cn,zh,area,中国,中國,", GO_RULE_AREA, GO_KO_POSITIONAL,
     GO_COMPENSATE_ALL, .removes_dead = true},
    {"japanese", "Japanese", "jap,jp,kor,kr,territory,日,韩,韓,한국,", GO_RULE_TERRITORY,
     GO_KO_SIMPLE, .removes_dead = true, .counts_territory = true},
    {"tromp_taylor", "Tromp-Taylor", "tromp,tt,", GO_RULE_TROMP_TAYLOR, GO_KO_POSITIONAL,
     .allows_suicide = true},
    {"stoical", "Stoical", "stoical,", GO_RULE_STOICAL, GO_KO_STOICAL, GO_COMPENSATE_NONE,
     .removes_dead = false},
    {"aga", "AGA", "aga,bga,american,british,french,", GO_RULE_AREA, GO_KO_SITUATIONAL,
     GO_COMPENSATE_ALL_BUT_ONE, .removes_dead = true},
    {"new_zealand", "NZ", "nz,new,", GO_RULE_AREA, GO_KO_SITUATIONAL, GO_COMPENSATE_NONE,
     .allows_suicide = true, .removes_dead = true},
    {"ing", "GOE", "goe,ing,应,應,", GO_RULE_AREA, GO_KO_SITUATIONAL, GO_COMPENSATE_ALL,
     .allows_suicide = true, .removes_dead = true},
    {0},
};
_Static_assert(sizeof GO_RULE_SETS / sizeof *GO_RULE_SETS == GO_RULE_SET_COUNT + 1,
               "a row for each");

static bool starts_with_alias(Span text, const char *aliases) {
    for (const char *end; (end = strchr(aliases, ',')); aliases = end + 1) {
        char alias[16];
        (void)snprintf(alias, sizeof alias, "%.*s", (int)(end - aliases), aliases);
        if (span_take(&text, alias))
            return true;
    }
    return false;
}

// A rule set's name may also stand after other words, as in "Simplified Ing".
const GoRuleSet *go_rule_set_of_sgf(Span text) {
    while (!span_is_empty(text)) {
        for (const GoRuleSet *set = GO_RULE_SETS; set->name; set++)
            if (starts_with_alias(text, set->aliases))
                return set;
        text = span_find(text, " ");
        span_skip_spaces(&text);
    }
    return NULL;
}

int go_handicap_points(const GoTerms *terms) {
    GoCompensation compensation = terms->rules->compensation;
    if (terms->handicap == 0 || compensation == GO_COMPENSATE_NONE)
        return 0;
    return terms->handicap - (compensation == GO_COMPENSATE_ALL_BUT_ONE);
}

void go_fill_alike(const Grid *grid, Cell cell, Fill *fill) {
    fill_start(fill, cell);
    fill_spread(fill, grid, ADJACENT_BY_SIDE, grid->cells[cell]);
}

int go_fill_group(const Grid *grid, Cell stone, Fill *group) {
    go_fill_alike(grid, stone, group);
    return grid_count_both(grid, &group->rim, &grid->empty);
}

void go_add_group(const Grid *grid, Cell stone, CellSet *stones) {
    Fill group;
    go_fill_alike(grid, stone, &group);
    go_add_cells(stones, &group.inside);
}

void go_walk_start(GoGroupWalk *walk, const Grid *grid, Side side) {
    *walk = (GoGroupWalk){.grid = grid};
    grid_list(grid, &grid->pieces[side], &walk->stones);
}

bool go_walk_next(GoGroupWalk *walk) {
    while (walk->next < walk->stones.count) {
        Cell stone = walk->stones.cells[walk->next++];
        if (cell_set_has(&walk->visited, stone))
            continue;
        walk->liberty_count = go_fill_group(walk->grid, stone, &walk->group);
        go_add_cells(&walk->visited, &walk->group.inside);
        walk->liberties = go_common_cells(&walk->group.rim, &walk->grid->empty);
        return true;
    }
    return false;
}

// Without a liberty, `group` is left whole.
static bool has_liberty(const Grid *grid, Cell stone, Fill *group) {
    fill_start(group, stone);
    return fill_reaches(group, grid, ADJACENT_BY_SIDE, grid->cells[stone], KIND_EMPTY);
}

Cell go_find_without_liberty(const Grid *grid) {
    Fill group;
    for (int i = 0; i < grid->rows * grid->cols; i++) {
        Cell cell = cell_of_index(grid->rows, i);
        if (!grid_holds(grid, cell, KIND_EMPTY) && !has_liberty(grid, cell, &group))
            return cell;
    }
    return CELL_NONE;
}

void go_find_areas(const Grid *grid, CellSet areas[2]) {
    Fill reach[2]; // a side's stones, and the empty points that they reach
    for (Side side = SIDE_FIRST; side <= SIDE_SECOND; side++) {
        fill_start_set(&reach[side], grid, &grid->pieces[side]);
        fill_spread(&reach[side], grid, ADJACENT_BY_SIDE, KIND_EMPTY);
    }
    for (Side side = SIDE_FIRST; side <= SIDE_SECOND; side++)
        areas[side] = go_cells_but(&reach[side].inside, &reach[side_other(side)].inside);
}

static void put_all(Grid *grid, const CellList *cells, Kinds kind) {
    for (int i = 0; i < cells->count; i++)
        grid_put(grid, cells->cells[i], kind);
}

Grid go_without(const Grid *grid, const CellSet *stones) {
    Grid rest = *grid;
    CellList list;
    grid_list(grid, stones, &list);
    put_all(&rest, &list, KIND_EMPTY);
    return rest;
}

static void place(Go *go, Side side, Cell cell, GoState *after) {
    Grid *grid = &go->grid;
    Fill group;
    grid_put(grid, cell, kind_plain(side));
    for (int i = 0; i < ADJACENT_BY_SIDE; i++) {
        Cell next = cell + GRID_STEPS[i];
        if (go_side_at(grid, next) != side_other(side) || has_liberty(grid, next, &group))
            continue;
        put_all(grid, &group.members, KIND_EMPTY);
        after->prisoners[side] += group.members.count;
        after->caught_steps |= (uint8_t)(1 << i);
    }
    after->after_capture = after->caught_steps != 0;
    after->after_suicide = !has_liberty(grid, cell, &group);
    if (after->after_suicide) {
        put_all(grid, &group.members, KIND_EMPTY);
        after->prisoners[side_other(side)] += group.members.count;
    }
    after->is_repeated = go_has_seen(go, grid->key, side_other(side));
}

void go_play(Go *go, Move move) {
    const GoState *now = &go->now;
    uint64_t left_behind = go_situation(go, go->grid.key, now->side);
    GoState next = {.side = side_other(now->side),
                    .prisoners = {now->prisoners[0], now->prisoners[1]},
                    .last = (uint16_t)move};
    if (move == GO_PASS)
        next.passes = now->passes ? 2 : 1;
    else
        place(go, now->side, (Cell)move, &next);
    if (go_is_remembered(go, move))
        repetition_push(&go->seen, left_behind);
    go->earlier[go->ply_count++ % GO_UNDO_PLIES] = *now;
    go->now = next;
}

// A captured group has left an empty region of exactly its own shape.
static void restore(Grid *grid, Cell cell, Side side) {
    Fill hole;
    go_fill_alike(grid, cell, &hole);
    put_all(grid, &hole.members, kind_plain(side));
}

static void lift(Go *go, Cell cell, Side mover) {
    for (int i = 0; i < ADJACENT_BY_SIDE; i++)
        if (go->now.caught_steps >> i & 1)
            restore(&go->grid, cell + GRID_STEPS[i], side_other(mover));
    if (go->now.after_suicide)
        restore(&go->grid, cell, mover);
    grid_put(&go->grid, cell, KIND_EMPTY);
}

void go_undo(Go *go) {
    GoState before = go->earlier[--go->ply_count % GO_UNDO_PLIES];
    if (go->now.last != GO_PASS)
        lift(go, go->now.last, before.side);
    if (go_is_remembered(go, go->now.last))
        repetition_pop(&go->seen);
    go->now = before;
}

static GoVerdict judge_placed(const Go *go, uint64_t key_before, bool was_after_capture) {
    const GoRuleSet *rules = go->terms.rules;
    if (go->now.after_suicide && (!rules->allows_suicide || go->grid.key == key_before))
        return GO_SUICIDE;
    if (rules->ko == GO_KO_STOICAL)
        return was_after_capture && go->now.after_capture ? GO_CAPTURE_AFTER_CAPTURE : GO_LEGAL;
    if (!go->now.is_repeated)
        return GO_LEGAL;
    uint64_t situation = go_situation(go, go->grid.key, go->now.side);
    return repetition_key(&go->seen, 2) == situation ? GO_KO : GO_SUPERKO;
}

GoVerdict go_try(Go *go, Cell cell) {
    if (!grid_holds(&go->grid, cell, KIND_EMPTY))
        return GO_TAKEN;
    uint64_t key_before = go->grid.key;
    bool was_after_capture = go->now.after_capture;
    go_play(go, (Move)cell);
    GoVerdict verdict = judge_placed(go, key_before, was_after_capture);
    go_undo(go);
    return verdict;
}

MoveName go_name_move(const Grid *grid, Move move) {
    MoveName name = {"pass"};
    if (move != GO_PASS) {
        PointName point = coordinates_name(go_coordinates(grid->rows), cell_point((Cell)move));
        memcpy(name.text, point.text, strlen(point.text) + 1);
    }
    return name;
}

bool go_read_point(int size, const char **text, Point *point, Fault *fault) {
    return coordinates_read(go_coordinates(size), text, point, fault);
}

Side go_stone_at(const Position *position, Point point) {
    return go_side_at(&go_in(position)->grid, cell_at(point.row, point.col));
}

int go_prisoners(const Position *position, Side side) {
    return go_in(position)->now.prisoners[side];
}

void go_resume(Position *position, Side side) {
    GoState *now = &go_of(position)->now;
    now->after_capture &= now->side == side;
    now->side = side;
    now->passes = 0;
    now->is_repeated = false;
}
