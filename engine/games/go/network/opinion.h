// What the network makes of a position, on the real board and from black's side.
#pragma once

#include "engine/games/go/network/inputs.h"
#include "engine/grid/symmetry.h"

// The mean of several runs. It starts as all zeros.
typedef struct {
    int count;
    float win_rate, lead;
    float policy[GO_MAX_AREA], pass; // the mover's chances, row by row; illegal moves have some too
    GoOwnership ownership;
} GoOpinion;

// Runs the network on the board as `symmetry` turns it.
void go_opinion_add(GoOpinion *opinion, const FastBoard *board, GoRule rule, double known_lead,
                    Symmetry symmetry);
