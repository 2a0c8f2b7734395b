// The 3x3 surroundings in which a move is likely to be good for either side: hanes, cuts and
// replies on the edge, after those of MoGo (Gelly, Wang, Munos and Teytaud, 2006).
#pragma once

#include "engine/games/go/search/fast_board.h"

typedef struct {
    uint64_t bits[(UINT16_MAX + 1) / 64]; // by FastBoard.shapes
} Shapes;

void shapes_build(Shapes *shapes);

static inline bool shapes_match(const Shapes *shapes, const FastBoard *board, Cell cell) {
    unsigned shape = board->shapes[cell];
    return shapes->bits[shape / 64] >> shape % 64 & 1;
}
