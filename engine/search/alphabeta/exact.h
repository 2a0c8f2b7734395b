// The last pass in a game with an Endgame: its solver gives each line's true margin.
#pragma once

#include "engine/search/alphabeta/candidates.h"

// As candidates_pass. `memory` is zeroed.
bool exact_pass(Candidates *candidates, void *memory, size_t bytes);
