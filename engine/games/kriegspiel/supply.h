// Lines of communication: the squares that a side lights, and the units that they keep online.
#pragma once

#include "engine/games/kriegspiel/battle.h"

enum { SUPPLY_MAX_SOURCES = ARSENALS_A_SIDE + 2 }; // with both relays

typedef struct {
    Cell from, to; // its source, and the last square that it lights
    Cell cut_by;   // the enemy that stops it, or CELL_NONE
} Ray;

typedef struct {
    CellSet lit;
    int lit_count;
    Units online;
    int ray_count;
    Ray rays[SUPPLY_MAX_SOURCES * DIRECTIONS];
} Supply;

void supply_trace(const Battle *battle, Side side, Supply *supply);

// Brings `online` up to date for both sides.
void supply_update(Battle *battle);
