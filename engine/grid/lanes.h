// Four rows of a CellSet in one vector, which every 64-bit processor works on at once. Sets are
// read and written in the same fours everywhere, as a load that straddles two fresh stores stalls.
#pragma once

#include <string.h>

#include "engine/grid/grid.h"

enum { LANES = 4 };
typedef uint32_t Lanes __attribute__((vector_size(LANES * sizeof(uint32_t))));

// From `row` on, which may be -1.
static inline Lanes lanes_at(const CellSet *set, int row) {
    Lanes lanes;
    memcpy(&lanes, &set->lines[GRID_TOP + row], sizeof lanes);
    return lanes;
}

// The cells, in the four rows from `row` on, that share a side with one of the set.
static inline Lanes lanes_around(const CellSet *set, int row) {
    Lanes own = lanes_at(set, row);
    return own << 1 | own >> 1 | lanes_at(set, row - 1) | lanes_at(set, row + 1);
}

static inline void lanes_put(CellSet *set, int row, Lanes lanes) {
    memcpy(&set->lines[GRID_TOP + row], &lanes, sizeof lanes);
}
