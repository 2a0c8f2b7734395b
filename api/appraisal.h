// The searches behind one move of a review: what was best there, and what the played move is worth.
#pragma once

#include "api/allowance.h"
#include "api/verdict.h"

// How many times over an appraisal may spend its node budget.
enum { APPRAISAL_SEARCHES = 2 };

typedef struct {
    AnalysisLine best;
    AnalysisLine played;
    Judged judged;
    uint64_t nodes;
    StopReason stopped_by;
} Appraisal;

// `move` is one that the game accepts in `position`, which is left as it was.
void appraise(const Game *game, Position *position, Move move, SearchClock *clock,
              Appraisal *appraisal);

// Of two reasons for stopping, the one that says more about what a longer search might change.
StopReason appraisal_graver_stop(StopReason a, StopReason b);
