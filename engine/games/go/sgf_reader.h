// What the two walks through a Go file share: one for the game's facts, one for its stones.
#pragma once

#include "engine/games/go/sgf.h"
#include "engine/records/sgf_tree.h"

typedef struct {
    const GameFile *file;
    GoSgfPart *part;
    GameRecord *record;
    Assumptions *assumed;
    Fault *fault;
    bool has_komi, is_from_fox;
} GoSgfReader;

// Reads the size, the terms and the result wherever they stand, and leaves `tree` at its end.
bool go_sgf_read_facts(GoSgfReader *reader, SgfTree *tree);
