// The evaluation, and the goals that it measures progress by.
#pragma once

#include "engine/games/kriegspiel/battle.h"
#include "engine/games/kriegspiel/planner/atlas.h"
#include "engine/games/kriegspiel/planner/front.h"

// Where each army should go. It is chosen once for a search, so that all its units agree.

// The worth of each square to a side's units.
typedef struct {
    int troops[GRID_CELLS], relays[GRID_CELLS];
} Pull;

typedef struct {
    Pull pulls[2];
    int start[UNIT_COUNT];  // the worth of the square on which each unit stood
    Distances to_supply[2]; // the way to a line from one of a side's arsenals
} Strategy;

// In a game that is not over.
void strategy_choose(Strategy *strategy, const Atlas *atlas, const Battle *battle);

static inline int strategy_pull(const Strategy *strategy, Unit unit, Cell cell) {
    const Pull *pull = &strategy->pulls[unit_side(unit)];
    return (units_have(RELAYS, unit) ? pull->relays : pull->troops)[cell];
}

// What a unit has gained by coming to a cell.
static inline int strategy_progress(const Strategy *strategy, Unit unit, Cell cell) {
    return strategy_pull(strategy, unit, cell) - strategy->start[unit];
}

// What a position is worth at the start of a turn. An infantry unit is 100.

enum {
    EVALUATION_WIN_RATE_SCALE = 1500, // the score that is one logit
    EVALUATION_LIMIT = 10000,         // either way
};

// For the side to move, in a game that is not over and whose threats have been found.
int evaluation_of(const Front *front, const Atlas *atlas, const Strategy *strategy);

// What its side loses with a unit.
int evaluation_worth(const Battle *battle, Unit unit);
