// Local tactics: eyes, ataris and ladders.
#pragma once

#include "engine/games/go/search/fast_board.h"

// Whether an empty point is a true eye of the side to move: only its stones are next to it, none of
// them in atari, and the enemy holds too few of its corners to make it false.
bool tactics_is_eye(const FastBoard *board, Cell cell);

// Whether the side to move may play on an empty point, and then captures or is not in atari.
bool tactics_is_safe(const FastBoard *board, Cell cell);

enum { TACTICS_MAX_MOVES = 4 };

// These list moves, whoever's turn it is, and return how many. The ataris that catch a group with
// two liberties in a ladder:
int tactics_list_ladders(const FastBoard *board, Cell head, Cell moves[TACTICS_MAX_MOVES]);

// The moves that take a group out of atari, and not into a ladder:
int tactics_list_escapes(const FastBoard *board, Cell head, Cell moves[TACTICS_MAX_MOVES]);
