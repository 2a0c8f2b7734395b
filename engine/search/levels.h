// The levels below full strength: each searches less, and misjudges by an error that the seed
// decides.
#pragma once

#include "engine/analysis.h"

// The kinds of search differ too much in what a node and a depth are worth to share their limits.
typedef enum {
    LADDER_POLICY,     // an alpha-beta search that a policy network guides
    LADDER_ALPHABETA,  // with noise in logits of the win rate
    LADDER_MCTS,       // with noise as the temperature at which the root's priors are drawn
    LADDER_EXPECTIMAX, // with noise in logits
    LADDER_BEAM,
    LADDER_COUNT
} Ladder;

typedef struct {
    uint32_t nodes; // 0: no limit
    int depth;      // likewise
    double noise;   // the largest error of an evaluation: in score, unless the ladder says
} Level;

// clang-format off
static const Level LEVELS[LEVEL_FULL + 1][LADDER_COUNT] = {
    //     policy           alpha-beta        MCTS             expectimax    beam
    [1] = {{   50, 0, 300}, {  500, 1, 6.0 }, {  32, 0, 6.0 }, {0, 1, 3.0 }, {0, 1, 400}},
    [2] = {{   50, 0, 300}, {  500, 1, 2.5 }, {  32, 0, 4.0 }, {0, 1, 1.0 }, {0, 1, 200}},
    [3] = {{   50, 0, 300}, { 1000, 2, 2.0 }, {  32, 0, 3.0 }, {0, 1, 0.5 }, {0, 1, 100}},
    [4] = {{   50, 0, 250}, { 1000, 2, 1.0 }, {  32, 0, 2.3 }, {0, 1, 0.3 }, {0, 1,  50}},
    [5] = {{  100, 0, 200}, { 2000, 3, 0.8 }, {  32, 0, 1.8 }, {0, 1, 0.2 }, {0, 1,  25}},
    [6] = {{  200, 0, 130}, { 4000, 4, 0.6 }, {  32, 0, 1.3 }, {0, 1, 0.13}, {0, 1,  10}},
    [7] = {{  700, 0, 100}, {10000, 5, 0.4 }, { 100, 0, 1.0 }, {0, 1, 0.08}, {0, 2,  10}},
    [8] = {{ 2500, 0,  60}, {25000, 6, 0.25}, { 300, 0, 0.7 }, {0, 1, 0.04}, {0, 2,   4}},
    [9] = {{12000, 0,  25}, {60000, 8, 0.1 }, {1000, 0, 0.5 }, {0, 2, 0.02}, {0, 3,   2}},
};
// clang-format on

// The least noise of a request with a seed: enough to vary the play, too little to weaken it.
static const double SEED_NOISE[LADDER_COUNT] = {4, 0.02, 0.3, 0.02, 2};
