// What a side could do, were its turn about to start.
#pragma once

#include "engine/contest/contest.h"

typedef struct {
    int moves, capturing_moves;
    CellSet targets; // the enemies that it could capture
} Survey;

Survey contest_survey(Contest *contest, Side side);
