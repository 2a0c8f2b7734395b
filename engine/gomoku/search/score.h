// The scale of gomoku's scores.
#pragma once

#include "engine/search/score.h"

enum {
    // The score that is one logit of the win rate, as `train --calibrate` fits it to games.
    WIN_RATE_SCALE = 320,
};
