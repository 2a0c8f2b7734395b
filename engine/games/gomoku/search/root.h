// Gomoku's root moves: their first order, and one depth of search over them.
#pragma once

#include "engine/games/gomoku/referee.h"
#include "engine/games/gomoku/search/searcher.h"

typedef struct {
    Root *root;
    Searcher searcher;
    bool prunes; // not where any move may be the answer, or the request names a few
    bool pinned; // the first move stays first, whatever its score
    bool threatened;
    bool pass_draws;
    int playable;                     // how many moves do not lose at once to a threat on the board
    float surprise[GOMOKU_MAX_MOVES]; // by RootMove.id, as in Pick
    bool was_line[GOMOKU_MAX_MOVES];  // likewise
    // Optional: may prove a move that is about to become a line for the first time.
    void (*check)(void *checker, RootMove *move);
    void *checker;
} GomokuRoot;

// Puts the moves in the order of the network's policy.
void gomoku_root_start(GomokuRoot *top, Search *search);

// Moves `move` to the front; NULL if it is not one of the root's.
RootMove *gomoku_root_promote(GomokuRoot *top, Square move);

// Searches every line to this depth. If the search is stopped, the lines hold the best known.
void gomoku_root_search(GomokuRoot *top, int depth);
