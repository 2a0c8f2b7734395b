// What a search found, as /v1/analyze and its progress events give it.
#pragma once

#include "api/json_writer.h"
#include "engine/game.h"

// Writes score, win_rate, forced_win and lines, and in a game with chance by_throw. An analysis
// with no lines is that of a finished game. The position is left as it was.
void findings_write(Json *json, const Game *game, Position *position, const Analysis *analysis);
