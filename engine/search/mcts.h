// Monte Carlo tree search guided by a policy (PUCT), for a game without chance in which the sides
// alternate, that is won by a margin, and whose moves are small numbers. It knows the game only
// through the hooks below.
#pragma once

#include "engine/base/random.h"
#include "engine/search/search.h"

enum {
    MCTS_MOVE_LIMIT = 1024,    // every move is below this
    MCTS_GAME_BYTES = 1 << 20, // for the game's `state`
    MCTS_SURVEY_VISITS = 8,    // what the survey of the root counts as
};

typedef struct {
    Move move;
    float prior; // the chance that it is the best
    // Only at the root, for choices that winning does not settle: a share of a win to add. Weaker
    // levels add noise only to the moves left at 0.
    float favour;
} MctsChoice;

// Of one position. The figures are the first mover's.
typedef struct {
    float win_rate, margin;
    int count; // 0 once the game is over
    MctsChoice choices[MCTS_MOVE_LIMIT];
} MctsEvaluation;

typedef struct {
    int nodes_per_visit; // so that a node takes about as long on any board
    float margin;        // one that is well worth having
    bool is_decided;     // only the margin is still at stake
} MctsScale;

// Each hook takes `state`, in which each thread keeps the position that it has reached.
typedef struct {
    void (*start)(void *state, Position *position);
    // Once, on the main thread: a careful evaluation of the root, with every legal move.
    MctsScale (*survey)(void *state, MctsEvaluation *evaluation);
    void (*restart)(void *state); // goes back to the root
    void (*play)(void *state, Move move);
    // It may leave moves out, but not all of them.
    void (*evaluate)(void *state, Random *random, MctsEvaluation *evaluation);
    // Optional: on the main thread and at the root, whenever the lines are reported.
    void (*report)(void *state, const Game *game);
    int margin_score; // the `score` of one point of margin
} MctsGame;

// Depth d is 16 * 2^d visits, of all threads together. They share one tree.
extern const Algorithm MCTS;
