// What a move does, or how a game of Go ended, in a sentence.
#pragma once

#include "engine/games/go/board.h"

enum { GO_POINT_SCORE = 100 }; // the `score` of one point of lead

void go_explain(Go *go, Move move, const AnalysisLine *line, char sentence[GAME_SENTENCE_BYTES]);
