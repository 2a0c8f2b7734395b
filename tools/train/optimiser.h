// Adam with decoupled weight decay.
#pragma once

#include "tools/train/model.h"

typedef struct {
    Parameters mean;
    Parameters variance;
    uint64_t steps;
} Optimiser;

// Applies the gradients that the model has gathered, and clears them.
void optimiser_step(Optimiser *optimiser, Model *model, float rate);
