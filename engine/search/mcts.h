// Monte Carlo tree search with RAVE, for a game without chance that is won by a margin and whose
// moves are small numbers. It knows the game only through the hooks below.
#pragma once

#include "engine/base/random.h"
#include "engine/search/search.h"

enum {
    MCTS_MOVE_LIMIT = 1024, // every move is below this
    MCTS_MAX_PLAYOUT = 2048,
    MCTS_GAME_BYTES = 1 << 20, // for the game's `state`
};

// A move, and what is believed of it in advance: as if it had won `wins` of `games` in an even
// position.
typedef struct {
    Move move;
    float wins, games;
} MctsChoice;

// The moves of a playout, and who made them.
typedef struct {
    int count;
    struct {
        uint16_t move, side;
    } plies[MCTS_MAX_PLAYOUT];
} MctsTrace;

typedef struct {
    int nodes_per_playout; // so that a node takes about as long on any board
    double margin;         // one that is well worth having
} MctsScale;

// Each hook takes `state`, in which the game keeps the position that the search has reached.
typedef struct {
    MctsScale (*start)(void *state, Position *position);
    // Optional: on the main thread and at the root, whenever the lines are reported.
    void (*report)(void *state, const Game *game);
    void (*restart)(void *state);     // goes back to the root
    Side (*mover)(const void *state); // SIDE_NONE once the game is over
    // At least one move. At the root it lists every legal one; elsewhere it may leave some out.
    int (*list_moves)(void *state, bool is_root, MctsChoice *choices);
    void (*play)(void *state, Move move);
    // Finishes the game, if it is not over, and returns the first mover's margin. Some playouts,
    // the first among them, start at the root: they survey it.
    double (*play_out)(void *state, Random *random, MctsTrace *trace);
    // For choices that winning does not settle: a share of a win to add to each of the root's
    // moves. Called at the root after each depth. Weaker levels add noise only to the moves left at
    // 0.
    void (*favour)(void *state, const Move *moves, int count, float *favours);
    Move pass;        // gets no credit for being played later; MOVE_NONE if there is none
    int margin_score; // the `score` of one point of margin
} MctsGame;

// Depth d is 16 * 2^d playouts of the main thread. Each thread has a tree of its own, and they pool
// the results of the root's moves (root parallelisation).
extern const Algorithm MCTS;
