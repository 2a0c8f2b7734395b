// The solver's last three squares, where trying each is cheaper than listing the moves. Like the
// rest of the solver, each function tells whether the margin beats `alpha`, and returns a bound on
// it.
#pragma once

#include "engine/games/othello/discs.h"

enum { NO_MARGIN = -OTHELLO_SQUARES - 1 };

// The quarters of the board with an odd number of empty squares. Whoever plays there first tends to
// play there last.
static inline Bits bits_odd_quarters(Bits empty) {
    empty ^= empty >> 1;
    empty ^= empty >> 2;
    empty ^= empty >> 8;
    empty ^= empty >> 16;
    return (empty & UINT64_C(0x0000001100000011)) * 0x0f0f0f0f;
}

static inline int margin_max(int one, int other) {
    return one > other ? one : other;
}

static inline int solve_one(Discs discs, int alpha, int square) {
    int margin = 2 * bits_count(discs.own) - OTHELLO_SQUARES + 2; // if the square is the mover's
    Bits flips = discs_flips(discs, square);
    if (flips)
        return margin + 2 * bits_count(flips);
    int unplayed = margin > 0 ? margin : margin - 2;
    if (unplayed <= alpha)
        return unplayed;
    flips = discs_flips(discs_passed(discs), square);
    return flips ? margin - 2 - 2 * bits_count(flips) : unplayed;
}

// These give NO_MARGIN if the mover must pass.

static inline int try_two(Discs discs, int alpha, int first, int second) {
    int best = NO_MARGIN;
    Bits flips = discs_flips(discs, first);
    if (flips)
        best = -solve_one(discs_played(discs, first, flips), -alpha - 1, second);
    if (best > alpha || !(flips = discs_flips(discs, second)))
        return best;
    return margin_max(best, -solve_one(discs_played(discs, second, flips), -alpha - 1, first));
}

static inline int solve_two(Discs discs, int alpha, int first, int second) {
    int best = try_two(discs, alpha, first, second);
    if (best != NO_MARGIN)
        return best;
    best = try_two(discs_passed(discs), -alpha - 1, first, second);
    return best != NO_MARGIN ? -best : discs_margin(discs);
}

static inline int try_third(Discs discs, int alpha, int square, int first, int second) {
    Bits flips = discs_flips(discs, square);
    return flips ? -solve_two(discs_played(discs, square, flips), -alpha - 1, first, second)
                 : NO_MARGIN;
}

static inline int try_three(Discs discs, int alpha, int first, int second, int third) {
    int best = try_third(discs, alpha, first, second, third);
    if (best <= alpha)
        best = margin_max(best, try_third(discs, alpha, second, first, third));
    if (best <= alpha)
        best = margin_max(best, try_third(discs, alpha, third, first, second));
    return best;
}

static inline int solve_three(Discs discs, int alpha) {
    Bits empty = discs_empty(discs);
    int first = bits_first(empty & bits_odd_quarters(empty));
    empty ^= bits_of(first);
    int second = bits_first(empty), third = bits_first(empty & (empty - 1));
    int best = try_three(discs, alpha, first, second, third);
    if (best != NO_MARGIN)
        return best;
    best = try_three(discs_passed(discs), -alpha - 1, first, second, third);
    return best != NO_MARGIN ? -best : discs_margin(discs);
}
