// The attack on a unit and its defence, as things stand and whoever is to move.
#pragma once

#include "engine/games/kriegspiel/battle.h"

enum { MARGIN_RETREAT = 1, MARGIN_DESTROYS = 2 }; // of attack over defence

typedef enum { RESULT_NONE, RESULT_RETREAT, RESULT_DESTROYED } CombatResult;

int combat_attack(const Battle *battle, Unit target);
int combat_defence(const Battle *battle, Unit target);

static inline int combat_margin(const Battle *battle, Unit target) {
    return combat_attack(battle, target) - combat_defence(battle, target);
}

// A unit that would have to retreat, and could not, is destroyed.
CombatResult combat_result(const Battle *battle, Unit target);

// The units of a side that an attack would destroy.
Units combat_doomed(const Battle *battle, Side side);
