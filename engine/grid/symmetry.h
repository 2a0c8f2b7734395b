// The eight ways to turn and mirror a square board.
#pragma once

#include "engine/game.h"

// A symmetry is a set of these, applied in this order; 0 changes nothing.
enum { MIRROR_COLS = 1 << 0, MIRROR_ROWS = 1 << 1, MIRROR_DIAGONAL = 1 << 2, SYMMETRY_COUNT = 8 };

static inline Point point_mirror(Point point, int size, Symmetry symmetry) {
    int col = symmetry & MIRROR_COLS ? size - 1 - point.col : point.col;
    int row = symmetry & MIRROR_ROWS ? size - 1 - point.row : point.row;
    return symmetry & MIRROR_DIAGONAL ? (Point){col, row} : (Point){row, col};
}
