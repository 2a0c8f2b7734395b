#include <math.h>

#include "api/verdict.h"
#include "tests/api/calls.h"

API_SUITE(review);

// White's sixth move leaves an open three unanswered.
#define GAME "'moves':'h8i9i8g9j8a1k8l8g8', 'nodes':3000"

Test(review, every_move_gets_an_entry) {
    Reply reply = call(API_REVIEW, "{" GAME "}");
    expect_answer(reply, "{'winner':'black', 'moves.5.number':6, 'moves.5.move':'a1',"
                         " 'moves.5.side':'white', 'moves.5.win_rate':1,"
                         " 'moves.4.counters.threex':1, 'moves.8.verdict':'best'}");
    cr_expect_eq(reply.steps, 9);
    cr_expect_eq(number_at(reply, "search.nodes"), (double)reply.nodes);
    for (const cJSON *entry = at(reply.json, "moves")->child; entry; entry = entry->next) {
        double gain = at(entry, "win_rate")->valuedouble - at(entry, "best_win_rate")->valuedouble;
        double loss = at(entry, "number")->valueint % 2 ? -gain : gain;
        cr_expect_float_eq(at(entry, "loss")->valuedouble, fmax(loss, 0), 0.0002);
        cr_expect(cJSON_Compare(at(entry, "best_move"), at(entry, "pv.0"), true));
    }
}

Test(review, finds_where_the_game_was_thrown_away) {
    // White has an open three, but lets black's four through.
    expect_answer(call(API_REVIEW, "{'black':'a1b1c1', 'white':'h8i8j8', 'moves':'d1k8e1'}"),
                  "{'moves.1.best_move':'e1', 'moves.1.loss':1, 'turning_point':2}");
}

Test(review, a_win_that_is_let_go_is_missed_and_one_that_is_kept_is_not) {
    expect_answer(call(API_REVIEW, "{'black':'h8i8j8k8', 'white':'g8a1a15o1', 'moves':'o15l8',"
                                   " 'nodes':3000}"),
                  "{'moves.0.verdict':'missed_win', 'moves.0.best_move':'l8'}");
    expect_answer(call(API_REVIEW, "{'black':'h8i8j8k8', 'white':'o8a1a15o1', 'moves':'o15'}"),
                  "{'moves.0.verdict':'good', 'moves.0.loss':0, 'turning_point':null}");
}

Test(review, either_five_is_the_best_move) {
    static const char request[] = "{'black':'h8i8j8k8', 'white':'o8a1a15o1', 'moves':'%s'}";
    expect_answer(call(API_REVIEW, request, "g8"), "{'moves.0.verdict':'best'}");
    expect_answer(call(API_REVIEW, request, "l8"), "{'moves.0.verdict':'best'}");
}

Test(review, a_forbidden_move_loses_everything) {
    Reply reply = call(API_REVIEW, "{'rule':'renju', 'black':'h8i8j9j10', 'white':'a1a15o1o15',"
                                   " 'moves':'j8', 'nodes':3000}");
    expect_answer(reply, "{'winner':'white', 'moves.0.win_rate':0, 'turning_point':1}");
    cr_expect_str_neq(text_at(reply, "moves.0.best_move"), "j8");
}

Test(review, steps_may_run_in_any_order_and_each_sends_its_entry) {
    Reply streamed =
        call_on((Host){.last_step_first = true}, API_REVIEW, "{" GAME ", 'stream':true}");
    cr_expect_str_eq(streamed.text, call(API_REVIEW, "{" GAME "}").text);
    cr_expect_eq(cJSON_GetArraySize(streamed.events), 9);
    cr_expect(cJSON_Compare(at(streamed.events, "0"), at(streamed.json, "moves.8"), true));
}

Test(review, time_counts_from_the_start_of_each_search) {
    static const char request[] = "{'moves':'h8i9', 'time_ms':40}";
    Reply late = call_on((Host){.queued_ms = 5000, .tick_ms = 1}, API_REVIEW, request);
    cr_expect_eq(late.nodes, call_on((Host){.tick_ms = 1}, API_REVIEW, request).nodes);
    expect_answer(late, "{'search.stopped_by':'time'}");
    cr_expect_not(late.repeatable);
}

Test(review, a_forced_move_is_searched_for_its_score_on_a_clock_too) {
    Reply reply = call_on((Host){.tick_ms = 1}, API_REVIEW,
                          "{'black':'h8i8j8k8', 'white':'g8a1a15', 'moves':'l8', 'time_ms':100}");
    expect_answer(reply, "{'moves.0.verdict':'best', 'search.stopped_by':'time'}");
    cr_expect_gt(reply.nodes, 1000);
}

Test(review, needs_a_game) {
    expect_error(call(API_REVIEW, "{'rule':'renju'}"), 400, "missing_field", "moves", "needs");
    expect_answer(call(API_REVIEW, "{'moves':[]}"), "{'moves':[], 'turning_point':null}");
}

static Judged judged(Side side, double best_win_rate, double win_rate) {
    return (Judged){.side = side, .best_win_rate = best_win_rate, .win_rate = win_rate};
}

Test(review, verdicts_follow_the_movers_loss) {
    static const struct {
        double win_rate;
        const char *verdict;
    } cases[] = {
        {0.4, "good"}, {0.549, "good"}, {0.55, "inaccuracy"}, {0.65, "mistake"}, {0.8, "blunder"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Judged white = judged(SIDE_SECOND, 0.5, cases[i].win_rate);
        Judged black = judged(SIDE_FIRST, 0.5, 1 - cases[i].win_rate);
        cr_expect_str_eq(verdict_name(verdict_of(&white)), cases[i].verdict);
        cr_expect_str_eq(verdict_name(verdict_of(&black)), cases[i].verdict);
        cr_expect_geq(verdict_loss(&white), 0);
    }
}

Test(review, the_turning_point_is_a_loss_that_was_never_made_good) {
    const Judged game[] = {
        judged(SIDE_FIRST, 0.5, 0.5),   judged(SIDE_SECOND, 0.5, 1),  judged(SIDE_FIRST, 1, 0.55),
        judged(SIDE_SECOND, 0.55, 0.9), judged(SIDE_FIRST, 0.9, 0.9), judged(SIDE_SECOND, 0.9, 1),
    };
    cr_expect_eq(verdict_turning_point(game, 1), 0);
    cr_expect_eq(verdict_turning_point(game, 2), 2);
    cr_expect_eq(verdict_turning_point(game, 3), 3);
    cr_expect_eq(verdict_turning_point(game, 6), 4);
}

Test(review, walking_into_a_forced_loss_is_a_blunder_unless_all_was_lost) {
    Judged move = judged(SIDE_SECOND, 0.97, 1);
    cr_expect_eq(verdict_of(&move), VERDICT_GOOD);
    move.allows_loss = true;
    cr_expect_eq(verdict_of(&move), VERDICT_BLUNDER);
    cr_expect_eq(verdict_turning_point(&move, 1), 1);
    move.best_win_rate = 0.999;
    cr_expect_eq(verdict_of(&move), VERDICT_GOOD);
    // Black could have blocked white's open three on the edge, and kept the centre.
    expect_answer(call(API_REVIEW, "{'black':'h8i9a15', 'white':'c1d1e1', 'moves':'o15'}"),
                  "{'moves.0.verdict':'blunder', 'moves.0.win_rate':0, 'turning_point':1}");
}
