#include "engine/games/go/search/capture.h"

enum { MOST_EMPTY_POINTS = 8, MOST_NODES = 3000, MOST_PLIES = 24, TABLE_SIZE = 4096 };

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
    return !hunter_wins(hunt, &next, key, plies + 1);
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

// The prey's stones, the empty points that they reach, and the hunter's stones that breathe only
// there. False if that is too much to search.
static bool find_arena(const Grid *grid, Cell prey, CellList *list) {
    Side side = go_side_at(grid, prey);
    Fill space;
    fill_start(&space, prey);
    fill_spread(&space, grid, ADJACENT_BY_SIDE, kind_plain(side) | KIND_EMPTY);
    CellSet arena = space.inside;
    if (grid_count_both(grid, &arena, &grid->empty) > MOST_EMPTY_POINTS)
        return false;
    GoGroupWalk walk;
    for (go_walk_start(&walk, grid, side_other(side)); go_walk_next(&walk);)
        if (walk.liberty_count == grid_count_both(grid, &walk.liberties, &space.inside))
            go_add_cells(&arena, &walk.group.inside);
    grid_list(grid, &arena, list);
    return true;
}

bool capture_is_refuted(const Grid *grid, const FastBoard *board, Cell prey, int *nodes) {
    int allowed = *nodes < MOST_NODES ? *nodes : MOST_NODES;
    Hunt hunt = {.prey = prey, .nodes = allowed};
    if (!find_arena(grid, prey, &hunt.arena))
        return false;
    FastBoard start = *board;
    start.side = side_other(go_side_at(grid, prey));
    bool is_refuted = !hunter_wins(&hunt, &start, grid->key, 0);
    *nodes -= allowed - hunt.nodes;
    return is_refuted;
}
