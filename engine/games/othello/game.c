// Othello: a disc is placed so that it flips runs of the other side's.
#include <math.h>

#include "engine/base/random.h"
#include "engine/games/othello/evaluation.h"
#include "engine/games/othello/othello.h"
#include "engine/grid/coordinates.h"
#include "engine/grid/symmetry.h"
#include "engine/search/alphabeta.h"

enum { DEFAULT_NODES = 600000, WIN_RATE_DISCS = 8, SMALL_MARGIN_DISCS = 4 };

static const GameTerm RULES[] = {
    {"standard", "A disc must flip a run of the other side's; when neither side can, more discs "
                 "wins, and the winner gets the empty squares."},
    {0},
};

static const int SIZES[] = {OTHELLO_SIZE, 0};

static const Othello *othello_in(const Position *position) {
    return (const Othello *)position;
}

static const OthelloState *now_in(const Position *position) {
    return othello_now(othello_in(position));
}

static bool set_up(Position *position, const Setup *setup, Fault *fault) {
    return othello_set_up((Othello *)position, setup, fault);
}

static int size(const Position *position) {
    (void)position;
    return OTHELLO_SIZE;
}

static int margin(const Position *position) {
    return discs_margin(othello_discs_of(now_in(position), SIDE_FIRST));
}

static int material(const Position *position) {
    return discs_lead(othello_discs_of(now_in(position), SIDE_FIRST), ~(Bits)0);
}

static Turn turn(const Position *position) {
    if (!now_in(position)->over)
        return (Turn){.side = now_in(position)->mover, .winner = SIDE_NONE};
    return (Turn){.side = SIDE_NONE, .winner = side_ahead(material(position))};
}

static int legal_moves(Position *position, Move *moves) {
    const OthelloState *now = now_in(position);
    int count = 0;
    for (Bits left = now->moves; left; left &= left - 1)
        moves[count++] = (Move)bits_first(left);
    if (count == 0 && !now->over)
        moves[count++] = OTHELLO_PASS;
    return count;
}

static bool check_move(Position *position, Move move, Fault *fault) {
    return othello_check(othello_in(position), move, fault);
}

static void play(Position *position, Move move) {
    othello_play((Othello *)position, move);
}

static void undo(Position *position) {
    ((Othello *)position)->ply--;
}

static Move mirror_move(const Position *position, Move move, Symmetry symmetry) {
    if (move == OTHELLO_PASS)
        return move;
    return (Move)othello_square(point_mirror(othello_point((int)move), size(position), symmetry));
}

static bool is_symmetric_set(const Position *position, Bits discs, Symmetry symmetry) {
    for (Bits left = discs; left; left &= left - 1)
        if (!(discs >> mirror_move(position, (Move)bits_first(left), symmetry) & 1))
            return false;
    return true;
}

static bool is_symmetric(const Position *position, Symmetry symmetry) {
    Discs discs = now_in(position)->discs;
    return is_symmetric_set(position, discs.own, symmetry) &&
           is_symmetric_set(position, discs.other, symmetry);
}

static int final_score(const Position *position) {
    return margin(position) * DISC_SCORE;
}

static int small_margin(const Position *position) {
    (void)position;
    return SMALL_MARGIN_DISCS * DISC_SCORE;
}

static bool read_move(const Position *position, const char **text, Move *move, Fault *fault) {
    return othello_read_move(othello_in(position), text, move, fault);
}

static MoveName name_move(const Position *position, Move move) {
    (void)position;
    return othello_name_move(move);
}

static bool point_move(const Position *position, Point point, Move *move, Fault *fault) {
    if (!point_check(point, size(position), fault))
        return false;
    *move = (Move)othello_square(point);
    return true;
}

static bool move_point(const Position *position, Move move, Point *point) {
    (void)position;
    *point = othello_point((int)move);
    return move != OTHELLO_PASS;
}

static int evaluate(Position *position) {
    return othello_in(position)->kernels->evaluate(now_in(position)->discs);
}

static uint64_t hash(const Position *position) {
    Discs discs = now_in(position)->discs;
    return random_mix(random_mix(discs.own) + discs.other);
}

static void rank_moves(Position *position, const Move *moves, int count, int *ranks) {
    for (int i = 0; i < count; i++)
        ranks[i] =
            moves[i] == OTHELLO_PASS
                ? 0
                : othello_in(position)->kernels->promise(now_in(position)->discs, (int)moves[i]);
}

static int count_empties(const Position *position) {
    return bits_count(discs_empty(now_in(position)->discs));
}

// Each disc may have a pass before it.
static int plies_left(const Position *position) {
    return 2 * count_empties(position) - (now_in(position)->moves != 0);
}

static double expected_nodes(const Position *position) {
    return 15000 * pow(2.2, count_empties(position) - 14);
}

static int solve(const Position *position, int alpha, int beta, Meter *meter, void *memory,
                 size_t bytes, Move *best) {
    int square;
    int found = othello_in(position)->kernels->solve(now_in(position)->discs, alpha, beta,
                                                     &(SolverMeans){meter, memory, bytes}, &square);
    *best = (Move)square;
    return found;
}

static const Endgame ENDGAME = {.max_margin = OTHELLO_SQUARES,
                                .margin_score = DISC_SCORE,
                                .margin = margin,
                                .plies_left = plies_left,
                                .depth_left = count_empties,
                                .expected_nodes = expected_nodes,
                                .solve = solve};

// The nearer the end, the surer a lead: a logit is 11 discs at 48 empty squares, and 5 at 16.
static double win_rate_slope(const Position *position) {
    return 42.0 / (count_empties(position) + 10);
}

static const AlphaBetaGame SEARCH = {.evaluate = evaluate,
                                     .hash = hash,
                                     .rank_moves = rank_moves,
                                     .endgame = &ENDGAME,
                                     .win_rate_scale = WIN_RATE_DISCS * DISC_SCORE,
                                     .win_rate_slope = win_rate_slope};

const Game OTHELLO = {
    .name = "othello",
    .alias = "reversi",
    .notation = "A column letter from the left and a row number from the top: a1 is the top left. "
                "A pass is pass, and may be left out: f5d6c3.",
    .sides = SIDES_BLACK_WHITE,
    .rules = RULES,
    .sizes = SIZES,
    .default_size = OTHELLO_SIZE,
    .counters = OTHELLO_COUNTERS,
    .formats = OTHELLO_FORMATS,
    .exports = OTHELLO_EXPORTS,
    .position_bytes = sizeof(Othello),
    .max_legal_moves = OTHELLO_SQUARES,
    .default_nodes = DEFAULT_NODES,
    .review_nodes = DEFAULT_NODES / 4,
    .bench = {.depth = 6, .plies = 60, .signature = 0x966b4de9},
    .set_up = set_up,
    .size = size,
    .turn = turn,
    .legal_moves = legal_moves,
    .check_move = check_move,
    .play = play,
    .undo = undo,
    .material = material,
    .final_score = final_score,
    .small_margin = small_margin,
    .point_score = DISC_SCORE,
    .solves_endings = true,
    .is_symmetric = is_symmetric,
    .mirror_move = mirror_move,
    .read_move = read_move,
    .name_move = name_move,
    .read_point = othello_read_point,
    .check_point = point_check,
    .point_move = point_move,
    .move_point = move_point,
    .dialect = &OTHELLO_DIALECT,
    .search = {&ALPHABETA, &SEARCH},
    .explain = othello_explain,
    .gain = othello_gain,
    .describe = othello_describe,
};
