// The gomoku board. It keeps every empty square's shapes and threats up to date on play and undo;
// the counters, the solver, the search and the evaluation all read them from here.
#pragma once

#include "engine/base/move.h"
#include "engine/games/gomoku/shape.h"
#include "engine/games/gomoku/square.h"

// A stone's value is its Side.
typedef enum { STONE_BLACK, STONE_WHITE, STONE_EMPTY, STONE_WALL } Stone;

enum {
    BOARD_MAX_NEIGHBOURS = DIRECTIONS * 10, // the squares whose shapes one stone can change
    THREAT_COUNTER_BITS = 9,                // holds BOARD_MAX_AREA
};

// What each side would make on a square.
typedef struct {
    uint16_t shapes[2]; // four bits for each direction
    uint8_t threats[2];
} SquareInfo;

// Meaningful on empty squares only.
typedef struct {
    uint32_t lines[DIRECTIONS]; // the neighbourhood along each line: see shape.h
    SquareInfo info;
} Cell;

// What is known of the whole board after one move.
typedef struct {
    uint64_t hash;             // Zobrist hash of the stones, rule and size; not of the turn
    uint32_t black_hash;       // black's stones' part in its low half
    uint64_t threat_counts[2]; // THREAT_COUNTER_BITS for each threat from THREAT_DOUBLE_THREE up
    SquareSet forcing[2];      // where a side's threat is THREAT_FOUR or more
    SquareSet near;            // the empty squares within four steps of a stone, along a line
    Square move;
    int change_count;
    int first_change;
} BoardState;

// A square that sees the stone just played, and what a black stone adds to its line.
typedef struct {
    int16_t offset;
    uint16_t direction;
    uint32_t increment;
} Neighbour;

// Nearest first. The last ring matters only where an overline does not win.
extern const Neighbour board_neighbours[BOARD_MAX_NEIGHBOURS];

// An entry of the undo log: an empty square whose pattern or shapes a stone changed.
typedef struct {
    uint16_t square;
    SquareInfo before;
} Change;

// About 380 KB, so keep it off small stacks. It holds no pointers and may be copied.
typedef struct {
    Rule rule;
    int size;
    int stone_count;
    int unordered_stones; // the first so many were set up, and which came last is unknown
    SquareSet empty;
    uint8_t stones[SQUARE_LIMIT];
    Cell cells[SQUARE_LIMIT];
    BoardState states[BOARD_MAX_AREA + 1]; // by stone count
    Change changes[BOARD_MAX_AREA * BOARD_MAX_NEIGHBOURS];
} Board;

// Makes an empty board, in a few microseconds and without touching most of the struct.
void board_init(Board *board, Rule rule, int size);

// Copies the position and its history, and only as much memory as those take.
void board_copy(Board *to, const Board *from);

// Puts a stone on an empty square. The board knows no turns, and judges neither wins nor fouls:
// read board_threat and renju.h before playing.
void board_play(Board *board, Side side, Square square);

// Takes back the latest stone.
void board_undo(Board *board);

// The empty squares that make a five with a stone of `side` on `square` (itself still empty), in
// that direction. Returns how many there are: two for an open four, and for SHAPE_FOUR one, or with
// caps two.
int board_five_squares(const Board *board, Side side, Square square, int direction,
                       Square fives[2]);

// One of those, in the first direction in which the stone makes a four; else SQUARE_NONE.
Square board_five_square(const Board *board, Side side, Square square);

// The threat that `side` would have on the empty `square` if the other side first played on the
// empty `blocker`.
Threat board_threat_if_blocked(const Board *board, Side side, Square square, Square blocker);

// The first square in reading order where `side` has exactly this threat, which is THREAT_FOUR or
// more; SQUARE_NONE if there is none.
Square board_find(const Board *board, Side side, Threat threat);

// `attacker` has a five to make. Lists the squares where one opposing stone would leave it none,
// forbidden or not, and returns how many: at most one, or with caps two.
int board_blocks(const Board *board, Side attacker, Square blocks[2]);

// The first square past `from`, in steps of `step`, that holds no stone of `side`.
Square board_run_end(const Board *board, Side side, Square from, int step);

bool board_is_symmetric(const Board *board, Symmetry symmetry);

// The Zobrist key of one stone.
uint64_t board_stone_hash(Side side, Square square);

static inline const BoardState *board_state(const Board *board) {
    return &board->states[board->stone_count];
}

// The stone that was played `age` stones before the latest; SQUARE_NONE if none is known.
static inline Square board_recent_move(const Board *board, int age) {
    int count = board->stone_count - age;
    return count > board->unordered_stones ? board->states[count].move : SQUARE_NONE;
}

static inline Stone board_stone(const Board *board, Square square) {
    return (Stone)board->stones[square];
}

static inline bool board_is_empty(const Board *board, Square square) {
    return board->stones[square] == STONE_EMPTY;
}

static inline bool board_is_full(const Board *board) {
    return board->stone_count == board->size * board->size;
}

static inline bool board_has_fouls(const Board *board, Side side) {
    return rule_set(board->rule)->has_fouls[side];
}

static inline bool board_has_caps(const Board *board) {
    return rule_set(board->rule)->has_caps;
}

static inline Shape board_shape(const Board *board, Side side, Square square, int direction) {
    return (Shape)(board->cells[square].info.shapes[side] >> 4 * direction & 15);
}

static inline Threat board_threat(const Board *board, Side side, Square square) {
    return (Threat)board->cells[square].info.threats[side];
}

// Lists the squares where `side` has exactly this threat, which is THREAT_FOUR or more, and returns
// how many.
static inline int board_list(const Board *board, Side side, Threat threat,
                             Square squares[BOARD_MAX_AREA]) {
    int count = 0, forcing = square_set_list(&board_state(board)->forcing[side], squares);
    for (int i = 0; i < forcing; i++)
        if (board_threat(board, side, squares[i]) == threat)
            squares[count++] = squares[i];
    return count;
}

// How many empty squares have exactly this threat, which is THREAT_DOUBLE_THREE or more.
static inline int board_count(const Board *board, Side side, Threat threat) {
    unsigned shift = THREAT_COUNTER_BITS * (unsigned)(threat - THREAT_DOUBLE_THREE);
    return (int)(board_state(board)->threat_counts[side] >> shift &
                 ((1U << THREAT_COUNTER_BITS) - 1));
}

// Whether some empty square has this threat or a higher one; from THREAT_DOUBLE_THREE up.
static inline bool board_has_at_least(const Board *board, Side side, Threat threat) {
    unsigned shift = THREAT_COUNTER_BITS * (unsigned)(threat - THREAT_DOUBLE_THREE);
    return board_state(board)->threat_counts[side] >> shift != 0;
}
