// The sentence that explains a move of Ordo, or the end of a game.
#pragma once

#include "engine/game.h"

void ordo_explain(Position *position, Move move, const AnalysisLine *line,
                  char sentence[GAME_SENTENCE_BYTES]);
