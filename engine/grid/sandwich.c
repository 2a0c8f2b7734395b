#include "engine/grid/sandwich.h"

void sandwich_candidates(const Grid *grid, Side victim, const CellSet *landings, CellList *list) {
    const uint32_t *prey = grid->pieces[victim].lines, *empty = grid->empty.lines;
    CellSet found;
    for (int line = GRID_TOP, end = GRID_TOP + grid->rows; line < end; line++) {
        uint32_t along = (prey[line] << 1 & ~empty[line] << 2) | //
                         (prey[line] >> 1 & ~empty[line] >> 2);
        uint32_t across = (prey[line - 1] & ~empty[line - 2]) | (prey[line + 1] & ~empty[line + 2]);
        found.lines[line] = (along | across) & landings->lines[line];
    }
    grid_list(grid, &found, list);
}
