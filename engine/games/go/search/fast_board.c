#include "engine/games/go/search/fast_board.h"

#include <assert.h>
#include <string.h>

static void gain_liberty(Chain *chain, Cell cell) {
    chain->liberties++;
    chain->sum += (uint32_t)cell;
    chain->squares += (uint32_t)(cell * cell);
}

static void lose_liberty(Chain *chain, Cell cell) {
    chain->liberties--;
    chain->sum -= (uint32_t)cell;
    chain->squares -= (uint32_t)(cell * cell);
}

static inline void paint(FastBoard *board, Cell cell, unsigned colour) {
    unsigned change = board->colours[cell] ^ colour;
    board->colours[cell] = (uint8_t)colour;
    for (int i = 0; i < ADJACENT_BY_SIDE; i++)
        board->shapes[cell - GRID_STEPS[i]] ^= (uint8_t)(change << 2 * i);
}

static inline void vacate(FastBoard *board, Cell cell) {
    paint(board, cell, COLOUR_EMPTY);
    board->heads[cell] = CELL_NONE;
    board->links[cell] = (uint16_t)board->empty_count;
    board->empties[board->empty_count++] = (uint16_t)cell;
}

static void occupy(FastBoard *board, Cell cell, Side side) {
    uint16_t moved = board->empties[--board->empty_count];
    board->empties[board->links[cell]] = moved;
    board->links[moved] = board->links[cell];
    paint(board, cell, side);
}

// Lists each group next to a cell once, and returns how many.
static inline int list_neighbours(const FastBoard *board, Cell cell, Cell heads[ADJACENT_BY_SIDE]) {
    const uint16_t *at = &board->heads[cell];
    Cell a = at[-GRID_STRIDE], b = at[-1], c = at[1], d = at[GRID_STRIDE];
    int count = 0;
    heads[count] = a;
    count += a != CELL_NONE;
    heads[count] = b;
    count += (b != CELL_NONE) & (b != a);
    heads[count] = c;
    count += (c != CELL_NONE) & (c != a) & (c != b);
    heads[count] = d;
    return count + ((d != CELL_NONE) & (d != a) & (d != b) & (d != c));
}

static void note_atari(FastBoard *board, Cell head) {
    if (board->chains[head].liberties == 1 && !board->is_in_ataris[head]) {
        board->is_in_ataris[head] = true;
        board->ataris[board->atari_count++] = (uint16_t)head;
    }
}

static inline void enrol(FastBoard *board, Cell head, Cell stone) {
    Chain *chain = &board->chains[head];
    for (unsigned sides = fast_board_empty_sides(board, stone); sides; sides &= sides - 1) {
        Cell next = stone + GRID_STEPS[__builtin_ctz(sides) / 2];
        if (!fast_board_touches(board, next, head))
            gain_liberty(chain, next);
    }
    chain->stones++;
    board->heads[stone] = (uint16_t)head;
    board->links[stone] = board->links[head];
    board->links[head] = (uint16_t)stone;
}

// Returns the head of the whole, which is that of the larger.
static Cell merge(FastBoard *board, Cell one, Cell other) {
    Cell head = board->chains[one].stones >= board->chains[other].stones ? one : other;
    Cell stone = one + other - head;
    for (int left = board->chains[stone].stones; left > 0; left--) {
        Cell next = board->links[stone];
        enrol(board, head, stone);
        stone = next;
    }
    return head;
}

static void capture(FastBoard *board, Cell head) {
    Cell stone = head;
    for (int left = board->chains[head].stones; left > 0; left--) {
        Cell next = board->links[stone], around[ADJACENT_BY_SIDE];
        vacate(board, stone);
        for (int i = list_neighbours(board, stone, around); i-- > 0;)
            gain_liberty(&board->chains[around[i]], stone);
        stone = next;
    }
    board->caught += board->chains[head].stones;
    board->hole = head;
}

static void place(FastBoard *board, Cell cell, Side side) {
    Cell around[ADJACENT_BY_SIDE], victims[ADJACENT_BY_SIDE], head = CELL_NONE;
    int victim_count = 0;
    occupy(board, cell, side);
    for (int i = list_neighbours(board, cell, around); i-- > 0;) {
        lose_liberty(&board->chains[around[i]], cell);
        if (board->colours[around[i]] == side)
            head = head ? merge(board, head, around[i]) : around[i];
        else if (board->chains[around[i]].liberties == 0)
            victims[victim_count++] = around[i];
        else
            note_atari(board, around[i]);
    }
    if (!head) {
        head = cell;
        board->chains[head] = (Chain){0};
    }
    enrol(board, head, cell);
    while (victim_count > 0)
        capture(board, victims[--victim_count]);
    note_atari(board, head);
    if (board->caught == 1 && board->chains[head].stones == 1 && board->chains[head].liberties == 1)
        board->ko = board->hole;
}

void fast_board_play(FastBoard *board, Cell cell) {
    bool is_pass = cell == GO_PASS;
    assert(is_pass || board->colours[cell] == COLOUR_EMPTY);
    memmove(board->recent + 1, board->recent, sizeof board->recent - sizeof *board->recent);
    board->recent[0] = is_pass ? CELL_NONE : cell;
    board->passes = is_pass ? board->passes + 1 : 0;
    board->ko = board->hole = CELL_NONE;
    board->caught = 0;
    if (!is_pass)
        place(board, cell, board->side);
    board->side = side_other(board->side);
}

uint64_t fast_board_key_change(const FastBoard *board, Cell cell) {
    Side enemy = side_other(board->side);
    uint64_t change = grid_piece_key(cell, kind_plain(board->side));
    Cell around[ADJACENT_BY_SIDE];
    for (int i = list_neighbours(board, cell, around); i-- > 0;) {
        Cell stone = around[i];
        if (board->colours[stone] != enemy || board->chains[stone].liberties > 1)
            continue;
        for (int left = board->chains[stone].stones; left > 0; left--, stone = board->links[stone])
            change ^= grid_piece_key(stone, kind_plain(enemy));
    }
    return change;
}

// The stones of a legal board capture nothing, in whatever order they are put down.
void fast_board_lay_out(FastBoard *board, const Grid *grid) {
    int size = grid->rows;
    *board = (FastBoard){.size = size, .side = SIDE_FIRST};
    board->chains[CELL_NONE].liberties = UINT16_MAX;
    memset(board->colours, COLOUR_WALL, sizeof board->colours);
    memset(board->shapes, 0xff, sizeof board->shapes);
    for (int i = 0; i < size * size; i++)
        vacate(board, cell_of_index(size, i));
    for (int i = 0; i < size * size; i++)
        if (!grid_holds(grid, cell_of_index(size, i), KIND_EMPTY))
            place(board, cell_of_index(size, i), go_side_at(grid, cell_of_index(size, i)));
}

void fast_board_load(FastBoard *board, const Go *go) {
    fast_board_lay_out(board, &go->grid);
    board->is_stoical = go->terms.rules->ko == GO_KO_STOICAL;
    board->side = go->now.side;
    board->passes = go->now.passes;
    for (unsigned ago = 0; ago < RECENT_MOVES && ago <= go->ply_count; ago++) {
        const GoState *then = ago ? &go->earlier[(go->ply_count - ago) % GO_UNDO_PLIES] : &go->now;
        board->recent[ago] = then->last == GO_PASS ? CELL_NONE : then->last;
    }
    board->caught = go->now.after_capture;
    for (int i = 0; i < board->empty_count && !board->is_stoical; i++) {
        Cell cell = board->empties[i];
        if (!fast_board_empty_sides(board, cell) &&
            go_has_seen(go, go->grid.key ^ fast_board_key_change(board, cell),
                        side_other(board->side)))
            board->ko = cell;
    }
}
