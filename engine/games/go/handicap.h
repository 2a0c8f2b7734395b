// Where handicap stones go.
#pragma once

#include "engine/game.h"

enum { HANDICAP_FEWEST = 2 };

// The most stones that GTP gives fixed places on that board; 0 on one that is too small.
int handicap_most_fixed(int size);

// Black stones on the fixed places and, beyond those, in the widest gaps. `count` is less than the
// number of points.
void handicap_place(int size, int count, Piece *stones);
