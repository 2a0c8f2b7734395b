// Where each side can wall itself in, a search that is content with a draw gets one against any
// opponent. So the side that is analysed, unless it leads, sets some store by an open board.
#pragma once

#include "engine/contest/tactics.h"

// For a search from this position.
Ambition ambition_of(Contest *contest);

// What it adds to the score of the side to move: nothing while the board is as open as it was.
int ambition_score(const Contest *contest, const Outlook outlooks[2]);

// These serve as the hooks of the same names in an AlphaBetaGame.
bool ambition_repeats(const Position *position, int *score);
int ambition_leaning(Position *position);
