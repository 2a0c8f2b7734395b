// Guy Debord's Kriegspiel, the game of "A Game of War".
#pragma once

#include "engine/game.h"

extern const Game KRIEGSPIEL;
