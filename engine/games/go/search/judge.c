#include "engine/games/go/search/judge.h"

#include "engine/games/go/network/opinion.h"
#include "engine/games/go/scoring.h"

enum { MOST_EMPTY_POINTS = 8, MOST_NODES = 3000, MOST_PLIES = 24, TABLE_SIZE = 4096 };

enum { SEARCH_NODES = 12000 }; // for all the fights of a board

// So many stones leave room for two eyes, and too much to search.
enum { LIVING_CAPTURE = 8 };

typedef struct {
    uint64_t key;
    bool is_caught;
} Entry;

typedef struct {
    Cell prey;
    CellList arena; // where both sides may play
    int nodes;
    Entry table[TABLE_SIZE]; // with the hunter to move
} Hunt;

static bool hunter_wins(Hunt *hunt, const FastBoard *board, uint64_t key, int plies);

static bool may_play(const FastBoard *board, Cell cell) {
    return board->colours[cell] == COLOUR_EMPTY && fast_board_is_legal(board, cell);
}

static bool prey_escapes_by(Hunt *hunt, const FastBoard *board, uint64_t key, int plies,
                            Cell cell) {
    FastBoard next = *board;
    key ^= cell == GO_PASS ? 0 : fast_board_key_change(board, cell);
    fast_board_play(&next, cell);
    next.ko = CELL_NONE;
    return next.caught >= LIVING_CAPTURE || !hunter_wins(hunt, &next, key, plies + 1);
}

static bool prey_escapes(Hunt *hunt, const FastBoard *board, uint64_t key, int plies) {
    for (int i = 0; i < hunt->arena.count; i++)
        if (may_play(board, hunt->arena.cells[i]) &&
            prey_escapes_by(hunt, board, key, plies, hunt->arena.cells[i]))
            return true;
    return prey_escapes_by(hunt, board, key, plies, GO_PASS);
}

// Where the search runs out, nothing is proved, and so the hunter wins.
static bool hunter_wins(Hunt *hunt, const FastBoard *board, uint64_t key, int plies) {
    if (fast_board_chain(board, hunt->prey)->liberties == 1 || hunt->nodes == 0 ||
        plies >= MOST_PLIES)
        return true;
    hunt->nodes--;
    Entry *entry = &hunt->table[key % TABLE_SIZE];
    if (entry->key == key)
        return entry->is_caught;
    bool is_caught = false;
    for (int i = 0; i < hunt->arena.count && !is_caught; i++) {
        Cell cell = hunt->arena.cells[i];
        if (!may_play(board, cell))
            continue;
        FastBoard next = *board;
        fast_board_play(&next, cell);
        is_caught = !prey_escapes(hunt, &next, key ^ fast_board_key_change(board, cell), plies + 1);
    }
    *entry = (Entry){key, is_caught};
    return is_caught;
}

// A group, and the empty points and the stones of its side that it reaches.
static CellSet space_of(const Grid *grid, Cell stone) {
    Fill space;
    fill_start(&space, stone);
    fill_spread(&space, grid, ADJACENT_BY_SIDE, kind_plain(go_side_at(grid, stone)) | KIND_EMPTY);
    return space.inside;
}

static bool is_small(const Grid *grid, const CellSet *cells) {
    return grid_count_both(grid, cells, &grid->empty) <= MOST_EMPTY_POINTS;
}

// The prey's space, and that of the hunter's groups which share it and have little else. False if
// that is too much to search.
static bool find_arena(const Grid *grid, Cell prey, CellList *list) {
    Side side = go_side_at(grid, prey);
    CellSet space = space_of(grid, prey), arena = space;
    if (!is_small(grid, &space))
        return false;
    GoGroupWalk walk;
    for (go_walk_start(&walk, grid, side_other(side)); go_walk_next(&walk);) {
        int shared = grid_count_both(grid, &walk.liberties, &space);
        if (shared == 0)
            continue;
        CellSet wider = space_of(grid, walk.group.members.cells[0]);
        go_add_cells(&wider, &arena);
        if (is_small(grid, &wider))
            arena = wider;
        else if (shared == walk.liberty_count)
            go_add_cells(&arena, &walk.group.inside);
    }
    grid_list(grid, &arena, list);
    return true;
}

// True only if the search proves that the group at `prey` survives when `first` moves first.
static bool survives(const Grid *grid, const FastBoard *board, Cell prey, Side first, int *nodes) {
    int allowed = *nodes < MOST_NODES ? *nodes : MOST_NODES;
    Hunt hunt = {.prey = prey, .nodes = allowed};
    if (!find_arena(grid, prey, &hunt.arena))
        return false;
    FastBoard start = *board;
    start.side = first;
    bool escapes = first == go_side_at(grid, prey) ? prey_escapes(&hunt, &start, grid->key, 0)
                                                   : !hunter_wins(&hunt, &start, grid->key, 0);
    *nodes -= allowed - hunt.nodes;
    return escapes;
}

bool capture_is_refuted(const Grid *grid, const FastBoard *board, Cell prey, int *nodes) {
    return survives(grid, board, prey, side_other(go_side_at(grid, prey)), nodes);
}

// Whether it lives if its own side moves first, and not otherwise.
static bool is_unsettled(const Grid *grid, const FastBoard *board, Cell prey, int *nodes) {
    return !capture_is_refuted(grid, board, prey, nodes) &&
           survives(grid, board, prey, go_side_at(grid, prey), nodes);
}

CellSet judge_find_unsettled(const Grid *grid) {
    CellSet spaces = {{0}};
    FastBoard board;
    GoGroupWalk walk;
    int nodes = SEARCH_NODES;
    fast_board_lay_out(&board, grid);
    for (Side side = SIDE_FIRST; side <= SIDE_SECOND; side++)
        for (go_walk_start(&walk, grid, side); go_walk_next(&walk);) {
            Cell stone = walk.group.members.cells[0];
            if (walk.group.members.count > 1 && !cell_set_has(&spaces, stone) &&
                is_unsettled(grid, &board, stone, &nodes)) {
                CellSet space = space_of(grid, stone);
                go_add_cells(&spaces, &space);
            }
        }
    return go_common_cells(&spaces, &grid->empty);
}

// How often a stone's point ends up its own side's, from 0 to 1.
static double survival_of(const GoOwnership *ownership, const Grid *grid, Cell stone) {
    Point point = cell_point(stone);
    double share = ownership->points[point.row * grid->cols + point.col];
    return (1 + side_sign(go_side_at(grid, stone)) * share) / 2;
}

CellSet judge_find_doomed(const GoOwnership *ownership, const Grid *grid, double survival) {
    CellSet doomed = {{0}};
    GoGroupWalk walk;
    for (Side side = SIDE_FIRST; side <= SIDE_SECOND; side++)
        for (go_walk_start(&walk, grid, side); go_walk_next(&walk);) {
            const CellList *stones = &walk.group.members;
            double sum = 0;
            for (int i = 0; i < stones->count; i++)
                sum += survival_of(ownership, grid, stones->cells[i]);
            if (sum < survival * stones->count)
                go_add_cells(&doomed, &walk.group.inside);
        }
    return doomed;
}

// The network expects a fight to go on. But players pass only when every group is settled, so one
// that is shut in without two eyes is dead unless the network is nearly sure of it, as it is of
// most sekis, or a search proves that it cannot be captured.

// A group's chance to survive. Under the first, it is dead before any other is judged;
// under the second, whatever eyes it seems to have. Over the third it needs none.
static const double HOPELESS = 0.2;
static const double UNLIKELY = 0.35;
static const double SAFE = 0.9;

// Enemy stones shut a dragon in if they are this much safer, and have at most so many empty points
// inside for each of them. Otherwise the players passed on an open board.
static const double WALL_LEAD = 0.05;
static const double ROOM = 2;

typedef struct {
    const Grid *grid;
    const GoOwnership *ownership;
    CellSet uncapturable, dead;
} Judge;

// Some stones' chance to survive.
typedef struct {
    int stones;
    double mean, highest;
} Survival;

static Survival survival_among(const Judge *judge, Side side, const CellSet *cells) {
    Survival survival = {0};
    CellList list;
    grid_list(judge->grid, cells, &list);
    for (const Cell *cell = list.cells; cell < list.cells + list.count; cell++)
        if (go_side_at(judge->grid, *cell) == side) {
            double rate = cell_set_has(&judge->uncapturable, *cell)
                              ? 1
                              : survival_of(judge->ownership, judge->grid, *cell);
            survival.mean += (rate - survival.mean) / ++survival.stones;
            survival.highest = fmax(survival.highest, rate);
        }
    return survival;
}

// The lower, the surer it is that a dragon is dead; INFINITY if it lives.
static double rate_dragon(const Judge *judge, const GoDragon *dragon) {
    Survival own = survival_among(judge, dragon->side, &dragon->fill.inside);
    Survival wall = survival_among(judge, side_other(dragon->side), &dragon->fill.rim);
    int room = dragon->fill.members.count - own.stones;
    bool is_shut_in = room <= ROOM * wall.stones && wall.mean > own.mean + WALL_LEAD;
    return own.highest < (dragon->eyes < 2 && is_shut_in ? SAFE : UNLIKELY) ? own.mean : INFINITY;
}

// One at a time, since its points may give a neighbour eyes. False if there is none.
static bool kill_weakest_dragon(Judge *judge) {
    GoCleared cleared = go_clear(judge->grid, &judge->dead);
    CellSet weakest = {{0}};
    double lowest = INFINITY;
    for (Side side = SIDE_FIRST; side <= SIDE_SECOND; side++) {
        GoDragonWalk walk;
        for (go_dragons_start(&walk, &cleared, side); go_dragons_next(&walk);) {
            double rate = rate_dragon(judge, &walk.dragon);
            if (rate < lowest) {
                lowest = rate;
                weakest = go_common_cells(&walk.dragon.fill.inside, &judge->grid->pieces[side]);
            }
        }
    }
    go_add_cells(&judge->dead, &weakest);
    return isfinite(lowest);
}

// Among the groups that the network doubts. A lone stone is not worth a search.
static CellSet find_uncapturable(const Grid *grid, const FastBoard *board,
                                 const GoOwnership *ownership) {
    CellSet found = {{0}};
    GoGroupWalk walk;
    int nodes = SEARCH_NODES;
    for (Side side = SIDE_FIRST; side <= SIDE_SECOND; side++)
        for (go_walk_start(&walk, grid, side); go_walk_next(&walk);) {
            Cell stone = walk.group.members.cells[0];
            double rate = survival_of(ownership, grid, stone);
            if (rate < SAFE && walk.group.members.count > 1 &&
                capture_is_refuted(grid, board, stone, &nodes))
                go_add_cells(&found, &walk.group.inside);
        }
    return found;
}

bool judge_spare_groups(GoOwnership *ownership, const Grid *grid) {
    FastBoard board;
    fast_board_lay_out(&board, grid);
    CellSet spared = find_uncapturable(grid, &board, ownership), spaces = {{0}}, areas[2];
    CellSet doomed = judge_find_doomed(ownership, grid, 0.5), dead = go_cells_but(&doomed, &spared);
    Grid living = go_without(grid, &dead);
    go_find_areas(&living, areas);
    CellList list;
    grid_list(grid, &spared, &list);
    for (const Cell *stone = list.cells; stone < list.cells + list.count; stone++)
        if (!cell_set_has(&spaces, *stone)) {
            CellSet space = space_of(grid, *stone);
            go_add_cells(&spaces, &space);
        }
    for (int i = 0; i < grid->rows * grid->cols; i++) {
        Cell cell = cell_of_index(grid->rows, i);
        if (cell_set_has(&spaces, cell))
            ownership->points[i] =
                cell_set_has(&areas[SIDE_FIRST], cell) - cell_set_has(&areas[SIDE_SECOND], cell);
    }
    return list.count > 0;
}

static CellSet decide(const Grid *grid, const FastBoard *board, const GoOwnership *ownership) {
    Judge judge = {grid, ownership, find_uncapturable(grid, board, ownership),
                   judge_find_doomed(ownership, grid, HOPELESS)};
    while (kill_weakest_dragon(&judge))
        continue;
    CellSet strays = judge_find_doomed(ownership, grid, UNLIKELY);
    go_add_cells(&judge.dead, &strays);
    return go_cells_but(&judge.dead, &judge.uncapturable);
}

// A few stones that are outnumbered by this much, both by their wall and by the empty points around
// them, are an invasion that their owner has given up.
static const double ODDS = 2.5;
enum { MOST_ABANDONED = 3 };

static CellSet find_abandoned(const Grid *grid) {
    CellSet abandoned = {{0}};
    GoCleared cleared = go_clear(grid, &abandoned);
    GoDragonWalk walk;
    for (Side side = SIDE_FIRST; side <= SIDE_SECOND; side++)
        for (go_dragons_start(&walk, &cleared, side); go_dragons_next(&walk);) {
            const Fill *fill = &walk.dragon.fill;
            CellSet stones = go_common_cells(&fill->inside, &grid->pieces[side]);
            int count = grid_count(grid, &stones), room = fill->members.count - count;
            int wall = grid_count_both(grid, &fill->rim, &grid->pieces[side_other(side)]);
            if (count <= MOST_ABANDONED && walk.dragon.eyes == 0 && ODDS * count <= wall &&
                ODDS * count < room && room < grid_count(grid, &grid->empty))
                go_add_cells(&abandoned, &stones);
        }
    return abandoned;
}

CellSet judge_dead_stones(const Go *go) {
    CellSet abandoned = find_abandoned(&go->grid);
    Grid rest = go_without(&go->grid, &abandoned);
    FastBoard board;
    GoOpinion opinion = {0};
    fast_board_lay_out(&board, &rest);
    for (Side side = SIDE_FIRST; side <= SIDE_SECOND; side++) {
        board.side = side;
        for (Symmetry symmetry = 0; symmetry < SYMMETRY_COUNT; symmetry++)
            go_opinion_add(&opinion, &board, GO_RULE_AREA, 0, symmetry);
    }
    CellSet dead = decide(&rest, &board, &opinion.ownership);
    go_add_cells(&dead, &abandoned);
    return dead;
}
