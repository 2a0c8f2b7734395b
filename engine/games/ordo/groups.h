// Ordo's groups, by the grid's fill: pieces of a side that touch at a side or a corner.
#pragma once

#include "engine/games/ordo/board.h"
#include "engine/grid/grid.h"

// The larger first, and equals in alphabetical order.
typedef struct {
    int count;
    Bits members[ORDO_PIECES];
} OrdoGroups;

static inline Cell spot_cell(Spot spot) {
    return cell_at(ORDO_LAST_RANK - spot_rank(spot), spot_file(spot));
}

static inline Spot point_spot(Point point) {
    return spot_at(point.col, ORDO_LAST_RANK - point.row);
}

// Clears a grid, and puts out white's pieces and black's.
void ordo_draw(Grid *grid, Bits white, Bits black);

// Of one side's pieces.
OrdoGroups ordo_groups(Bits pieces);
bool ordo_is_united(Bits pieces);

// The pieces whose capture would split their group.
Bits ordo_cut_pieces(Bits pieces);
