// The exact endgame solver, for kernels.c and kernels_avx2.c to compile. Every search has a null
// window: it tells whether the margin beats `alpha`, and returns a bound on it. A position with
// four empty squares or fewer is not counted as a node.
#pragma once

#include "engine/games/othello/solver_order.h"
#include "engine/games/othello/solver_table.h"

enum { TABLE_EMPTIES = 8, CHILD_PROBE_EMPTIES = 10, UNSTABLE_ALLOWANCE = 8 };

typedef struct {
    SolvedTable table;
    Meter *meter;
} EndSolver;

// A position where the side to move has a move.
typedef struct {
    Discs discs;
    Bits moves;
    int empties;
} EndNode;

static int solve_any(const EndSolver *solver, EndNode node, int alpha);

// The most that the mover can get, given the other side's stable discs. They are counted only if
// there is a fair chance that this comes to no more than `alpha`.
static inline int ceiling_of(Discs discs, int alpha, int empties) {
    if (alpha < OTHELLO_SQUARES - 2 * bits_count(discs.other) + UNSTABLE_ALLOWANCE ||
        alpha < 2 * empties - 4)
        return OTHELLO_SQUARES;
    return OTHELLO_SQUARES - 2 * bits_count(bits_stable(discs.other, discs_empty(discs)));
}

// Near the end, parity and corners order the moves well enough.
static inline int solve_near_end(const EndSolver *solver, EndNode node, int alpha) {
    Bits odd = bits_odd_quarters(discs_empty(node.discs));
    int best = NO_MARGIN;
    while (node.moves && best <= alpha) {
        Bits first = node.moves & odd ? node.moves & odd : node.moves;
        int square = bits_first(first & BITS_CORNERS ? first & BITS_CORNERS : first);
        node.moves ^= bits_of(square);
        Discs after = discs_played(node.discs, square, discs_flips(node.discs, square));
        int reply = node.empties == 4
                        ? solve_three(after, -alpha - 1)
                        : solve_any(solver, (EndNode){after, discs_moves(after), node.empties - 1},
                                    -alpha - 1);
        best = margin_max(best, -reply);
    }
    return best;
}

static inline int solve_option(const EndSolver *solver, const Option *option, int empties,
                               int alpha) {
    return -solve_any(solver, (EndNode){option->after, option->replies, empties - 1}, -alpha - 1);
}

// An option that the table already knows to beat `alpha` goes first.
static inline bool promote_known(const EndSolver *solver, Option *options, int count, int alpha) {
    for (Option *option = options; option < options + count; option++) {
        Solved *known = solved_find(solved_bucket(&solver->table, option->after), option->after);
        if (known && -known->highest > alpha) {
            option->priority = BEYOND_SCORES;
            return true;
        }
    }
    return false;
}

// `move` brings the move to try first, or OTHELLO_PASS, and takes away one that beats `alpha`.
static inline int solve_in_order(const EndSolver *solver, EndNode node, int alpha, int *move) {
    int best = NO_MARGIN;
    if (*move != OTHELLO_PASS) {
        Option option = option_of(node.discs, *move);
        best = solve_option(solver, &option, node.empties, alpha);
        if (best > alpha)
            return best;
        node.moves ^= bits_of(*move);
    }
    Option options[OTHELLO_SQUARES];
    int count = 0;
    for (; node.moves; node.moves &= node.moves - 1, count++) {
        options[count] = option_of(node.discs, bits_first(node.moves));
        if (node.empties > TABLE_EMPTIES)
            __builtin_prefetch(solved_bucket(&solver->table, options[count].after));
    }
    bool known =
        node.empties >= CHILD_PROBE_EMPTIES && promote_known(solver, options, count, alpha);
    if (!known && count > 1 && node.empties >= LOOK_AHEAD_EMPTIES)
        options_look_ahead(options, count, alpha, node.empties, solver->meter);
    for (int i = 0; i < count && best <= alpha && !solver->meter->stopped_by; i++) {
        options_select(options + i, count - i);
        best = margin_max(best, solve_option(solver, &options[i], node.empties, alpha));
        *move = options[i].square;
    }
    return best;
}

// If the margin beats `alpha`, `move` gets a move that does so.
static int solve_with_table(const EndSolver *solver, EndNode node, int alpha, int *move) {
    SolvedBucket *bucket = solved_bucket(&solver->table, node.discs);
    Solved *known = solved_find(bucket, node.discs);
    *move = known ? known->move : OTHELLO_PASS;
    if (known && known->highest <= alpha)
        return known->highest;
    if (known && known->lowest > alpha && *move != OTHELLO_PASS)
        return known->lowest;
    int best = solve_in_order(solver, node, alpha, move);
    if (solver->meter->stopped_by)
        return best;
    known = solved_claim(bucket, node.discs, node.empties);
    if (best > alpha) {
        known->lowest = (int8_t)best;
        known->move = (int8_t)*move;
    } else {
        known->highest = (int8_t)best;
    }
    return best;
}

// Here the side to move may have no move.
static int solve_any(const EndSolver *solver, EndNode node, int alpha) {
    if (!node.moves) {
        Discs passed = discs_passed(node.discs);
        Bits moves = discs_moves(passed);
        return moves ? -solve_any(solver, (EndNode){passed, moves, node.empties}, -alpha - 1)
                     : discs_margin(node.discs);
    }
    if (node.empties > 4)
        meter_count(solver->meter);
    int ceiling = ceiling_of(node.discs, alpha, node.empties), move;
    if (ceiling <= alpha)
        return ceiling;
    return node.empties < TABLE_EMPTIES ? solve_near_end(solver, node, alpha)
                                        : solve_with_table(solver, node, alpha, &move);
}

// Closes in on the margin from a guess, one null window at a time. Margins are even.
static int solve(Discs discs, int alpha, int beta, const SolverMeans *means, int *best) {
    const EndSolver solver = {{means->memory, means->bytes / sizeof(SolvedBucket)}, means->meter};
    const EndNode node = {discs, discs_moves(discs), bits_count(discs_empty(discs))};
    int lowest = NO_MARGIN - 1, highest = OTHELLO_SQUARES, guess = 0;
    if (beta - alpha > 2)
        guess = look_ahead(discs, -BEYOND_SCORES, BEYOND_SCORES, node.empties / 3, means->meter) /
                DISC_SCORE;
    *best = OTHELLO_PASS;
    while (lowest < highest && lowest < beta && highest > alpha && !means->meter->stopped_by) {
        int bar = margin_max(guess - 1, margin_max(lowest, alpha));
        bar = -margin_max(-bar, 1 - (highest < beta ? highest : beta));
        int move = OTHELLO_PASS;
        guess = node.moves ? solve_with_table(&solver, node, bar, &move)
                           : solve_any(&solver, node, bar);
        if (guess > bar) {
            lowest = guess;
            *best = move;
        } else {
            highest = guess;
        }
    }
    return highest <= alpha ? highest : lowest;
}
