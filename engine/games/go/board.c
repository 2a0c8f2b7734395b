#include "engine/games/go/board.h"

// Everything that is joined to a cell and holds what it holds: a group, or an empty region.
static void fill_alike(const Grid *grid, Cell cell, Fill *fill) {
    fill_start(fill, cell);
    fill_spread(fill, grid, ADJACENT_BY_SIDE, grid->cells[cell]);
}

int go_fill_group(const Grid *grid, Cell stone, Fill *group) {
    fill_alike(grid, stone, group);
    return grid_count_both(grid, &group->rim, &grid->empty);
}

// Without a liberty, `group` is left whole.
static bool has_liberty(const Grid *grid, Cell stone, Fill *group) {
    fill_start(group, stone);
    return fill_reaches(group, grid, ADJACENT_BY_SIDE, grid->cells[stone], KIND_EMPTY);
}

Cell go_find_breathless(const Grid *grid) {
    Fill group;
    for (int i = 0; i < grid->rows * grid->cols; i++) {
        Cell cell = cell_of_index(grid->rows, i);
        if (!grid_holds(grid, cell, KIND_EMPTY) && !has_liberty(grid, cell, &group))
            return cell;
    }
    return CELL_NONE;
}

GoArea go_count_area(const Grid *grid) {
    GoArea area;
    Fill reach[2]; // a side's stones, and the empty points that they reach
    for (Side side = SIDE_FIRST; side <= SIDE_SECOND; side++) {
        fill_start_set(&reach[side], grid, &grid->pieces[side]);
        fill_spread(&reach[side], grid, ADJACENT_BY_SIDE, KIND_EMPTY);
    }
    for (Side side = SIDE_FIRST; side <= SIDE_SECOND; side++) {
        for (int line = 0; line < GRID_LINES; line++)
            area.points[side].lines[line] =
                reach[side].inside.lines[line] & ~reach[side_other(side)].inside.lines[line];
        area.counts[side] = grid_count(grid, &area.points[side]);
    }
    return area;
}

double go_count_lead(const Grid *grid, double komi) {
    GoArea area = go_count_area(grid);
    return area.counts[SIDE_FIRST] - area.counts[SIDE_SECOND] - komi;
}

static void put_all(Grid *grid, const CellList *cells, Kinds kind) {
    for (int i = 0; i < cells->count; i++)
        grid_put(grid, cells->cells[i], kind);
}

static void place(Go *go, Side side, Cell cell) {
    Grid *grid = &go->grid;
    uint64_t left_behind = grid->key;
    grid_put(grid, cell, kind_plain(side));
    for (int i = 0; i < ADJACENT_BY_SIDE; i++) {
        Cell next = cell + GRID_STEPS[i];
        Fill group;
        if (go_side_at(grid, next) != side_other(side) || has_liberty(grid, next, &group))
            continue;
        put_all(grid, &group.members, KIND_EMPTY);
        go->now.prisoners[side] += group.members.count;
        go->now.caught_steps |= (uint8_t)(1 << i);
    }
    go->now.after_capture = go->now.caught_steps != 0;
    go->now.is_repeated = go_has_seen(&go->seen, grid->key);
    repetition_push(&go->seen, left_behind);
}

void go_play(Go *go, Move move) {
    GoStanding before = go->earlier[go->ply_count++ % GO_UNDO_PLIES] = go->now;
    go->now = (GoStanding){.side = side_other(before.side),
                           .prisoners = {before.prisoners[0], before.prisoners[1]},
                           .last = (uint16_t)move};
    if (move == GO_PASS)
        go->now.passes = before.passes + 1;
    else
        place(go, before.side, (Cell)move);
}

// A captured group has left an empty region of exactly its own shape.
static void lift(Go *go, Cell cell, Side victim) {
    for (int i = 0; i < ADJACENT_BY_SIDE; i++)
        if (go->now.caught_steps >> i & 1) {
            Fill hole;
            fill_alike(&go->grid, cell + GRID_STEPS[i], &hole);
            put_all(&go->grid, &hole.members, kind_plain(victim));
        }
    grid_put(&go->grid, cell, KIND_EMPTY);
    repetition_pop(&go->seen);
}

void go_undo(Go *go) {
    GoStanding before = go->earlier[--go->ply_count % GO_UNDO_PLIES];
    if (go->now.last != GO_PASS)
        lift(go, go->now.last, side_other(before.side));
    go->now = before;
}

static GoVerdict judge_placed(const Go *go, bool was_after_capture) {
    Fill group;
    if (!has_liberty(&go->grid, go->now.last, &group))
        return GO_SUICIDE;
    if (go->rule == GO_RULE_STOICAL)
        return was_after_capture && go->now.after_capture ? GO_CAPTURE_AFTER_CAPTURE : GO_LEGAL;
    if (!go->now.is_repeated)
        return GO_LEGAL;
    return repetition_key(&go->seen, 2) == go->grid.key ? GO_KO : GO_SUPERKO;
}

GoVerdict go_try(Go *go, Cell cell) {
    if (!grid_holds(&go->grid, cell, KIND_EMPTY))
        return GO_TAKEN;
    bool was_after_capture = go->now.after_capture;
    go_play(go, (Move)cell);
    GoVerdict verdict = judge_placed(go, was_after_capture);
    go_undo(go);
    return verdict;
}
