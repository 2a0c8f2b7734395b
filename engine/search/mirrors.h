// Moves that are equal by a symmetry of the position. A search needs only one of each such set.
#pragma once

#include "engine/grid/symmetry.h"

typedef struct {
    const Game *game;
    const Position *position;
    int count; // at least 1: the first changes nothing
    Symmetry symmetries[SYMMETRY_COUNT];
} Mirrors;

// Valid whenever `position` is as it is now.
Mirrors mirrors_of(const Game *game, const Position *position);

// The one move that stands for `move` and all its mirror images.
Move mirrors_canonical(const Mirrors *mirrors, Move move);

bool mirrors_equal(const Mirrors *mirrors, Move one, Move other);

// Turns a line so that it starts with `first`, a mirror image of its first move.
void mirrors_turn_line(const Mirrors *mirrors, AnalysisLine *line, Move first);
