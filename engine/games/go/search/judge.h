// Which stones are dead once both players have passed.
#pragma once

#include "engine/games/go/board.h"

// By seeded playouts, so that one board always gets the same answer, whoever is to move.
CellSet judge_dead_stones(const Go *go);
