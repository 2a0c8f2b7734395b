// The search below the root: principal variation search, then captures.
#pragma once

#include "engine/search/alphabeta.h"
#include "engine/search/alphabeta/queue.h"
#include "engine/search/table.h"

enum { TREE_MAX_CAPTURE_PLIES = 8 };

typedef struct {
    int length;
    Move moves[ANALYSIS_MAX_PV];
} MoveLine;

typedef struct {
    int alpha, beta;
} Window;

typedef struct {
    Move killer; // the latest quiet move that refuted a sibling
    bool passed; // a pass led here
    MoveLine pv;
    MoveQueue queue;
} TreeFrame;

typedef struct {
    const AlphaBetaGame *hooks;
    Position *position;
    Table table;
    Meter meter;
    uint64_t seed;
    int noise;         // evaluations are off by up to this much, repeatably
    int capture_plies; // how far captures are followed beyond the horizon
    // Takes no short cut. A stored score may rest on a repetition or a counter that the present
    // path does not share, so the table then gives only moves.
    bool proving;
    int ply;
    History histories[2];
    TreeFrame frames[SEARCH_MAX_PLIES + 1];
} Tree;

// Forgets all but the fields above `proving`, which the caller sets.
void tree_start(Tree *tree);

// What a move is worth to `mover`, who makes it, or a bound on that which is not inside the window.
// `depth` plies follow it, and the next frame gets their line. MOVE_NONE is a pass. Worthless once
// the meter has stopped.
int tree_try(Tree *tree, Side mover, Move move, Window window, int depth);

// Sets `line` to `move` followed by `rest`.
void move_line_set(MoveLine *line, Move move, const MoveLine *rest);

// In a game with an Endgame, a result's score is its margin, put beyond every evaluation.
static inline int score_of_margin(int margin) {
    return margin + (margin > 0 ? SCORE_DECIDED : margin < 0 ? -SCORE_DECIDED : 0);
}

// The greatest margin that scores no more than this.
static inline int margin_of_score(int score) {
    if (score_is_decided(score))
        return score > 0 ? score - SCORE_DECIDED : score + SCORE_DECIDED;
    return score < 0 ? -1 : 0;
}

static inline Window window_flipped(Window window) {
    return (Window){-window.beta, -window.alpha};
}
