// Seega, as a row of the registry.
#pragma once

#include "engine/game.h"

extern const Game SEEGA;
