// The count of a board, once it is known which stones are dead.
#pragma once

#include "engine/games/go/board.h"

typedef struct {
    CellSet dead;
    CellSet points[2]; // each side's living stones and its territory
    int areas[2], territories[2];
    int prisoners[2]; // taken by each side, dead stones among them
    double lead;      // black's, after the komi and the handicap points
} GoCount;

// With every stone alive, and every region that borders one side alone as its territory.
GoCount go_count_as_it_stands(const GoTerms *terms, const Grid *grid, const int prisoners[2]);

// As players count at the end. Under territory counting, the eyes of a seki and the points that
// their owner would have to fill are nobody's.
GoCount go_count_without(const GoTerms *terms, const Grid *grid, const int prisoners[2],
                         const CellSet *dead);

// 1 for a point that counts for black, -1 for white, and 0 for a neutral one.
static inline int go_count_sign(const GoCount *count, Cell cell) {
    return cell_set_has(&count->points[SIDE_FIRST], cell) -
           cell_set_has(&count->points[SIDE_SECOND], cell);
}
