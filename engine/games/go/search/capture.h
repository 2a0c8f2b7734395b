// An exact search of a small fight: whether a group can be captured.
#pragma once

#include "engine/games/go/search/fast_board.h"

// True only if the search proves that the group at `prey` survives, although its enemy moves first
// and wins every ko. `board` holds the stones of `grid`. Each position that is searched takes one
// from `*nodes`.
bool capture_is_refuted(const Grid *grid, const FastBoard *board, Cell prey, int *nodes);
