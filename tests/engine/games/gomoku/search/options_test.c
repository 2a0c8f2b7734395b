// Budgets and the other options of a search. Clocks here are made up, and host_tick when they are
// read.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "tests/engine/games/gomoku/expect.h"
#include "tests/engine/games/gomoku/search/searching.h"
#include "tests/engine/search/host.h"

static Board *level_game;
static Board *one_block;

static void set_up(void) {
    level_game = boards_after(RULE_FREESTYLE, "b2c3d2c2");
    one_block = boards_after(RULE_FREESTYLE, "b2a2c2c3d2d4e2");
}

static void tear_down(void) {
    free(level_game);
    free(one_block);
}

TestSuite(gomoku_search_options, .init = set_up, .fini = tear_down, .timeout = 120);

static bool same_answer(const Analysis *one, const Analysis *other) {
    const AnalysisLine *line = &one->lines[0];
    return one->nodes == other->nodes && one->depth == other->depth &&
           line->score == other->lines[0].score && line->pv_length == other->lines[0].pv_length &&
           !memcmp(line->pv, other->lines[0].pv, (size_t)line->pv_length * sizeof(Move));
}

Test(gomoku_search_options, stops_at_the_first_limit) {
    Analysis analysis = searching(level_game, (AnalysisRequest){.budget = {20000, .depth = 60}});
    cr_expect_eq(analysis.stopped_by, STOP_NODES);
    cr_expect(analysis.nodes >= 20000 && analysis.nodes < 20100);

    analysis = searching(level_game, (AnalysisRequest){.budget = {10000000, .depth = 4}});
    cr_expect_eq(analysis.stopped_by, STOP_DEPTH);
    cr_expect_eq(analysis.depth, 4);

    double clock = 0;
    Budget timed = {10000000, .time_ms = 50, .elapsed_ms = host_tick, .host = &clock};
    cr_expect_eq(searching(level_game, (AnalysisRequest){.budget = timed}).stopped_by, STOP_TIME);
    cr_expect_float_eq(clock, 50, 1.5);
}

Test(gomoku_search_options, a_search_that_is_cut_off_still_shows_a_line) {
    for (uint64_t nodes = 3000; nodes <= 12000; nodes += 300) {
        Analysis analysis = searching(level_game, (AnalysisRequest){.budget.nodes = nodes});
        cr_expect_geq(analysis.lines[0].pv_length, 2, "at %d nodes", (int)nodes);
    }
}

Test(gomoku_search_options, answers_even_when_interrupted_at_once) {
    Analysis analysis =
        searching(level_game, (AnalysisRequest){.budget.interrupt = host_shut_down, .multipv = 3});
    cr_expect_eq(analysis.stopped_by, STOP_SHUTDOWN);
    cr_expect_eq(analysis.line_count, 3);
    searching_require_legal(level_game, SIDE_FIRST, &analysis);
}

Test(gomoku_search_options, a_forced_move_returns_early_only_on_a_clock) {
    double clock = 0;
    Budget timed = {
        .time_ms = 1000, .target_ms = INFINITY, .elapsed_ms = host_tick, .host = &clock};
    Analysis analysis = searching(one_block, (AnalysisRequest){.budget = timed});
    cr_expect_str_eq(searching_best(one_block, &analysis), "f2");
    cr_expect_eq(analysis.depth, 1);
    cr_expect_lt(clock, 20);

    analysis = searching(one_block, (AnalysisRequest){.budget.depth = 5});
    cr_expect_str_eq(searching_best(one_block, &analysis), "f2");
    cr_expect_eq(analysis.depth, 5);
}

Test(gomoku_search_options, a_steady_choice_saves_the_match_clock) {
    double clock = 0;
    Budget timed = {.time_ms = 2000, .target_ms = 60, .elapsed_ms = host_tick, .host = &clock};
    cr_expect_eq(searching(level_game, (AnalysisRequest){.budget = timed}).stopped_by, STOP_TIME);
    cr_expect_lt(clock, 1000);
}

Test(gomoku_search_options, an_answer_does_not_depend_on_earlier_searches) {
    AnalysisRequest request = {.budget.nodes = 20000};
    Analysis first = searching(level_game, request);
    searching(one_block, (AnalysisRequest){.budget.nodes = 50000, .multipv = 4});
    searching(level_game, (AnalysisRequest){.budget.nodes = 50000, .keep_table = true});
    Board *earlier = boards_after(RULE_FREESTYLE, "b2c3");
    searching(earlier, (AnalysisRequest){.budget.nodes = 50000, .keep_table = true});
    free(earlier);
    Analysis again = searching(level_game, request);
    cr_expect(same_answer(&first, &again));
}

Test(gomoku_search_options, lines_are_distinct_and_best_first_for_the_mover) {
    for (Side mover = SIDE_FIRST; mover <= SIDE_SECOND; mover++) {
        Analysis analysis =
            searching_as(level_game, mover, (AnalysisRequest){.budget.nodes = 9000, .multipv = 8});
        cr_assert_eq(analysis.line_count, 8);
        for (const AnalysisLine *line = analysis.lines + 1; line < analysis.lines + 8; line++) {
            cr_expect_geq((line[-1].score - line->score) * (mover == SIDE_FIRST ? 1 : -1), 0);
            for (const AnalysisLine *earlier = analysis.lines; earlier < line; earlier++)
                cr_expect_neq(earlier->pv[0], line->pv[0]);
        }
    }
}

Test(gomoku_search_options, only_moves_shows_why_a_move_fails) {
    Move moves[] = {(Move)boards_square(one_block, "o15"), (Move)boards_square(one_block, "f2")};
    AnalysisRequest request = {
        .budget.nodes = 3000, .multipv = 5, .only_moves = moves, .only_move_count = 2};
    Analysis analysis = searching(one_block, request);
    cr_assert_eq(analysis.line_count, 2);
    cr_expect_eq(analysis.lines[0].pv[0], moves[1]);
    cr_expect_eq(analysis.lines[1].pv[1], moves[1], "black takes the five");
    cr_expect_eq(analysis.lines[1].forced_win.side, SIDE_FIRST);
    cr_expect_eq(analysis.lines[1].forced_win.plies, 2);
}

static void count_depths(void *observer, const Analysis *so_far) {
    cr_expect_eq(so_far->depth, ++*(int *)observer);
}

Test(gomoku_search_options, reports_each_depth_without_changing_the_answer) {
    int depths = 0;
    AnalysisRequest request = {.budget.depth = 6};
    Analysis quiet = searching(level_game, request);
    request.progress = count_depths;
    request.observer = &depths;
    Analysis watched = searching(level_game, request);
    cr_expect_eq(depths, 6);
    cr_expect(same_answer(&quiet, &watched));
}

Test(gomoku_search_options, a_seed_varies_play_repeatably) {
    Board *board = boards_after(RULE_FREESTYLE, "h8");
    for (int level = LEVEL_WEAKEST; level <= LEVEL_FULL; level++) {
        SquareSet replies = {0};
        for (uint32_t seed = 1; seed <= 12; seed++) {
            AnalysisRequest request = {.budget.nodes = 2000, .level = level, .seed = seed};
            Analysis one = searching(board, request);
            Analysis other = searching(board, request);
            cr_expect(same_answer(&one, &other));
            square_set_add(&replies, (Square)one.lines[0].pv[0]);
        }
        Square squares[BOARD_MAX_AREA];
        cr_expect_geq(square_set_list(&replies, squares), 3, "level %d", level);
    }
    free(board);
}

Test(gomoku_search_options, the_weakest_level_blocks_fours_but_overlooks_some_threes) {
    Board *three = boards_after(RULE_FREESTYLE, "h8h9i8i10j8");
    int overlooked = 0;
    for (uint32_t seed = 0; seed < 60; seed++) {
        AnalysisRequest request = {.level = LEVEL_WEAKEST, .seed = seed};
        Analysis analysis = searching(one_block, request);
        cr_expect_str_eq(searching_best(one_block, &analysis), "f2");
        analysis = searching(three, request);
        overlooked += !strstr("g8 k8", searching_best(three, &analysis));
    }
    cr_expect(overlooked >= 10 && overlooked <= 45, "%d of 60", overlooked);
    free(three);
}
