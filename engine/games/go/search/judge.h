// Life and death at the end of a game.
#pragma once

#include "engine/games/go/board.h"
#include "engine/games/go/search/fast_board.h"

// An exact search of a small fight: whether a group can be captured.

// True only if the search proves that the group at `prey` survives, although its enemy moves first
// and wins every ko. `board` holds the stones of `grid`. Each position that is searched takes one
// from `*nodes`.
bool capture_is_refuted(const Grid *grid, const FastBoard *board, Cell prey, int *nodes);

// The empty points of the small fights in which a group's life depends on who moves first.
CellSet judge_find_unsettled(const Grid *grid);

// The groups whose stones keep their points less often than that, on average.
CellSet judge_find_doomed(const GoOwnership *ownership, const Grid *grid, double survival);

// Corrects the ownership in and around the groups that it doubts and that cannot be captured, as in
// a seki. False if there is none.
bool judge_spare_groups(GoOwnership *ownership, const Grid *grid);

// Which stones are dead once both players have passed. One board always gets the same answer,
// whoever is to move.
CellSet judge_dead_stones(const Go *go);
