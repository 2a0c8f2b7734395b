// Hasami Shogi, as a row of the registry.
#pragma once

#include "engine/game.h"

extern const Game HASAMI_SHOGI;
