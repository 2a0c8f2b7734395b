// What an Othello position and its moves are, as a player would put it.
#pragma once

#include "engine/games/othello/board.h"

extern const GameTerm OTHELLO_COUNTERS[];

// As Game's `describe` and `explain`.
void othello_describe(const Othello *othello, unsigned topics, Writer *writer);
void othello_explain(const Othello *othello, Move move, const AnalysisLine *line,
                     char sentence[GAME_SENTENCE_BYTES]);
