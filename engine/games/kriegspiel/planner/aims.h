// The enemy units that the rest of a turn might destroy, and that are not yet doomed.
#pragma once

#include "engine/games/kriegspiel/battle.h"
#include "engine/games/kriegspiel/planner/atlas.h"

enum { AIMS_MOST = 3 };

typedef struct {
    int count;
    Unit units[AIMS_MOST]; // the most promising first
} Aims;

Aims aims_find(const Battle *battle, const Atlas *atlas);
