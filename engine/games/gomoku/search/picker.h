// Hands out a position's moves, the most promising first.
#pragma once

#include "engine/games/gomoku/network/evaluator.h"
#include "engine/games/gomoku/network/fast_math.h"

typedef struct {
    const Kernels *kernels;
    int count, left;
    int32_t rank;         // of the latest move
    float least_surprise; // the best move's
    Square squares[EVALUATOR_MAX_MOVES];
    int32_t logits[EVALUATOR_MAX_MOVES]; // once started, their ranks
} Picker;

typedef struct {
    Square move;    // SQUARE_NONE when there are no more
    float surprise; // minus the logarithm of its probability
} Pick;

// Call once `count`, `squares` and `logits` are filled in.
static inline void picker_start(Picker *picker, const Kernels *kernels) {
    picker->kernels = kernels;
    picker->left = picker->count;
    picker->rank = 1;
    picker->least_surprise = fast_log(kernels->rank(picker->logits, picker->count));
}

static inline Pick picker_next(Picker *picker) {
    if (picker->left == 0)
        return (Pick){SQUARE_NONE, 0};
    picker->left--;
    picker->rank = picker->kernels->next_rank(picker->logits, picker->count, picker->rank);
    int32_t gap = -picker->rank / RANKING_INDICES;
    return (Pick){picker->squares[-picker->rank % RANKING_INDICES],
                  picker->least_surprise + (float)gap / POLICY_ONE};
}
