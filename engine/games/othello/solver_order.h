// The order in which the solver tries moves. The best move is not always the cheapest refutation:
// one that leaves few replies has the smaller tree.
#pragma once

#include "engine/games/othello/evaluation.h"
#include "engine/games/othello/last_squares.h"
#include "engine/search/meter.h"

enum { BEYOND_SCORES = (OTHELLO_SQUARES + 1) * DISC_SCORE };

typedef struct {
    Discs after;
    Bits replies;
    int square;
    int priority;
} Option;

// Each reply counts against a move, and a reply in a corner twice.
static inline int count_replies(Bits replies) {
    return bits_count(replies) + bits_count(replies & BITS_CORNERS);
}

static inline int quick_priority(const Option *option) {
    Bits empty = discs_empty(option->after), square = bits_of(option->square);
    Bits risky = bits_spread(empty & BITS_CORNERS);
    return -16 * count_replies(option->replies) -
           2 * bits_count(bits_spread(option->after.other) & empty) +
           (square & BITS_CORNERS ? 16 : 0) - (square & risky ? 8 : 0) +
           (square & bits_odd_quarters(empty) ? 0 : 6);
}

static inline Option option_of(Discs discs, int square) {
    Option option = {discs_played(discs, square, discs_flips(discs, square)), .square = square};
    option.replies = discs_moves(option.after);
    option.priority = quick_priority(&option);
    return option;
}

// Swaps the most promising of the options into the first place.
static inline void options_select(Option *options, int count) {
    int best = 0;
    for (int i = 1; i < count; i++)
        best = options[i].priority > options[best].priority ? i : best;
    Option chosen = options[best];
    options[best] = options[0];
    options[0] = chosen;
}

// A plain alpha-beta over the evaluation.
static inline int look_ahead(Discs discs, int alpha, int beta, int depth, Meter *meter) {
    meter_count(meter);
    if (depth == 0)
        return discs_evaluate(discs);
    Bits moves = discs_moves(discs);
    if (!moves)
        return discs_moves(discs_passed(discs))
                   ? -look_ahead(discs_passed(discs), -beta, -alpha, depth, meter)
                   : discs_margin(discs) * DISC_SCORE;
    Option options[OTHELLO_SQUARES];
    int count = 0, best = -BEYOND_SCORES;
    for (; moves; moves &= moves - 1)
        options[count++] = option_of(discs, bits_first(moves));
    for (int i = 0; i < count && best < beta && !meter->stopped_by; i++) {
        options_select(options + i, count - i);
        int bar = margin_max(alpha, best);
        best = margin_max(best, -look_ahead(options[i].after, -beta, -bar, depth - 1, meter));
    }
    return best;
}

static inline int promise(Discs discs, int square) {
    return 32 * (option_of(discs, square).priority - 32);
}

enum { LOOK_AHEAD_EMPTIES = 15, EMPTIES_PER_PLY = 2, PRIORITY_SCORE = 8, RELEVANT_DISCS = 12 };

// Far from the end a better order repays a search of its own. Beyond a few discs from `alpha`, all
// that matters is how quickly a move settles the question.
static inline void options_look_ahead(Option *options, int count, int alpha, int empties,
                                      Meter *meter) {
    int depth = 1 + (empties - LOOK_AHEAD_EMPTIES) / EMPTIES_PER_PLY;
    int low = (alpha - RELEVANT_DISCS) * DISC_SCORE, high = (alpha + RELEVANT_DISCS) * DISC_SCORE;
    for (Option *option = options; option < options + count; option++) {
        int score = -look_ahead(option->after, -high, -low, depth, meter);
        option->priority = option->priority * PRIORITY_SCORE + (score < high ? score : high);
    }
}
