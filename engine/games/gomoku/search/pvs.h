// Principal variation search below the root.
#pragma once

#include "engine/games/gomoku/search/searcher.h"

// A position whose moves are being searched.
typedef struct {
    int alpha;
    int beta;
    float depth;
    bool expects_cut;
    bool on_pv;
    bool threatened;
    int evaluation;
    int searched; // how many moves so far
} Node;

// Whether this move, and so every later one, is too unlikely to search at the node's depth.
bool pvs_prunes(const Searcher *searcher, const Node *node, Pick pick);

// Searches a legal move, and returns its score for the mover. Where that lies inside the window,
// the next frame's pv holds the play that follows. Meaningless once the search has been stopped.
int pvs_move(Searcher *searcher, const Node *node, Pick pick);

// The same for a pass that does not end the game, which only the root may have.
int pvs_pass(Searcher *searcher, const Node *node);
