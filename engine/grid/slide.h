// Moves along a rank or file, over vacant squares. `range` is the most squares that one covers.
#pragma once

#include "engine/grid/notation.h"

enum { SLIDE_ONE_STEP = 1, SLIDE_ANY_DISTANCE = GRID_MAX_COLS };

// These three return how many moves they wrote: of one piece, of a side, and of a side to a square.
int slide_moves_from(const Grid *grid, Cell from, int range, Move *moves);
int slide_moves(const Grid *grid, Side side, int range, Move *moves);
int slide_moves_to(const Grid *grid, Side side, Cell to, int range, Move *moves);

// Whether a side has any move, at unlimited range.
bool slide_is_possible(const Grid *grid, Side side);

// The vacant squares that one move reaches from any of `starts`, special ones included. Only the
// rows of the board are written.
void slide_reach(const Grid *grid, const CellSet *starts, int range, CellSet *reach);

// Whether a move from one square to another is a slide by `side`, and if not, why.
bool slide_check(const Grid *grid, Side side, int range, Move move, Fault *fault);
