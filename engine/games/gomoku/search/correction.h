// Correction history (+12 ± 9 Elo): what the searches of like positions found, less the network's
// score. Positions are alike if they share the last move, the last two, or one side's stones.
#pragma once

#include "engine/games/gomoku/board.h"
#include "engine/games/gomoku/search/tuning.h"

enum { CORRECTION_INDEX_BITS = 14 };

typedef struct {
    uint16_t check; // without it, a long search would fill the table with noise
    int16_t value;
} Correction;

typedef struct {
    Correction slots[1 << CORRECTION_INDEX_BITS];
} Corrections;

// What to add to the mover's score.
int corrections_read(const Corrections *corrections, const Board *board, Side mover);

// Records that a search of that depth scored `error` more than the corrected score.
void corrections_learn(Corrections *corrections, const Board *board, Side mover,
                       const Tuning *tuning, int error, float depth);
