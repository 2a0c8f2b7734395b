// Rays along the ranks and files, cast from every cell of a set at once. Only the rows of the
// board are written.
#pragma once

#include "engine/grid/grid.h"

// The cells that the rays cover, as they run from `starts` over the cells of `through`.
void rays_cover(const Grid *grid, const CellSet *starts, const CellSet *through, CellSet *covered);

// The cells at which those rays stop, leaving out any ray that covers nothing.
void rays_stop(const Grid *grid, const CellSet *starts, const CellSet *through, CellSet *stops);

// Adds to `found` all that rays from it cover, and rays from those cells, to the end.
void rays_flood(const Grid *grid, const CellSet *through, CellSet *found);
