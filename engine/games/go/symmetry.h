// Mirror images on a Go board.
#pragma once

#include "engine/games/go/board.h"

// These two are Game's `is_symmetric` and `mirror_move`.
bool go_is_symmetric(const Position *position, Symmetry symmetry);
Move go_mirror_move(const Position *position, Move move, Symmetry symmetry);

// Evens out the latest search's ownership, which may have tried only one of each mirror image.
void go_even_ownership(Go *go);
