// The tree below the root. Every value is the chance that the first mover wins.
#pragma once

#include "engine/search/expectimax.h"
#include "engine/search/meter.h"
#include "engine/search/table.h"

// A value that is not strictly between these is only a bound.
typedef struct {
    double low, high;
} OddsWindow;

static const OddsWindow ODDS_ANY = {-1, 2};

// The sides' moves, each time after the likeliest throw.
typedef struct {
    int length;
    Move moves[ANALYSIS_MAX_PV];
} OddsLine;

// The shared table's scores are too coarse for chances that must come out exactly.
typedef struct {
    uint64_t key; // of the position and the depth
    double value;
    Bound bound;
    bool guessed;
} OddsEntry;

typedef struct {
    const ExpectimaxGame *hooks;
    Position *position;
    OddsEntry *entries;
    uint64_t entry_count;
    Meter meter;
    double noise; // the most that an evaluation is blurred by, in logits
    uint64_t seed;
    bool knows_exact; // false: an exact evaluation is blurred and searched past like any other
    uint64_t guesses; // how often a value has rested on an evaluation that is not exact
} OddsTree;

// Higher is better for that side.
static inline double odds_worth(Side side, double value) {
    return side == SIDE_FIRST ? value : -value;
}

// The part of a window in which that side does better than `value`.
static inline OddsWindow odds_beyond(OddsWindow window, Side side, double value) {
    if (side == SIDE_FIRST)
        return (OddsWindow){value > window.low ? value : window.low, window.high};
    return (OddsWindow){window.low, value < window.high ? value : window.high};
}

// What chance may do now, in the game's order. Returns how many.
int odds_list_throws(const Game *game, Position *position, Move *throws, double *probabilities);

// The value of a side's move, which is the first of `depth`, and its line. Both are worthless once
// the meter has stopped.
double odds_try(OddsTree *tree, Move move, OddsWindow window, int depth, OddsLine *line);

// Whether `side` wins within that many moves, whatever is thrown and however the other side plays.
bool odds_is_certain(const Game *game, Position *position, Side side, int plies);
