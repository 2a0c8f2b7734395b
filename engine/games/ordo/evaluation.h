// What a position of Ordo is worth.
#pragma once

#include "engine/games/ordo/board.h"

enum { ORDO_PIECE = 100 }; // the score of a piece, roughly

// For the side to move, in a game that is not over.
int ordo_evaluate(const OrdoBoard *board);
