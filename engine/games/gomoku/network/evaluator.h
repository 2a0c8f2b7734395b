// Runs the network on a board that is being searched. It catches up with the board only when asked
// for a value or a policy, and then recomputes only the squares that the new stones touched.
#pragma once

#include "engine/games/gomoku/network/kernels.h"

enum {
    EVALUATOR_MAX_SCORE = 3000,
    EVALUATOR_MAX_MOVES = BOARD_MAX_AREA + RANKING_BATCH, // with room to round a count up
};

// The network at one position on the way from the start to the board's.
typedef struct {
    int stone_count;
    int slot_end;
    Side valued_for; // whose turn `head` assumes
    HeadState head;
    FeatureSums sums;
} EvaluatorFrame;

typedef struct {
    const Kernels *kernels;
    int top;
    SquarePool pool;
    EvaluatorFrame frames[EVALUATOR_MAX_PLIES + 1];
} Evaluator;

// The processor must have these instructions.
void evaluator_start(Evaluator *evaluator, Instructions instructions, const Board *board);

// Call after taking back a stone that the evaluator may have seen, before playing another.
void evaluator_rewind(Evaluator *evaluator, const Board *board);

// The mover's score: SCORE_ONE times the logit of its win rate.
int evaluator_score(Evaluator *evaluator, const Board *board, Side mover);

// The natural logarithm of how many logits a search is likely to move the score, either way.
float evaluator_spread(Evaluator *evaluator, const Board *board, Side mover);

// How much of the greatest chance of a draw that a win rate allows is real: a side that expects a
// share p of the points draws at most 2p of its games.
double evaluator_draw_share(Evaluator *evaluator, const Board *board, Side mover);

// How promising each of these empty squares is, as unnormalised logits of POLICY_ONE a nat.
// `biases`, which are by square and may be NULL, are added.
void evaluator_policy(Evaluator *evaluator, const Board *board, Side mover, const int16_t *biases,
                      Square *squares, int count, int32_t *logits);
