// Capture by closing on an enemy from two sides.
#pragma once

#include "engine/grid/grid.h"

enum { SANDWICH_ANY_LENGTH = GRID_MAX_COLS };

typedef struct {
    Kinds filling; // what can be caught
    Kinds far_end; // what closes the other side
    int longest;   // the most pieces in one sandwich
} Sandwich;

// How many pieces a piece on `cell` catches in one direction.
static inline int sandwich_length(const Grid *grid, Sandwich sandwich, Cell cell, int step) {
    int length = 0;
    for (cell += step; grid_holds(grid, cell, sandwich.filling); cell += step)
        length++;
    return length <= sandwich.longest && grid_holds(grid, cell, sandwich.far_end) ? length : 0;
}

// Adds what a piece on `cell` catches along its rank and file.
static inline void sandwich_close(const Grid *grid, Sandwich sandwich, Cell cell,
                                  CellList *caught) {
    for (int i = 0; i < ADJACENT_BY_SIDE; i++)
        for (int n = sandwich_length(grid, sandwich, cell, GRID_STEPS[i]); n > 0; n--)
            cell_list_add(caught, cell + n * GRID_STEPS[i]);
}

// The cells on which a piece of `side` would close a sandwich of any length, against a friend
// or a special square. Only the rows of the board are written.
void sandwich_candidates(const Grid *grid, Side side, CellSet *cells);

// Adds the cells next to an enemy of `side` that has at most one empty neighbour. No other cell
// can close an enclosure.
void sandwich_add_last_liberties(const Grid *grid, Side side, CellSet *cells);
