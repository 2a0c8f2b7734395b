// How a position of tafl is scored.
#pragma once

#include "engine/contest/study.h"

enum { TAFL_LOGIT_SCORE = 3 * TACTICS_PIECE };

void tafl_study(Contest *contest, Study *study);
