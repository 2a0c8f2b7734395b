// Scores inside a search, for the side to move.
#pragma once

#include <math.h>
#include <stdbool.h>

enum {
    SEARCH_MAX_PLIES = 120,
    SCORE_WIN = 30000, // less the plies from the root to the end of the game
    SCORE_DECIDED = SCORE_WIN - 1000,
    SCORE_INFINITE = SCORE_WIN + 1,
};

// A score that is not strictly between these is only a bound.
typedef struct {
    int alpha, beta;
} Window;

static const Window WINDOW_FULL = {-SCORE_INFINITE, SCORE_INFINITE};

static inline Window window_flipped(Window window) {
    return (Window){-window.beta, -window.alpha};
}

static inline int score_win_in(int plies) {
    return SCORE_WIN - plies;
}

static inline int score_loss_in(int plies) {
    return plies - SCORE_WIN;
}

static inline bool score_is_win(int score) {
    return score > SCORE_DECIDED;
}

static inline bool score_is_loss(int score) {
    return score < -SCORE_DECIDED;
}

static inline bool score_is_decided(int score) {
    return score_is_win(score) || score_is_loss(score);
}

// The same score, counted from a position that many plies further on. The transposition table
// counts a win or a loss from its own position.
static inline int score_shifted(int score, int plies) {
    return score_is_win(score) ? score + plies : score_is_loss(score) ? score - plies : score;
}

// Of a probability, kept within `limit` either way.
static inline double score_logit(double probability, double limit) {
    return fmax(-limit, fmin(log(probability) - log1p(-probability), limit));
}

static inline int score_min(int one, int other) {
    return one < other ? one : other;
}

static inline int score_max(int one, int other) {
    return one > other ? one : other;
}

static inline int score_clamp(int score, int least, int most) {
    return score_min(score_max(score, least), most);
}
