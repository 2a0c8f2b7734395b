// Go's moves as text: "Q16", with no column I, and "pass".
#pragma once

#include "engine/games/go/board.h"
#include "engine/grid/coordinates.h"

static inline Coordinates go_coordinates(int size) {
    return (Coordinates){.rows = size, .cols = size, .skips_i = true, .in_capitals = true};
}

MoveName go_name_move(const Grid *grid, Move move);

// These read either case, and step past what they read.
bool go_read_point(int size, const char **text, Point *point, Fault *fault);
bool go_read_move(const Grid *grid, const char **text, Move *move, Fault *fault);
