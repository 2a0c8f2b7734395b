// A board for searching. It keeps every group's liberties and every point's surroundings up to
// date, knows no history beyond a simple ko, and cannot undo: it is copied instead.
#pragma once

#include <math.h>

#include "engine/games/go/board.h"

// What a cell holds: a Side, or one of these.
enum { COLOUR_EMPTY = SIDE_NONE, COLOUR_WALL };

enum { RECENT_MOVES = 4 };

// A group. The sums of its liberties' cells, and of their squares, tell where one or two of them
// are without a search.
typedef struct {
    uint16_t stones, liberties;
    uint32_t sum, squares;
} Chain;

typedef struct {
    int size;
    bool is_stoical;
    Side side;
    int passes;
    Cell recent[RECENT_MOVES]; // the latest first; CELL_NONE for a pass
    Cell ko;
    int caught; // by the last move
    Cell hole;  // where one of those stones stood
    int empty_count, atari_count;
    uint16_t empties[GO_MAX_AREA];
    uint16_t ataris[GO_MAX_AREA]; // the head of every group in atari, among some stale entries
    uint8_t colours[GRID_CELLS];
    bool is_in_ataris[GRID_CELLS];
    uint8_t shapes[GRID_CELLS]; // the colours next to it, two bits for each of GRID_STEPS
    uint16_t heads[GRID_CELLS]; // the stone that stands for a group; CELL_NONE if there is none
    uint16_t links[GRID_CELLS]; // from a stone, the next of its group; else its place in `empties`
    Chain chains[GRID_CELLS];   // by head; that of CELL_NONE has very many liberties
} FastBoard;

// The stones alone: black is to move, and there is no ko.
void fast_board_lay_out(FastBoard *board, const Grid *grid);

void fast_board_load(FastBoard *board, const Go *go);

// A legal placement, or GO_PASS.
void fast_board_play(FastBoard *board, Cell cell);

// What a legal placement would change in Grid.key.
uint64_t fast_board_key_change(const FastBoard *board, Cell cell);

static inline const Chain *fast_board_chain(const FastBoard *board, Cell cell) {
    return &board->chains[board->heads[cell]];
}

// Whether an entry of `ataris` is still true.
static inline bool fast_board_is_atari_head(const FastBoard *board, Cell cell) {
    return board->heads[cell] == cell && board->chains[cell].liberties == 1;
}

// The low bit of each side's pair in a shape, set where that neighbour is empty.
static inline unsigned fast_board_empty_sides(const FastBoard *board, Cell cell) {
    unsigned shape = board->shapes[cell];
    return shape >> 1 & ~shape & 0x55;
}

static inline bool fast_board_touches(const FastBoard *board, Cell cell, Cell head) {
    const uint16_t *at = &board->heads[cell];
    return (at[-GRID_STRIDE] == head) | (at[-1] == head) | (at[1] == head) |
           (at[GRID_STRIDE] == head);
}

// Of a group with exactly two.
static inline void chain_find_liberties(const Chain *chain, Cell liberties[2]) {
    Cell gap = (Cell)sqrtf((float)(2 * chain->squares - chain->sum * chain->sum));
    liberties[0] = ((Cell)chain->sum - gap) / 2;
    liberties[1] = liberties[0] + gap;
}

// Of an empty point, for the side to move.
static inline bool fast_board_is_legal(const FastBoard *board, Cell cell) {
    bool breathes = fast_board_empty_sides(board, cell), captures = false;
    bool may_capture = !board->is_stoical || !board->caught;
    if (breathes && may_capture)
        return true;
    for (int i = 0; i < ADJACENT_BY_SIDE; i++) {
        Cell next = cell + GRID_STEPS[i];
        bool is_own = board->colours[next] == board->side;
        bool is_in_atari = fast_board_chain(board, next)->liberties == 1;
        breathes |= is_own & !is_in_atari;
        captures |= !is_own & is_in_atari;
    }
    return cell != board->ko && (captures ? may_capture : breathes);
}
