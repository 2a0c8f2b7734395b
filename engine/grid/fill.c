#include "engine/grid/fill.h"

void fill_start(Fill *fill, Cell cell) {
    fill->inside = (CellSet){{0}};
    cell_set_add(&fill->inside, cell);
    fill->members.count = 0;
    cell_list_add(&fill->members, cell);
}

void fill_start_set(Fill *fill, const Grid *grid, const CellSet *cells) {
    fill->inside = *cells;
    grid_list(grid, cells, &fill->members);
}

bool fill_reaches(Fill *fill, const Grid *grid, Adjacency adjacency, Kinds through, Kinds goal) {
    fill->rim = (CellSet){{0}};
    fill->touched = 0;
    for (int next = 0; next < fill->members.count; next++)
        for (int i = 0; i < (int)adjacency; i++) {
            Cell cell = fill->members.cells[next] + GRID_STEPS[i];
            if (cell_set_has(&fill->inside, cell))
                continue;
            if (grid_holds(grid, cell, goal))
                return true;
            if (grid_holds(grid, cell, through)) {
                cell_set_add(&fill->inside, cell);
                cell_list_add(&fill->members, cell);
            } else {
                cell_set_add(&fill->rim, cell);
                fill->touched |= grid->cells[cell];
            }
        }
    return false;
}
