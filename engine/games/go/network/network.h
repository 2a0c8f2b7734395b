// Go's residual network, for every size, komi and rule: a table that sums each point's inputs, then
// six blocks of two 3x3 convolutions. After every other block, each point learns of its whole group
// and of the whole board. tools/train/go.py is its twin.
#pragma once

#include "engine/base/instructions.h"
#include "engine/games/go/network/inputs.h"

// For the side to move, with the points in the order of the inputs.
typedef struct {
    float policy[GO_MAX_AREA], pass; // logits
    float ownership[GO_MAX_AREA];    // from 1 for its own point to -1
    float lead;                      // in points
    float steepness;                 // of the win rate: what a point of lead is worth, in logits
} GoOutputs;

// `known_lead` is go_known_lead, for the side to move. All instructions give the same bits: the
// integer work is exact, and the floating-point work is the same operations in the same order.
void go_network_run(Instructions instructions, const GoInputs *inputs, double known_lead,
                    GoOutputs *outputs);
