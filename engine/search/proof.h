// What a solver answers: unlike an analysis, never an opinion.
#pragma once

#include "engine/search/budget.h"
#include "engine/search/move.h"

enum { PROOF_MAX_LINE = 484 };

typedef enum {
    PROOF_WIN,     // the side to move wins against every defence
    PROOF_NONE,    // this method has no win
    PROOF_UNKNOWN, // out of budget
} ProofResult;

typedef struct {
    ProofResult result;
    int plies;       // of a win: no defence lasts longer, the winning move included
    int line_length; // of a win: one line of play that ends with the winning move
    Move line[PROOF_MAX_LINE];
    uint64_t nodes;
    StopReason stopped_by;
} Proof;
