// What a search is asked and what it or a solver answers, in any game.
#pragma once

#include "engine/base/budget.h"
#include "engine/base/move.h"
#include "engine/base/workspace.h"

enum {
    ANALYSIS_MAX_LINES = 32,
    ANALYSIS_MAX_PV = 64,
    ANALYSIS_MAX_DEPTH = 99,
    ANALYSIS_MAX_THROWS = 32,
    LEVEL_WEAKEST = 1,
    LEVEL_FULL = 10,
};

typedef struct {
    Side side; // SIDE_NONE when the search sees no forced win
    int plies; // an upper bound that includes the winning move
    bool proved;
} ForcedWin;

// `score` and `win_rate` are the first mover's, whoever is to move.
typedef struct {
    int score;
    double win_rate;
    ForcedWin forced_win;
    // Only from a tree search: how often it tried the move, and the chance that it gave the move,
    // or each of its mirror images, beforehand.
    uint64_t visits;
    double prior;
    int pv_length; // at least 1: pv[0] is the line's move
    Move pv[ANALYSIS_MAX_PV];
} AnalysisLine;

typedef enum { ADVICE_NONE, ADVICE_PLAY, ADVICE_RESIGN, ADVICE_OFFER_DRAW } Advice;

typedef struct ThrowAnalysis ThrowAnalysis;

typedef struct {
    int line_count; // at least 1; the mover's best comes first
    AnalysisLine lines[ANALYSIS_MAX_LINES];
    // Where the game rates draws: how much of the greatest chance of a draw that the first line's
    // win rate allows is real.
    double draw_share;
    Advice advice; // for the mover
    int depth;
    uint64_t nodes;
    int threads; // how many took part
    StopReason stopped_by;
    // Only where chance acts first: the answer to each throw, which lasts until the workspace is
    // next used. The one line above is then their weighted mean, and its move is MOVE_NONE.
    ThrowAnalysis *throws;
    int throw_count;
} Analysis;

struct ThrowAnalysis {
    Move move;
    double probability;
    Analysis analysis; // its lines only
};

typedef struct {
    Budget budget;
    int multipv; // 1 to ANALYSIS_MAX_LINES
    // In a tree search, the further lines get no work of their own: they are the moves that a
    // search for one line visits, so there may be fewer.
    bool only_visited;
    const Move *only_moves; // legal and distinct; none means every move, as before a throw
    int only_move_count;
    bool balance; // the best lines are those nearest to an even game
    bool wants_advice;
    // Optional, in a game that plans turns: for each of `only_moves`, the one turn to be scored.
    const AnalysisLine *plans;
    int level;          // below LEVEL_FULL the search lowers the budget to that level's own
    bool skips_figures; // below LEVEL_FULL: only the move is wanted, so its scores stay noisy
    uint32_t seed;
    bool keep_table;    // for whole games: faster, but the answer then depends on earlier searches
    const void *tuning; // optional: other values for the constants of a search that has them
    int threads;        // a ceiling; above 1 it takes a `team`
    const Team *team;
    // Optional: called after each depth, on the thread that began the search.
    void (*progress)(void *observer, const Analysis *so_far);
    // Optional: a tree search, whose depths are long, asks this often whether to call it now.
    bool (*awaits_progress)(void *observer);
    void *observer;
} AnalysisRequest;

// What a solver answers: unlike an analysis, never an opinion.
enum { PROOF_MAX_LINE = 484 };

typedef enum {
    PROOF_WIN,     // the side to move wins against every defence
    PROOF_NONE,    // this method has no win
    PROOF_UNKNOWN, // out of budget
} ProofResult;

typedef struct {
    ProofResult result;
    int plies;       // of a win: no defence lasts longer, the winning move included
    int line_length; // of a win: one line of play that ends with the winning move
    Move line[PROOF_MAX_LINE];
    uint64_t nodes;
    StopReason stopped_by;
} Proof;

// A solver's answers for each of several legal moves. The caller fills in the first group.
typedef struct {
    const Move *moves; // at least one
    int move_count;
    bool is_restricted; // they were chosen, and need not be all the legal ones
    bool defend;        // the wins are the opponent's, after each move; else they start with it
    bool all;           // without `defend`: go on after the first winning move

    // The best win among the moves or, with `defend`, the opponent's after a pass. Its `nodes` and
    // `stopped_by` are the whole study's.
    Proof proof;
    Proof *by_move; // the caller's, with room for `move_count`
} Study;

// The chance of a draw, in a game that rates draws.
double analysis_draw_rate(double win_rate, double draw_share);

static inline double line_win_rate_for(const AnalysisLine *line, Side side) {
    return side == SIDE_FIRST ? line->win_rate : 1 - line->win_rate;
}

// The line that plays `move` and goes on as `rest`.
AnalysisLine line_after_move(Move move, const AnalysisLine *rest);

// The rest is for the searches themselves.

// How many lines a choice among that many moves gets.
int analysis_count_lines(const AnalysisRequest *request, int move_count);

void analysis_set_pv(AnalysisLine *line, const Move *moves, int count);

// Fills all but the pv from the mover's score, of which `scale` is one logit of the win rate.
// `proved` counts only for a win or a loss.
void analysis_score_line(AnalysisLine *line, Side mover, int score, double scale, bool proved);

// Where chance has a part: gives a line its score, from its win rate and any forced win.
void analysis_score_by_win_rate(AnalysisLine *line);

// The worth of a position before its throw. A win is forced there if it is after every one.
AnalysisLine analysis_mean_line(const ThrowAnalysis *throws, int count);
