// How much less deeply a quiet move is searched at first, for coming late in the order.
#pragma once

#include "engine/search/alphabeta/tree.h"

enum { REDUCTION_LEAST_DEPTH = 3, REDUCTION_SPARED_MOVES = 3 };

static inline int reduction_log2(int number) {
    return 31 - __builtin_clz((unsigned)number);
}

// In plies, for the move at `place` in the order, from 1. One ply at least is left after the move.
static inline int reduction_of(const Tree *tree, int depth, int place, bool on_pv) {
    if (tree->proving || depth < REDUCTION_LEAST_DEPTH || place <= REDUCTION_SPARED_MOVES)
        return 0;
    int plies = tree->hooks->pass
                    ? (reduction_log2(depth * depth) * reduction_log2(place) + 4) / 8 - on_pv
                    : !on_pv + (place > 8) + (depth >= 6) + (place > 32);
    return score_min(plies, depth - 2);
}
