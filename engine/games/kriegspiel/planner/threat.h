// An estimate of the attack that a turn's moves could mount on a unit.
#pragma once

#include "engine/games/kriegspiel/battle.h"
#include "engine/games/kriegspiel/planner/atlas.h"

enum { THREAT_NONE = -100, THREAT_PROOF_DEFENCE = 48 };

// The attack less the defence, once up to `moves` of `movers` have closed in on free squares. It
// takes it that no path is blocked and no supply changes. THREAT_NONE if no attacker is near.
int threat_margin(const Battle *battle, const Atlas *atlas, Unit target, Units movers, int moves);
