// What the two walks through a Go file share: one for the game's facts, one for its stones.
#pragma once

#include "engine/games/go/board.h"
#include "engine/records/sgf_tree.h"

typedef struct {
    const GameFile *file;
    GameRecord *record;
    Assumptions *assumed;
    Fault *fault;
    int handicap;
} GoSgfReader;

// Reads SZ, KM, RU, HA and GM wherever they stand, and leaves `tree` at its end.
bool go_sgf_read_facts(GoSgfReader *reader, SgfTree *tree);
