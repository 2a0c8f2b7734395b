// Moves and sides, as every game and every search names them.
#pragma once

#include <stdint.h>

// Opaque outside the game that made it.
typedef uint64_t Move;
#define MOVE_NONE UINT64_MAX

typedef enum { SIDE_FIRST, SIDE_SECOND, SIDE_NONE } Side;

static inline Side side_other(Side side) {
    return side == SIDE_FIRST ? SIDE_SECOND : SIDE_FIRST;
}
