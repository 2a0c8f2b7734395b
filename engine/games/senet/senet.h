// Senet, by Kendall's rules and by Skiryuk's: see docs/games/senet.md.
#pragma once

#include "engine/game.h"

extern const Game SENET;
