// Tafl, as a row of the registry.
#pragma once

#include "engine/contest/contest.h"

typedef enum { TAFL_COPENHAGEN, TAFL_TABLUT, TAFL_BRANDUBH } TaflRule;

extern const Game TAFL;

static inline bool tafl_is_escape(const Contest *contest, Cell cell) {
    return contest->rule == TAFL_TABLUT ? grid_is_edge(&contest->grid, cell)
                                        : grid_is_corner(&contest->grid, cell);
}

// The king's moves to an escape square; returns how many.
int tafl_escapes(const Contest *contest, Move moves[ADJACENT_BY_SIDE]);
