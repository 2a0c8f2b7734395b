// Ming Mang, as a row of the registry.
#pragma once

#include "engine/game.h"

extern const Game MING_MANG;
