// Plans the rest of a turn: each line is up to five moves and the action that closes them.
#pragma once

#include "engine/game.h"

// Kriegspiel's `analyse`. It uses one thread, and no hash table.
void planner_analyse(Position *position, const AnalysisRequest *request, Workspace *workspace,
                     Analysis *analysis);
