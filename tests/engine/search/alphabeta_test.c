// The shared search on a game small enough to work out by brute force. Players take one to three
// counters from one of two piles, and whoever takes the last wins. Taking two earns another move.
// The game is drawn after so many plies, which the hash leaves out, as real games' hashes do.
#include <criterion/criterion.h>

#include "engine/base/random.h"
#include "engine/search/alphabeta.h"
#include "engine/search/driver.h"
#include "tests/engine/search/host.h"

enum { MOST_TAKEN = 3, TAKING_MOVES = 2 * MOST_TAKEN, NEVER = 1000 };

typedef struct {
    int piles[2];
    Side mover, last;
} Piles;

typedef struct {
    int ply, drawn_at;
    Piles states[SEARCH_MAX_PLIES + 1];
} Taking;

TestSuite(alphabeta, .init = host_open, .fini = host_close, .timeout = 120);

static const Piles *piles_in(const Position *position) {
    const Taking *taking = (const Taking *)position;
    return &taking->states[taking->ply];
}

static Turn turn(const Position *position) {
    const Taking *taking = (const Taking *)position;
    const Piles *now = piles_in(position);
    if (now->piles[0] + now->piles[1] == 0)
        return (Turn){.side = SIDE_NONE, .winner = now->last};
    return (Turn){.side = taking->ply < taking->drawn_at ? now->mover : SIDE_NONE,
                  .winner = SIDE_NONE};
}

static int legal_moves(Position *position, Move *moves) {
    int count = 0;
    for (int move = 0; move < TAKING_MOVES; move++)
        if (move / 2 < piles_in(position)->piles[move % 2])
            moves[count++] = (Move)move;
    return count;
}

static void play(Position *position, Move move) {
    Taking *taking = (Taking *)position;
    Piles next = *piles_in(position);
    int taken = (int)move / 2 + 1;
    next.piles[move % 2] -= taken;
    next.last = next.mover;
    next.mover = taken == 2 ? next.mover : side_other(next.mover);
    taking->states[++taking->ply] = next;
}

static void undo(Position *position) {
    ((Taking *)position)->ply--;
}

static uint64_t hash(const Position *position) {
    const Piles *now = piles_in(position);
    return random_mix((uint64_t)(now->piles[0] * 1000 + now->piles[1]) * 2 + now->mover + 1);
}

// Misleading on purpose, so that pruning has something to get wrong.
static int evaluate(Position *position) {
    return (int)(hash(position) % 401) - 200;
}

static const AlphaBetaGame HOOKS = {
    .evaluate = evaluate, .hash = hash, .win_rate_scale = 100, .quiet_gain = 30};

static const Game TAKING = {.max_legal_moves = TAKING_MOVES,
                            .turn = turn,
                            .legal_moves = legal_moves,
                            .play = play,
                            .undo = undo,
                            .search = {&ALPHABETA, &HOOKS}};

static void pass(Position *position) {
    Taking *taking = (Taking *)position;
    Piles next = *piles_in(position);
    next.mover = side_other(next.mover);
    taking->states[++taking->ply] = next;
}

static bool wins_within(Position *position, Side side, int plies) {
    Turn now = turn(position);
    if (now.side == SIDE_NONE || plies == 0)
        return now.side == SIDE_NONE && now.winner == side;
    Move moves[TAKING_MOVES];
    for (int i = legal_moves(position, moves); i-- > 0;) {
        play(position, moves[i]);
        bool wins = wins_within(position, side, plies - 1);
        undo(position);
        if (wins == (now.side == side))
            return wins;
    }
    return now.side != side;
}

static Taking taking_of(int one, int other, Side mover, int drawn_at) {
    return (Taking){.drawn_at = drawn_at, .states = {{{one, other}, mover, SIDE_NONE}}};
}

static Analysis analyse(Taking *taking, AnalysisRequest request) {
    request.level = request.level ? request.level : LEVEL_FULL;
    request.multipv = request.multipv ? request.multipv : 1;
    Analysis analysis;
    search_analyse(&TAKING, (Position *)taking, &request, host_workspace, &analysis);
    cr_assert_eq(taking->ply, 0);
    return analysis;
}

static void check_proof(Taking *taking, const AnalysisLine *line) {
    Position *position = (Position *)taking;
    play(position, line->pv[0]);
    cr_assert(wins_within(position, line->forced_win.side, line->forced_win.plies - 1));
    undo(position);
    cr_assert_eq(line->win_rate, line->forced_win.side == SIDE_FIRST);
}

Test(alphabeta, finds_the_winner_when_a_side_may_move_twice) {
    int wins[2] = {0};
    for (int counters = 1; counters < 64; counters++) {
        Side mover = counters % 3 ? SIDE_FIRST : SIDE_SECOND;
        Taking taking = taking_of(counters / 8, counters % 8, mover, NEVER);
        Analysis analysis = analyse(&taking, (AnalysisRequest){.budget.nodes = 1000000});
        ForcedWin win = analysis.lines[0].forced_win;
        cr_assert(analysis.stopped_by == STOP_SOLVED && win.proved, "at %d", counters);
        cr_assert(wins_within((Position *)&taking, win.side, win.plies), "at %d", counters);
        check_proof(&taking, &analysis.lines[0]);
        wins[win.side == mover]++;
    }
    cr_expect(wins[0] > 0 && wins[1] > 0);
}

Test(alphabeta, a_proof_holds_although_the_result_depends_on_the_path) {
    int proofs = 0;
    for (int counters = 1; counters < 100; counters++)
        for (int drawn_at = 3; drawn_at <= 9; drawn_at++) {
            Taking taking = taking_of(counters / 10, counters % 10, SIDE_FIRST, drawn_at);
            Analysis analysis =
                analyse(&taking, (AnalysisRequest){.budget.depth = 12, .multipv = 3});
            for (int i = 0; i < analysis.line_count; i++)
                if (analysis.lines[i].forced_win.proved) {
                    check_proof(&taking, &analysis.lines[i]);
                    proofs++;
                }
        }
    cr_expect_gt(proofs, 500);
}

// In this game it often harms to have the turn, so passing misleads the search as much as it can.
Test(alphabeta, a_selective_search_proves_only_what_holds) {
    AlphaBetaGame selective = HOOKS;
    selective.pass = pass;
    AnalysisRequest request = {.budget.depth = 14, .multipv = 2, .level = LEVEL_FULL};
    int proofs = 0;
    for (int counters = 1; counters < 100; counters++) {
        Taking taking = taking_of(counters / 10, counters % 10, SIDE_FIRST, NEVER);
        Analysis analysis;
        Game game = TAKING;
        game.search.hooks = &selective;
        search_analyse(&game, (Position *)&taking, &request, host_workspace, &analysis);
        cr_assert_eq(taking.ply, 0);
        for (int i = 0; i < analysis.line_count; i++)
            if (analysis.lines[i].forced_win.proved) {
                check_proof(&taking, &analysis.lines[i]);
                proofs++;
            }
    }
    cr_expect_gt(proofs, 100);
}

Test(alphabeta, stops_at_the_first_limit) {
    Taking taking = taking_of(200, 200, SIDE_FIRST, NEVER);
    Analysis analysis = analyse(&taking, (AnalysisRequest){.budget = {3000, .depth = 90}});
    cr_expect(analysis.stopped_by == STOP_NODES && analysis.nodes == 3000);
    analysis = analyse(&taking, (AnalysisRequest){.budget = {3000, .depth = 3}});
    cr_expect(analysis.stopped_by == STOP_DEPTH && analysis.depth == 3);
    analysis = analyse(&taking, (AnalysisRequest){.budget.nodes = 1, .multipv = 4});
    cr_expect(analysis.depth == 1 && analysis.line_count == 4);
    analysis = analyse(&taking, (AnalysisRequest){.budget.interrupt = host_shut_down});
    cr_expect(analysis.stopped_by == STOP_SHUTDOWN && analysis.depth == 1);
    double clock = 0;
    Budget timed = {.time_ms = 20, .elapsed_ms = host_tick, .host = &clock};
    cr_expect_eq(analyse(&taking, (AnalysisRequest){.budget = timed}).stopped_by, STOP_TIME);
    cr_expect_float_eq(clock, 20, 0.5);
}

Test(alphabeta, lines_are_distinct_and_in_order_wherever_the_search_is_cut) {
    for (uint64_t nodes = 1; nodes < 3000; nodes += 37) {
        Taking taking = taking_of(60, 50, SIDE_SECOND, NEVER);
        Analysis analysis =
            analyse(&taking, (AnalysisRequest){.budget.nodes = nodes, .multipv = 4});
        unsigned moves = 0;
        for (int i = 0; i < analysis.line_count; i++) {
            moves |= 1U << analysis.lines[i].pv[0];
            cr_assert(i == 0 || analysis.lines[i - 1].score <= analysis.lines[i].score);
            cr_assert_geq(analysis.lines[i].pv_length, analysis.depth);
        }
        cr_assert_eq(__builtin_popcount(moves), 4);
    }
}

Test(alphabeta, searches_only_the_moves_that_it_is_given) {
    Taking taking = taking_of(3, 0, SIDE_FIRST, NEVER);
    const Move take_one = 0;
    Analysis analysis = analyse(&taking, (AnalysisRequest){.budget.depth = 9,
                                                           .multipv = 3,
                                                           .only_moves = &take_one,
                                                           .only_move_count = 1});
    cr_expect(analysis.line_count == 1 && analysis.lines[0].pv[0] == take_one);
    cr_expect_eq(analysis.lines[0].forced_win.side, SIDE_SECOND);
}

static void count_depth(void *observer, const Analysis *so_far) {
    cr_assert_eq(so_far->depth, ++*(int *)observer);
}

Test(alphabeta, reports_each_depth) {
    Taking taking = taking_of(60, 50, SIDE_FIRST, NEVER);
    int depths = 0;
    analyse(&taking,
            (AnalysisRequest){.budget.depth = 6, .progress = count_depth, .observer = &depths});
    cr_expect_eq(depths, 6);
}

Test(alphabeta, a_seed_varies_play_repeatably_and_every_level_takes_a_win) {
    unsigned moves = 0;
    for (uint32_t seed = 0; seed < 20; seed++) {
        Taking taking = taking_of(60, 50, SIDE_FIRST, NEVER), won = taking_of(0, 3, SIDE_FIRST, 1);
        AnalysisRequest request = {.budget.nodes = 5000, .level = 1 + (int)seed % 10, .seed = seed};
        Analysis first = analyse(&taking, request);
        cr_assert_eq(analyse(&won, request).lines[0].forced_win.plies, 1);
        Analysis again = analyse(&taking, request);
        cr_assert(first.nodes == again.nodes && first.lines[0].score == again.lines[0].score &&
                  first.lines[0].pv[0] == again.lines[0].pv[0]);
        request.level = LEVEL_WEAKEST;
        moves |= 1U << analyse(&taking, request).lines[0].pv[0];
    }
    cr_expect_geq(__builtin_popcount(moves), 3);
}
