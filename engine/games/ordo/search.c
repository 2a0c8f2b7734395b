#include "engine/games/ordo/ordo.h"

#include "engine/games/ordo/board.h"
#include "engine/games/ordo/evaluation.h"
#include "engine/search/alphabeta.h"

enum {
    RANK_WIN = 50000,
    RANK_CAPTURE = 1000,
    RANK_SPLIT = 500,
    RANK_THREAT = 1,
    RANK_QUIET = -1000
};

static int evaluate(Position *position) {
    return ordo_evaluate(&ordo_now(position)->board);
}

static uint64_t hash(const Position *position) {
    return ordo_now(position)->key;
}

// Captures go by how far the victim has come, and quiet moves by how far they get.
static int rank_move(const OrdoBoard *board, OrdoMove move) {
    Side side = board->side, enemy = side_other(side);
    int gain = ordo_gain(side, move);
    int advance = gain + score_max(rank_for(side, spot_rank(move.first)),
                                   rank_for(side, spot_rank(move.last)));
    if (advance == ORDO_LAST_RANK)
        return RANK_WIN;
    if (move.captures)
        return RANK_CAPTURE + 50 * (ORDO_LAST_RANK - advance) +
               RANK_SPLIT * bits_is_cut(board->pieces[enemy], bits_of(move.to));
    if (advance == ORDO_LAST_RANK - 1 && gain > 0)
        return RANK_THREAT;
    return RANK_QUIET + 20 * advance + 20 * gain + 20 * (move.first != move.last);
}

static void rank_moves(Position *position, const Move *moves, int count, int *ranks) {
    for (int i = 0; i < count; i++)
        ranks[i] = rank_move(&ordo_now(position)->board, ordo_unpack(moves[i]));
}

static int captures(Position *position, Move *moves) {
    return ordo_sharp_moves(&ordo_now(position)->board, moves);
}

static bool repeats(const Position *position, int *score) {
    *score = 0;
    return ordo_now(position)->repeats > 0;
}

static double win_rate_slope(const Position *position) {
    (void)position;
    return 0.65;
}

const AlphaBetaGame ORDO_SEARCH = {
    .evaluate = evaluate,
    .hash = hash,
    .rank_moves = rank_moves,
    .captures = captures,
    .repeats = repeats,
    .win_rate_scale = 2 * ORDO_PIECE,
    .win_rate_slope = win_rate_slope,
    .quiet_gain = ORDO_PIECE / 2,
};
