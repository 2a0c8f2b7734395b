// Which stones are dead, as players agree at the end of a game, and the score without them.
#pragma once

#include "server/commands/gtp/goban.h"

typedef enum { STATUS_ALIVE, STATUS_DEAD, STATUS_SEKI, STATUS_COUNT } Status;

typedef struct {
    Status status;
    Side side;
    int first, count; // its part of `stones`
} JudgedGroup;

typedef struct {
    JudgedGroup groups[GO_MAX_AREA];
    int group_count;
    Cell stones[GO_MAX_AREA];
    double lead; // black's, by area and after komi, without the dead stones
} LifeAndDeath;

// By playouts, which are the same whenever the position is.
void life_judge(const Goban *goban, LifeAndDeath *life);

bool life_has_dead(const LifeAndDeath *life, Side side);
