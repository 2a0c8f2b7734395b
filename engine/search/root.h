// The moves of the position being analysed, and the pass that finds the best few of them (MultiPV).
#pragma once

#include "engine/analysis.h"
#include "engine/base/budget.h"
#include "engine/base/score.h"

// A principal variation.
typedef struct {
    int length;
    Move moves[ANALYSIS_MAX_PV];
} Pv;

typedef struct {
    Move move;
    int id;      // its first place, by which a search keeps more about it
    int score;   // for the mover; SCORE_INFINITE until it is searched
    bool proved; // of a win or a loss
    Pv pv;       // begins with the move
} RootMove;

typedef struct {
    RootMove *moves;
    int count;
    int lines;     // the first moves, which have exact scores, the best first
    bool balances; // the best is the score nearest to `even`
    int even;      // the score at which the mover wins half of its games
} Root;

// Returns the move's score, or a bound on it that is not inside the window, and sets its pv.
typedef int RootSearch(void *context, RootMove *move, Window window);

// Starts the root anew, with its `count` moves in this order.
void root_fill(Root *root, const Move *moves);

// Searches each move in turn, and makes lines of the best that score above the window's alpha.
// Returns how many it made. A root that balances needs the full window. It ends early when a
// move reaches beta, or when the meter stops.
int root_search(Root *root, Window window, const Meter *meter, RootSearch *search, void *context);

// Brings the move at `from` forward to `to`.
void root_move_up(Root *root, int from, int to);

// Restores the lines' order after an unfinished pass.
void root_sort_lines(Root *root);

// Fills the analysis's lines. `scale` is the score of one logit of the win rate.
void root_report(const Root *root, Side mover, double scale, Analysis *analysis);

// Sets `pv` to `move` followed by `rest`.
void pv_set(Pv *pv, Move move, const Pv *rest);
