#include "engine/grid/sandwich.h"

#include "engine/grid/lanes.h"
#include "engine/grid/rays.h"

void sandwich_candidates(const Grid *grid, Side side, CellSet *cells) {
    CellSet ends;
    for (int row = 0; row < grid->rows; row += LANES)
        lanes_put(&ends, row, lanes_at(&grid->pieces[side], row) | lanes_at(&grid->special, row));
    rays_stop(grid, &ends, &grid->pieces[side_other(side)], cells);
}

void sandwich_add_last_liberties(const Grid *grid, Side side, CellSet *cells) {
    CellSet cornered = {{0}};
    for (int row = 0; row < grid->rows; row += LANES) {
        Lanes left = lanes_at(&grid->empty, row) << 1, right = lanes_at(&grid->empty, row) >> 1;
        Lanes above = lanes_at(&grid->empty, row - 1), below = lanes_at(&grid->empty, row + 1);
        Lanes several = (left & right) | (above & below) | ((left | right) & (above | below));
        lanes_put(&cornered, row, lanes_at(&grid->pieces[side_other(side)], row) & ~several);
    }
    for (int row = 0; row < grid->rows; row += LANES)
        lanes_put(cells, row, lanes_at(cells, row) | lanes_around(&cornered, row));
}
