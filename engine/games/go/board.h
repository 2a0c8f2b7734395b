// The rules of Go, stated plainly over the grid's group fill.
#pragma once

#include "engine/grid/fill.h"
#include "engine/grid/notation.h"
#include "engine/grid/repetition.h"

enum {
    GO_MIN_SIZE = 2,
    GO_MAX_SIZE = 19,
    GO_MAX_AREA = GO_MAX_SIZE * GO_MAX_SIZE,
    GO_UNDO_PLIES = 2 * GAME_MAX_MOVES,
    GO_PASS = GRID_PASS, // any other move is a cell
};

#define GO_USUAL_KOMI 7.5

typedef enum { GO_RULE_AREA, GO_RULE_STOICAL } GoRule;

// Which rule, if any, bars a placement.
typedef enum {
    GO_LEGAL,
    GO_TAKEN,
    GO_SUICIDE,
    GO_KO,
    GO_SUPERKO,
    GO_CAPTURE_AFTER_CAPTURE,
} GoVerdict;

// Everything but the board that a ply changes.
typedef struct {
    Side side;            // whose turn it is, or would be
    int prisoners[2];     // taken by each side
    uint16_t last;        // the move that led here; CELL_NONE in a set-up
    uint8_t caught_steps; // bit i: that move took the group at GRID_STEPS[i]
    uint8_t passes;       // in a row
    bool after_capture;
    bool is_repeated; // that move brought back an earlier board
} GoStanding;

// Who ends up with each point, row by row: from 1 for black to -1 for white.
typedef struct {
    double points[GO_MAX_AREA];
} GoOwnership;

typedef struct {
    GoRule rule;
    double komi;
    GoStanding now;
    Grid grid;
    CellSet first_stones[2]; // of the set-up
    bool has_past;           // the set-up's state told of earlier moves
    struct {
        bool is_made;
        uint64_t key; // of the board that was searched
        GoOwnership ownership;
    } estimate; // what the latest search left for `describe`
    // Rings, so that no game is too long.
    unsigned ply_count;
    GoStanding earlier[GO_UNDO_PLIES];
    Repetition seen;                    // the boards before this one
    char state[REPETITION_STATE_BYTES]; // room for `describe`
} Go;

typedef struct {
    CellSet points[2]; // each side's stones, and the empty regions that border only them
    int counts[2];
} GoArea;

static inline Go *go_of(Position *position) {
    return (Go *)position;
}

static inline const Go *go_in(const Position *position) {
    return (const Go *)position;
}

static inline Side go_side_at(const Grid *grid, Cell cell) {
    return grid_holds(grid, cell, KIND_FIRST)    ? SIDE_FIRST
           : grid_holds(grid, cell, KIND_SECOND) ? SIDE_SECOND
                                                 : SIDE_NONE;
}

// 1 for a point that counts for black, -1 for white, and 0 for a neutral one.
static inline int go_area_sign(const GoArea *area, Cell cell) {
    return cell_set_has(&area->points[SIDE_FIRST], cell) -
           cell_set_has(&area->points[SIDE_SECOND], cell);
}

// How many of the boards that a game has left behind are compared with a new one.
static inline int go_remembered(const Repetition *seen) {
    return seen->count < REPETITION_MEMORY ? (int)seen->count : REPETITION_MEMORY;
}

static inline bool go_has_seen(const Repetition *seen, uint64_t key) {
    return repetition_count(seen, key, go_remembered(seen)) > 0;
}

static inline bool go_is_drawn_by_repetition(const Go *go) {
    return go->rule == GO_RULE_STOICAL && go->now.is_repeated;
}

static inline bool go_is_over(const Go *go) {
    return go->now.passes == 2 || go_is_drawn_by_repetition(go);
}

// Fills the group of a stone, and returns how many liberties it has.
int go_fill_group(const Grid *grid, Cell stone, Fill *group);

// A stone of a group that has no liberty; CELL_NONE on a legal board.
Cell go_find_breathless(const Grid *grid);

GoArea go_count_area(const Grid *grid);

// Black's area less white's and the komi.
double go_count_lead(const Grid *grid, double komi);

// Of a cell of the board, for the side to move. Leaves the game as it was.
GoVerdict go_try(Go *go, Cell cell);

void go_play(Go *go, Move move);
void go_undo(Go *go);
