// Watches the lines that queue up behind a search for one that ends it.
#pragma once

#include "server/commands/input.h"

// Zeroed for each command.
typedef struct {
    bool has_begun;
    size_t piped_length; // how much was queued before the search began
    bool must_answer;
} Lookout;

// Whether the manager wants the move now. Takes no line out of the queue, and never waits.
bool lookout_must_answer(Lookout *lookout, Input *input);
