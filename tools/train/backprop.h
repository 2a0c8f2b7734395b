// One position through the network, and its errors back.
#pragma once

#include "tools/train/model.h"

// Sums over positions.
typedef struct {
    double positions;
    double value;   // cross-entropy above the target's own entropy
    double choices; // the positions that have a best move to learn
    double policy;
    double agreed; // the policy's first choice was the best move
} Loss;

// Adds the position's loss to `loss`, and if `learn`, its gradients to the model's.
void backprop(Model *model, const Sample *sample, const SampleSquare *squares, bool learn,
              Loss *loss);
