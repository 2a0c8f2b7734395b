// What each move gained when a beam last tried it. Most moves of a turn are independent of one
// another, so only those that gained most are worth trying again after a different one.
#pragma once

#include "engine/games/kriegspiel/battle.h"

enum { GAINS_SPAN = 2 * MAX_SPEED + 1 };

typedef struct {
    int of[UNIT_COUNT][GAINS_SPAN * GAINS_SPAN]; // by unit and displacement
} Gains;

void gains_clear(Gains *gains);

// `battle` is the position before the move.
void gains_record(Gains *gains, const Battle *battle, Move move, int gain);

// Keeps, of the moves that could follow `latest`, the `best` that gained most, those never tried
// and those that `latest` may have changed. Returns how many.
int gains_select(const Gains *gains, const Battle *battle, Move latest, int best, Move *moves,
                 int count);
