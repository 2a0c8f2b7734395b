// The command line of sliding-train.
#pragma once

#include "engine/game.h"

typedef struct {
    const Game *game; // a sliding game that can use a network at this size
    Setup setup;
    int nodes;
    int positions;
    const char *games_path, *weights_path;
} Options;

// Complains if they are wrong.
bool options_read(Options *options, char **arguments);
