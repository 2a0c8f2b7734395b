// Ordo: each side's pieces must stay one group, and lines of them move together.
#pragma once

#include "engine/game.h"

extern const Game ORDO;
