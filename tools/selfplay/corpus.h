// The games on standard input.
#pragma once

#include "tools/selfplay/scored_game.h"

typedef struct {
    ScoredGame *games;
    size_t count;
} Corpus;

// Exits with a message if a line is not a game, or if there is none.
Corpus corpus_read(FILE *in);
