// What a position is worth at the start of a turn. An infantry unit is 100.
#pragma once

#include "engine/games/kriegspiel/planner/front.h"
#include "engine/games/kriegspiel/planner/strategy.h"

enum {
    EVALUATION_WIN_RATE_SCALE = 400, // the score that is one logit
    EVALUATION_LIMIT = 10000,        // either way
};

// For the side to move, in a game that is not over and whose threats are surveyed.
int evaluation_of(const Front *front, const Atlas *atlas, const Strategy *strategy);

// What its side loses with a unit.
int evaluation_worth(const Battle *battle, Unit unit);
