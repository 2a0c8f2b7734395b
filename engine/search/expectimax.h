// An iterative-deepening expectimax search with a hash table and Star1 pruning, for any game with
// chance. It knows the game through `turn`, `legal_moves`, `chance_weight`, `play` and `undo`, and
// through the hooks below. Depth and nodes count the sides' moves, and not the throws.
#pragma once

#include "engine/game.h"

enum {
    EXPECTIMAX_MAX_MOVES = 32,     // the most that a game's `max_legal_moves` may be
    EXPECTIMAX_LOGIT_SCORE = 1000, // the score that is one logit of the win rate
};

// The hooks are called just after a side's move, in a game that is not over. A position must be
// able to undo ANALYSIS_MAX_DEPTH moves and their throws.
typedef struct {
    const Game *game;
    double (*evaluate)(const Position *position); // the chance that the first mover wins
    bool (*is_exact)(const Position *position);   // whether that is the truth, and not a guess
    uint64_t (*hash)(const Position *position);   // well mixed in all 64 bits
} ExpectimaxGame;

// Serves as a game's `analyse`, before a throw or after it. It uses one thread, and never keeps the
// table.
void expectimax_analyse(const ExpectimaxGame *hooks, Position *position,
                        const AnalysisRequest *request, Workspace *workspace, Analysis *analysis);

// The worth of a position before its throw. A win is forced there if it is after every one.
AnalysisLine expectimax_mean_line(const ThrowAnalysis *throws, int count);
