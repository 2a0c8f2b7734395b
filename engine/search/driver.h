// What an analysis needs in every game, around that game's own search.
#pragma once

#include "engine/game.h"

enum { DRIVER_MAX_MOVES = 2048 }; // the most that a game's `max_legal_moves` may be

// As the game's `analyse`, with two differences. Mirror images of a move share one search. Below
// LEVEL_FULL the level chooses the moves, and a search at full strength gives their figures.
void search_analyse(const Game *game, Position *position, const AnalysisRequest *request,
                    Workspace *workspace, Analysis *analysis);
