// What is believed of a move before any playout has tried it.
#pragma once

#include "engine/games/go/search/shapes.h"
#include "engine/search/mcts.h"

typedef struct {
    const FastBoard *board;
    const Shapes *shapes;
    uint8_t nearness[GRID_CELLS]; // to the last move, with each group as one point; 0 is far
    FastBoard trial;              // for reading ladders
} Priors;

void priors_start(Priors *priors, const FastBoard *board, const Shapes *shapes);

// Of a legal placement.
MctsChoice priors_judge(Priors *priors, Cell cell);
