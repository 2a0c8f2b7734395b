// The learned evaluation's weights. docs/training.md draws the network, and tools/train/gomoku.py
// is its twin in floating point.
//
// An empty square near a stone has features: the clipped sum of one row for each of its four line
// patterns and one for its threats. Each line of the board adds up its squares' features, gated by
// their patterns in that line, and so sees threats that can be joined. The sums of the squares and
// of the lines feed a small head, which gives the value and a query. A move's policy is the query
// times its square and its four lines.
#pragma once

#include <stdalign.h>
#include <stdint.h>

#include "engine/base/move.h"
#include "engine/games/gomoku/shape.h"
#include "engine/games/gomoku/square.h"

enum {
    NETWORK_CHANNELS = 16, // from each side's view
    NETWORK_WIDTH = 2 * NETWORK_CHANNELS,
    NETWORK_INPUTS = 2 * NETWORK_WIDTH, // of the head, and of the query: squares', then lines'
    NETWORK_FIRST = 64,
    NETWORK_SECOND = 32,
    // Fixed point: what stands for 1.0.
    FEATURE_ONE = 1024,
    FEATURE_MAX = 2 * FEATURE_ONE,
    GATE_ONE = 8192,
    LINE_ONE = FEATURE_ONE * GATE_ONE >> 15,
    SUM_ONE = 64, // the features of all the squares
    UNIT_ONE = 256,
    WEIGHT_BITS = 12,
    POLICY_ONE = 256, // one nat
    SCORE_ONE = 200,  // the scale of every score in gomoku: one logit of the network's value
    // Any two squares of a board are less than this far apart in the array.
    RECENT_REACH = BOARD_MAX_SIZE * SQUARE_STRIDE,
};

// Calibration, as fitted to games that the network never saw. Its value is too sure of itself by
// this temperature, and it learns draws from games with blunders, which have fewer by this factor
// in odds.
#define WIN_RATE_TEMPERATURE 1.35
#define DRAW_ODDS_FACTOR 3.0

static inline double network_calibrate_draws(double learned) {
    return DRAW_ODDS_FACTOR * learned / (1 + (DRAW_ODDS_FACTOR - 1) * learned);
}

// Keeps the square root of a sum from being steep at zero.
#define NETWORK_SUM_FLOOR 0.25F

// Black's view, then white's.
typedef struct {
    alignas(64) int16_t of[NETWORK_WIDTH];
} NetworkRow;

typedef struct {
    NetworkRow features, gates;
} PatternRows;

typedef enum {
    OUTPUT_VALUE,  // the logit of the mover's points
    OUTPUT_SPREAD, // the logarithm of how far a search is likely to move that
    OUTPUT_DRAW,   // the logit of the draw share
    OUTPUT_COUNT,
} NetworkOutput;

// Its inputs and the query have the mover's view first. A matrix is by pair of inputs, by output,
// and by which of the pair.
typedef struct {
    alignas(64) int16_t centre[NETWORK_INPUTS]; // taken from the inputs
    int16_t first[NETWORK_INPUTS / 2][NETWORK_FIRST][2];
    int32_t first_bias[VIEW_COUNT][NETWORK_FIRST];
    int16_t second[NETWORK_FIRST / 2][NETWORK_SECOND][2];
    int32_t second_bias[NETWORK_SECOND];
    int16_t query[NETWORK_FIRST / 2][NETWORK_INPUTS][2];
    int32_t query_bias[NETWORK_INPUTS];
    int16_t outputs[OUTPUT_COUNT][NETWORK_SECOND];
} NetworkHead;

// weights.bin is this struct, little-endian.
typedef struct {
    PatternRows patterns[PATTERN_IDS];
    NetworkRow threats[RULE_COUNT][THREAT_COUNT][THREAT_COUNT]; // black's, white's
    NetworkRow empty_line;                                      // never above 0
    NetworkHead head;
    // Added to a move's policy, by its offset from the last move and from the one before.
    int16_t recent[2][2 * RECENT_REACH];
} Network;

extern const Network network_weights;

static inline int network_view(Rule rule, Side side) {
    return (int)rule_set(rule)->views[side];
}

// A board's lines: first one for all the diagonals that are too short for a five, and then the
// rows, the columns and the other diagonals.
enum { SHORT_DIAGONALS = 4, NETWORK_MAX_LINES = 6 * BOARD_MAX_SIZE - 4 * SHORT_DIAGONALS - 1 };

static inline int network_line_count(int size) {
    return NETWORK_MAX_LINES - 6 * (BOARD_MAX_SIZE - size);
}

static inline int network_line(int size, Square square, int direction) {
    int row = square_row(square), col = square_col(square);
    if (direction < 2)
        return 1 + (direction ? size + col : row);
    int diagonals = 2 * (size - SHORT_DIAGONALS) - 1;
    int place = row + (direction == 2 ? size - 1 - col : col) - SHORT_DIAGONALS;
    return place < 0 || place >= diagonals ? 0 : 1 + 2 * size + (direction - 2) * diagonals + place;
}
