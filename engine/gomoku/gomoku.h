// Gomoku's row in the registry of games.
#pragma once

#include "engine/game.h"

extern const Game GOMOKU;
