// Swap2's first step: three stones after which neither colour is the better choice.
#pragma once

#include "server/commands/gomocup/brain.h"

enum { SWAP2_FIRST_STONES = 3, SWAP2_LAST_STONES = 5 };

// Puts them on the brain's empty board, within the budget of one move.
bool swap2_propose(Brain *brain, Fault *fault);
