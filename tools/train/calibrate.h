// Compares the search's scores with how the games ended.
#pragma once

#include "tools/train/corpus.h"

// Prints the WIN_RATE_SCALE that fits best, and the points really scored at each win rate under the
// scale that is built in. The games must have been played without exploring moves.
void calibrate(const Corpus *corpus);
