// What a side's surrounded points are worth, once the dead stones are known: eyes, seki, and the
// points that it would still have to fill.
#pragma once

#include "engine/games/go/board.h"

// A board without its dead stones.
typedef struct {
    Grid living;
    CellSet dead[2];
    CellSet areas[2]; // as go_find_areas gives them, less the points that must be filled
} GoCleared;

GoCleared go_clear(const Grid *grid, const CellSet *dead);

// A side's stones that are joined through empty points, and those points.
typedef struct {
    Side side;
    Fill fill;
    int eyes;    // a large one counts as two
    int neutral; // of its empty points
} GoDragon;

// Goes through a side's living dragons.
typedef struct {
    const GoCleared *cleared;
    CellList stones;
    int next;
    CellSet visited;
    GoDragon dragon;
} GoDragonWalk;

void go_dragons_start(GoDragonWalk *walk, const GoCleared *cleared, Side side);
bool go_dragons_next(GoDragonWalk *walk);

// The living stones that are in a seki, with their eyes and shared liberties.
CellSet go_find_seki(const GoCleared *cleared);
