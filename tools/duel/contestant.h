// A way of choosing moves, in any game.
#pragma once

#include "engine/game.h"
#include "engine/search/random.h"

typedef enum { STYLE_RANDOM, STYLE_GREEDY, STYLE_SEARCH } Style;

typedef struct {
    const char *name;
    Style style;
    uint64_t nodes;
    int level;
    double searches, total_nodes, total_depth; // so far
} Contestant;

// A game under way, and what its players borrow.
typedef struct {
    const Game *game;
    Position *position;
    Move *moves; // room for the legal ones
    Workspace *workspace;
    Random random;
} Arena;

// Reads random, greedy, default, nodes=N or level=N.
bool contestant_read(Contestant *contestant, const char *name, const Game *game);

Move contestant_choose(Contestant *contestant, Arena *arena);

Move arena_random_move(Arena *arena);
