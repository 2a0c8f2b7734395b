// Principal variation search with a transposition table, for any game without chance. It knows the
// game through `turn`, `legal_moves`, `play` and `undo`, and through the hooks below.
#pragma once

#include "engine/search/search.h"

enum {
    ALPHABETA_MAX_EVALUATION = 20000, // either way
    ALPHABETA_MAX_RANK = 100000,      // either way
    ALPHABETA_NO_THREAT = -1,
};

// For a game that is won by a margin, and whose end can be worked out exactly.
typedef struct {
    int max_margin;
    int margin_score;                        // the score of one point of margin
    int (*margin)(const Position *position); // the first mover's, in a game that is over
    // At most how many plies are left, and the depth of search that sees all of them.
    int (*plies_left)(const Position *position);
    int (*depth_left)(const Position *position);
    double (*expected_nodes)(const Position *position); // of `solve`
    // The margin of the side to move, or a bound on it that is not inside the window, in a game
    // that is not over. Worthless once `meter` has stopped. `memory` starts zeroed, and is kept
    // from one call to the next.
    int (*solve)(const Position *position, int alpha, int beta, Meter *meter, void *memory,
                 size_t bytes, Move *best);
} Endgame;

// No hook below is called in a game that is over, and each leaves the position as it was. A
// position must have room for SEARCH_MAX_PLIES more moves.
typedef struct AlphaBetaGame {
    // For the side to move. The weaker levels add noise of up to six times `win_rate_scale`.
    int (*evaluate)(Position *position);
    // Of the board, the side to move and any state of a turn under way; well mixed in all 64 bits.
    uint64_t (*hash)(const Position *position);
    // Optional: how promising each move looks. A rank above 0 marks a move that changes much (a
    // capture, a king's run): it is tried before the quiet ones, and never reduced or pruned.
    void (*rank_moves)(Position *position, const Move *moves, int count, int *ranks);
    // Optional: the moves that are still tried beyond the horizon, where the side to move may also
    // settle for `evaluate`. Captures, and wins in one move.
    int (*captures)(Position *position, Move *moves);
    // Optional: true, with a score for the side to move, if the position has stood before and so is
    // not worth searching again.
    bool (*repeats)(const Position *position, int *score);
    // Optional: where the waiting side threatens to win in one move, writes every move that might
    // stop it, and returns how many; else ALPHABETA_NO_THREAT. Such a reply uses up no depth.
    int (*evasions)(Position *position, Move *moves);
    // Optional: the null move, which hands the turn over until `undo`. It is for a game with many
    // moves, in which it seldom harms to have the turn, and makes the search much more selective.
    void (*pass)(Position *position);
    const Endgame *endgame; // optional
    int win_rate_scale;     // the score that is one logit of the win rate
    // Optional: the factor on that logit in this position, as `calibrate` fits it to games.
    double (*win_rate_slope)(const Position *position);
    // Optional: what is then added to the first mover's logit. It must be 0 where the game can be
    // drawn, as a draw scores 0.
    double (*win_rate_bias)(const Position *position);
    // Optional: the most that a move of rank 0 or less is likely to gain. Near the horizon such
    // moves are skipped when they are further than that from mattering.
    int quiet_gain;
    // Optional: the hooks that search this position, where they depend on its rule or size.
    const struct AlphaBetaGame *(*variant)(const Position *position);
} AlphaBetaGame;

extern const Algorithm ALPHABETA;
