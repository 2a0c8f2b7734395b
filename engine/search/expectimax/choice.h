// A side's choice at the root: the only one, or that after one of the throws.
#pragma once

#include "engine/search/expectimax/odds.h"

typedef struct {
    double value;
    OddsLine line; // begins with the move
} ChoiceMove;

typedef struct {
    Side side;
    int count;
    int lines; // the first moves, which have true values, the best first
    ChoiceMove moves[EXPECTIMAX_MAX_MOVES];
} Choice;

// Lists the legal moves that the request allows.
void choice_start(Choice *choice, const OddsTree *tree, const AnalysisRequest *request);

// Searches every move, and writes the lines unless the meter stopped it before they had values.
void choice_deepen(Choice *choice, OddsTree *tree, int depth, Analysis *analysis);

// Gives a line its score, from its win rate and any forced win.
void choice_score(AnalysisLine *line);
