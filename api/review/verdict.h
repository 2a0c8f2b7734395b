// Judges the moves of a reviewed game from their evaluations.
#pragma once

#include "engine/analysis.h"

#include <stddef.h>

// The errors come last, the gravest at the end.
typedef enum {
    VERDICT_UNREVIEWED,
    VERDICT_OPENING, // not judged
    VERDICT_BEST,
    VERDICT_GOOD,
    VERDICT_INACCURACY,
    VERDICT_MISTAKE,
    VERDICT_BLUNDER,
    VERDICT_MISSED_WIN,
    VERDICT_COUNT,
} Verdict;

// A line without its moves.
typedef struct {
    int score;
    double win_rate;
    ForcedWin forced_win;
} Evaluation;

static inline Evaluation evaluation_of_line(const AnalysisLine *line) {
    return (Evaluation){line->score, line->win_rate, line->forced_win};
}

// What a move is judged by.
typedef struct {
    Side side;
    int small_margin; // as the game's; 0 where only the result counts
    bool has_exact_margins;
} Stakes;

// Whether `side` would rather have `one` than `other`.
bool verdict_prefers(Stakes stakes, Evaluation one, Evaluation other);

// What it costs to get `played` in place of `best`, from 0 to 1: in win rate, or the margin's
// equivalent where that is more.
double verdict_cost(Stakes stakes, Evaluation best, Evaluation played);

// Whether `played` loses by force where `best` does not, in a game where only the result counts.
bool verdict_is_fatal(Stakes stakes, Evaluation best, Evaluation played);

// From `good` to `blunder`.
Verdict verdict_of_cost(Stakes stakes, Evaluation best, Evaluation played);

typedef struct {
    Side side;
    Verdict verdict;
    Evaluation best, played; // unless it is unreviewed
    double cost;
} Judgement;

// The mover's drop in win rate against the best move: 0 to 1, to four places.
double verdict_loss(const Judgement *move);

// The same in points of margin, each of which has that score.
double verdict_points_lost(const Judgement *move, int point_score);

// The mean of those over the judged moves of a side; NAN if it has none.
double verdict_mean_points_lost(const Judgement *moves, size_t count, Side side, int point_score);

const char *verdict_name(Verdict verdict);

// The number, from 1, of the costliest error that its side never made good; 0 if there is none.
size_t verdict_turning_point(const Judgement *moves, size_t count);

// From 0 to 100, by the formula that openapi.yaml states; NAN if none of its moves is judged.
double verdict_accuracy(const Judgement *moves, size_t count, Side side);
