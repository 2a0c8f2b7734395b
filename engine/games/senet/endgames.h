// Every position of up to three pieces, solved while the engine is built: see generate/endgames.c.
#pragma once

#include "engine/games/senet/race.h"

enum {
    ENDGAME_PIECES = 3,
    // One side has a single piece. The other's one or two squares are a low and a high one.
    ENDGAME_GROUPS = SENET_SQUARES * (SENET_SQUARES + 1) / 2,
    ENDGAME_COUNT = 2 * SENET_SQUARES * ENDGAME_GROUPS,
};

// The chance that the side about to throw wins, when both play perfectly.
extern const float SENET_ENDGAMES[SENET_RULES][ENDGAME_COUNT];

static inline bool race_is_endgame(Race race) {
    Squares pieces = race.own | race.foe;
    for (int i = 0; i < ENDGAME_PIECES; i++)
        pieces &= pieces - 1;
    return !pieces;
}

// Of an endgame in which both sides have a piece.
static inline int endgame_index(Race race) {
    bool owns_two = race.own & (race.own - 1);
    Squares single = owns_two ? race.foe : race.own, group = owns_two ? race.own : race.foe;
    int low = squares_lowest(group), high = 31 - __builtin_clz(group);
    int lone = owns_two * SENET_SQUARES + squares_lowest(single) - 1;
    return lone * ENDGAME_GROUPS + high * (high - 1) / 2 + low - 1;
}
