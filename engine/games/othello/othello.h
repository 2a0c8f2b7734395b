// Othello's row of the registry.
#pragma once

#include "engine/game.h"

extern const Game OTHELLO;
