// One thread's state while it searches.
#pragma once

#include "engine/games/gomoku/search/correction.h"
#include "engine/games/gomoku/search/picker.h"
#include "engine/games/gomoku/search/tuning.h"
#include "engine/search/search.h"
#include "engine/search/tt.h"

typedef struct {
    Pv pv;
    Picker picker;
} Frame;

typedef struct {
    Board board;
    Evaluator evaluator;
    TranspositionTable table;
    Tuning tuning;
    Meter *meter;
    uint64_t seed;
    int noise; // evaluations are off by up to this much, repeatably
    Side mover;
    int ply;
    int16_t history[2][SQUARE_LIMIT];          // how often a move has been the best lately
    int16_t biases[2][SQUARE_LIMIT];           // what both sides' add to its policy
    uint16_t countermoves[2][SQUARE_LIMIT][2]; // the last two replies that refuted a move
    uint16_t follow_ups[2][SQUARE_LIMIT];      // what was last best after a side's own move
    Corrections corrections;
    Frame frames[SEARCH_MAX_PLIES + 1];
} Searcher;

void searcher_start(Searcher *searcher, Search *search, const Board *board);

// The network's score and spread, packed for the table: half the score, and four bits.
typedef int16_t Evaluation;

enum { SPREAD_LEVELS = 16, SPREAD_STEPS = 4, SPREAD_OF_ONE = 11, SPREAD_USUAL = 8 };

Evaluation searcher_evaluate(Searcher *searcher);

static inline int evaluation_score(Evaluation evaluation) {
    return (evaluation & -SPREAD_LEVELS) / (SPREAD_LEVELS / 2);
}

// Its logarithm over that of a usual position, with POLICY_ONE a nat.
static inline int evaluation_spread(Evaluation evaluation) {
    return ((evaluation & (SPREAD_LEVELS - 1)) - SPREAD_USUAL) * (POLICY_ONE / SPREAD_STEPS);
}

// Starts the current frame's picker on these squares, in the order of the network's policy as these
// correct it: the history heuristic (+1 ± 29 Elo), the countermove (+36 ± 28 Elo), and the one
// before it with the follow-up move (+8 ± 5 Elo). A square that is good for the opponent is good
// to take, so its history counts too (+11 ± 8 Elo), and its follow-up move (+7 ± 6 Elo).
Picker *searcher_order(Searcher *searcher, const SquareSet *candidates);

// Records that `best` refuted the last move, after the moves in `tried` had failed to.
void searcher_reward(Searcher *searcher, Square best, const Square *tried, int count, float depth);

// Records that the mover's fours in this line win (+6 ± 6 Elo).
void searcher_reward_fours(Searcher *searcher, const Pv *line);

static inline uint64_t searcher_key_of(uint64_t board_hash, Side mover) {
    return mover == SIDE_FIRST ? board_hash : ~board_hash;
}

static inline uint64_t searcher_key(const Searcher *searcher) {
    return searcher_key_of(board_state(&searcher->board)->hash, searcher->mover);
}

static inline void searcher_play(Searcher *searcher, Square move) {
    Side mover = searcher->mover;
    uint64_t hash = board_state(&searcher->board)->hash ^ board_stone_hash(mover, move);
    searcher->mover = side_other(mover);
    searcher->ply++;
    __builtin_prefetch(tt_bucket(&searcher->table, searcher_key_of(hash, searcher->mover)));
    board_play(&searcher->board, mover, move);
}

static inline void searcher_undo(Searcher *searcher) {
    searcher->mover = side_other(searcher->mover);
    searcher->ply--;
    board_undo(&searcher->board);
    evaluator_rewind(&searcher->evaluator, &searcher->board);
}

// One ply on, or with -1 back.
static inline void searcher_pass(Searcher *searcher, int plies) {
    searcher->mover = side_other(searcher->mover);
    searcher->ply += plies;
}
