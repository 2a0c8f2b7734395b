// Judges the moves of a reviewed game from their win rates.
#pragma once

#include "engine/search/analysis.h"

#include <stddef.h>

typedef enum {
    VERDICT_BEST,
    VERDICT_GOOD,
    VERDICT_INACCURACY,
    VERDICT_MISTAKE,
    VERDICT_BLUNDER,
    VERDICT_MISSED_WIN,
} Verdict;

// Win rates are the first mover's.
typedef struct {
    Side side;
    bool is_best;
    bool lets_win_go; // the mover had a proved win, and has no forced win after this move
    bool allows_loss; // the opponent has a forced win after this move, and none after the best
    double best_win_rate;
    double win_rate;
} Judged;

// The mover's drop in win rate against the best move: 0 to 1, to four places.
double verdict_loss(const Judged *move);

Verdict verdict_of(const Judged *move);
const char *verdict_name(Verdict verdict);

// The number, from 1, of the costliest error that its side never made good; 0 if there is none.
size_t verdict_turning_point(const Judged *moves, size_t count);
