// What every game does in the same way as it reads a set-up.
#pragma once

#include "engine/game.h"

// Adds a sentence, if there is room. `assumed` may be NULL.
void assumptions_add(Assumptions *assumed, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

// Whether the game starts from its usual first position.
static inline bool setup_is_usual(const Setup *setup) {
    return !setup->board && setup->piece_count == 0;
}

// `known` is what the set-up tells of whose turn it is. If that is SIDE_NONE it is the first
// mover's, which in any but the usual position is an assumption.
Side setup_side_to_move(const Game *game, const Setup *setup, Side known);

// Refuses a side that has more pieces than the `most` with which it starts.
bool setup_check_count(const Game *game, Side side, int count, int most, Fault *fault);
