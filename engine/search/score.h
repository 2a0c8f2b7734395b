// Scores inside a search, for the side to move.
#pragma once

#include <stdbool.h>

enum {
    SEARCH_MAX_PLIES = 120,
    SCORE_WIN = 30000, // less the plies from the root to the end of the game
    SCORE_DECIDED = SCORE_WIN - 1000,
    SCORE_INFINITE = SCORE_WIN + 1,
};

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

static inline int score_min(int one, int other) {
    return one < other ? one : other;
}

static inline int score_max(int one, int other) {
    return one > other ? one : other;
}
