// Where each side can wall itself in, a search that is content with a draw gets one against any
// opponent. So the side that is analysed, unless it leads, sets a little store by an open board.
#pragma once

#include "engine/contest/tactics.h"

// For a search from this position.
Ambition ambition_of(Contest *contest);

// What it adds to the score of the side to move: nothing while the board is as open as it was.
int ambition_score(const Contest *contest, const Outlook outlooks[2]);

// Serves as AlphaBetaGame.repeats.
bool ambition_repeats(const Position *position, int *score);
