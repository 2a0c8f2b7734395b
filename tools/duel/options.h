// The match that the command line asks for.
#pragma once

#include "tools/duel/contestant.h"

typedef struct {
    const Game *game;
    Setup setup;
    int first_pair, last_pair; // from 1
    int opening, max_plies, ease_score, seed;
    bool shows_progress;
    Contestant contestants[2];
} Options;

// False after a complaint on standard error.
bool options_read(Options *options, char **arguments);
