// The group fill: everything connected to some cells, found breadth first.
#pragma once

#include "engine/grid/grid.h"

typedef struct {
    CellList members; // in the order found: this is the queue
    CellSet inside;   // the same cells
    CellSet rim;      // the other cells next to them; with Grid.empty, a group's liberties
    Kinds touched;    // what the rim holds
} Fill;

// Starts from one cell, or from every cell of a set.
void fill_start(Fill *fill, Cell cell);
void fill_start_set(Fill *fill, const Grid *grid, const CellSet *cells);

// Spreads over the cells that hold one of `through`. Returns true as soon as it touches one of
// `goal` (KIND_WALL: the edge), leaving the fill unfinished; false once the fill is whole.
bool fill_reaches(Fill *fill, const Grid *grid, Adjacency adjacency, Kinds through, Kinds goal);

// The same with no goal, so that the fill is always whole.
static inline void fill_spread(Fill *fill, const Grid *grid, Adjacency adjacency, Kinds through) {
    fill_reaches(fill, grid, adjacency, through, 0);
}
