// What the threat counts settle without a search. Each function leaves the board as it was.
#pragma once

#include "engine/games/gomoku/board.h"

typedef struct {
    int plies; // to the five; 0 when there is no such win
    Square move;
} QuickWin;

// A five, or, when the other side has none to make, an open four or an unanswerable four-three or
// double three.
QuickWin tactics_quick_win(Board *board, Side mover);

// When the other side threatens an open four or an unanswerable four-three, puts every move that
// might survive in `defences`, forbidden ones included, and returns the plies in which the others
// lose. Otherwise returns 0. Neither side may have a five to make.
int tactics_defences(Board *board, Side mover, SquareSet *defences);
