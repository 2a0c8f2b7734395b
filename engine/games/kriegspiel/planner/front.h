// A battle as the planner plays it. Its supply is traced from unit to unit instead of from square
// to square, and only where an action can have changed it; tests hold that to supply.h.
#pragma once

#include "engine/games/kriegspiel/battle.h"
#include "engine/games/kriegspiel/planner/atlas.h"

typedef struct {
    Battle battle;
    Units lit;                  // the units on squares that their own side lights
    int feeds[2];               // how many of a side's rays reach a combat unit
    Units stale;                // the units whose entry below is out of date
    int8_t threats[UNIT_COUNT]; // threat_margin, for a whole turn of the enemy's
} Front;

void front_start(Front *front, const Atlas *atlas, const Battle *battle);
void front_act(Front *front, const Atlas *atlas, Move action);

// Brings `threats` up to date.
void front_survey(Front *front, const Atlas *atlas);
