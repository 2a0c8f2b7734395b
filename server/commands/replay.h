// A position from a move string, for the commands that work on the engine and not on the API.
#pragma once

#include "engine/game.h"

// Plays `moves` from the game's usual start. A `size` of 0 is the default. Repetition and a
// lack of progress do not end this game.
bool replay_moves(const Game *game, Position *position, int rule, int size, const char *moves,
                  Fault *fault);
