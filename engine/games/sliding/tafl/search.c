#include "engine/games/sliding/tafl/tafl.h"

enum { KING_RUN_RANK = 500 };

// A repetition counts against the defenders, so it must not share the first occurrence's score.
static uint64_t hash(const Position *position) {
    return tactics_hash(position) ^ random_mix((uint64_t)sliding_in(position)->now.repeats << 56);
}

static void rank_moves(Position *position, const Move *moves, int count, int *ranks) {
    const SlidingBoard *board = sliding_in(position);
    const Grid *grid = &board->grid;
    tactics_rank_moves(position, moves, count, ranks);
    for (int i = 0; i < count; i++) {
        Cell to = move_to(moves[i]);
        if (move_from(moves[i]) == grid->king && grid_is_edge(grid, to))
            ranks[i] = tafl_is_escape(board, to) ? ALPHABETA_MAX_RANK : ranks[i] + KING_RUN_RANK;
    }
}

static int captures(Position *position, Move *moves) {
    const SlidingBoard *board = sliding_in(position);
    if (board->now.side == SIDE_SECOND && tafl_escapes(board, moves) > 0)
        return 1;
    return tactics_captures(position, moves);
}

// Only a block closes a route, unless the attackers end the game first: by taking the king, or by
// repetition.
static int evasions(Position *position, Move *moves) {
    const SlidingBoard *board = sliding_in(position);
    const Grid *grid = &board->grid;
    Move routes[ADJACENT_BY_SIDE];
    if (board->now.side != SIDE_FIRST || !tafl_escapes(board, routes) ||
        sliding_may_end_by_repetition(board))
        return ALPHABETA_NO_THREAT;
    Cell goal = move_to(routes[0]);
    int way = (goal - grid->king) / cell_distance(grid->king, goal), count = 0;
    for (Cell cell = goal; cell != grid->king; cell -= way)
        count += slide_moves_to(grid, SIDE_FIRST, cell, SLIDE_ANY_DISTANCE, moves + count);
    for (int i = 0; i < ADJACENT_BY_SIDE; i++) {
        Cell beside = grid->king + GRID_STEPS[i];
        if (GRID_STEPS[i] != way && grid_holds(grid, beside, KIND_EMPTY) &&
            grid_holds(grid, grid->king - GRID_STEPS[i], KIND_FIRST | KIND_SPECIAL))
            count += slide_moves_to(grid, SIDE_FIRST, beside, SLIDE_ANY_DISTANCE, moves + count);
    }
    return count;
}

// By rule. Fetlar has draws, and so no bias.
static const struct {
    double slope, bias;
} WIN_RATE_FITS[] = {{1.1, -1.3}, {1.7, 1.1}, {3.1, 0}, {0.45, 0}};

_Static_assert(sizeof WIN_RATE_FITS / sizeof *WIN_RATE_FITS ==
                   sizeof TAFL_RULES / sizeof *TAFL_RULES,
               "each rule needs a fit");

static double win_rate_slope(const Position *position) {
    return WIN_RATE_FITS[sliding_in(position)->rule].slope;
}

static double win_rate_bias(const Position *position) {
    return WIN_RATE_FITS[sliding_in(position)->rule].bias;
}

const AlphaBetaGame TAFL_SEARCH = {
    .evaluate = features_evaluate,
    .hash = hash,
    .rank_moves = rank_moves,
    .captures = captures,
    .evasions = evasions,
    .pass = sliding_pass,
    .win_rate_scale = TAFL_LOGIT_SCORE,
    .win_rate_slope = win_rate_slope,
    .win_rate_bias = win_rate_bias,
    .quiet_gain = 3 * TACTICS_PIECE / 2,
};
