// The sentence that explains a move of a contest.
#pragma once

#include "engine/grid/contest.h"

struct Story {
    char *text; // GAME_SENTENCE_BYTES, never overrun
    int clauses;
};

// Adds something that the move does, such as "captures b2".
void story_add(Story *story, const char *format, ...) __attribute__((format(printf, 2, 3)));
