#include <math.h>
#include <stdio.h>
#include <string.h>

#include "api/review/verdict.h"
#include "tests/api/calls.h"
#include "tests/support/effort.h"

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
    expect_answer(call(API_REVIEW, "{'black':'h8i8j8k8', 'white':'g8h9i9j10', 'moves':'o15l8',"
                                   " 'nodes':3000}"),
                  "{'moves.0.verdict':'missed_win', 'moves.0.best_move':'l8'}");
    // Black still wins by force, though one search of this size does not see it.
    expect_answer(call(API_REVIEW, "{'black':'h8i8j8k8', 'white':'g8a1a15o1', 'moves':'o15l8',"
                                   " 'nodes':3000}"),
                  "{'moves.0.verdict':'good', 'moves.0.forced_win.side':'black'}");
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

Test(review, a_forced_move_is_searched_for_its_score) {
    Reply reply = call_on((Host){.tick_ms = 1}, API_REVIEW,
                          "{'black':'h8i8j8k8', 'white':'g8a1a15', 'moves':'l8', 'time_ms':100}");
    expect_answer(reply, "{'moves.0.verdict':'best', 'search.stopped_by':'time'}");
    cr_expect_gt(reply.nodes, 1000);
}

Test(review, needs_a_game) {
    expect_error(call(API_REVIEW, "{'rule':'renju'}"), 400, "missing_field", "moves", "needs");
    expect_answer(call(API_REVIEW, "{'moves':[]}"), "{'moves':[], 'turning_point':null}");
}

static void expect_no_contradiction(Reply review, const char *first_side) {
    for (const cJSON *entry = at(review.json, "moves")->child; entry; entry = entry->next) {
        int number = at(entry, "number")->valueint;
        double after = at(entry, "win_rate")->valuedouble;
        double drop = at(entry, "best_win_rate")->valuedouble - after;
        bool is_first = strcmp(at(entry, "side")->valuestring, first_side) == 0;
        cr_expect_float_eq(at(entry, "loss")->valuedouble, is_first ? drop : -drop, 0.0002,
                           "%s, move %d", text_at(review, "game"), number);
        if (entry->next)
            cr_expect_float_eq(at(entry->next, "best_win_rate")->valuedouble, after, 1e-9,
                               "%s, move %d", text_at(review, "game"), number);
    }
}

Test(review, every_swing_belongs_to_a_move_in_every_game_without_chance) {
    const cJSON *game;
    cJSON_ArrayForEach(game, at(call(API_GAMES, "%s", "").json, "games")) {
        const char *name = at(game, "name")->valuestring;
        const char *size = strcmp(name, "go") == 0 ? "'size':7," : "";
        for (int seed = test_count(1, 8); seed > 0 && strcmp(name, "senet") != 0; seed--) {
            char moves[1024] = "";
            for (int ply = 0; ply < 64; ply++) {
                Reply reply = call(API_ANALYZE,
                                   "{'game':'%s', %s 'moves':'%s', 'level':3,"
                                   " 'seed':%d, 'nodes':200}",
                                   name, size, moves, seed);
                const char *move = cJSON_GetStringValue(at(reply.json, "best_move"));
                if (!move)
                    break;
                snprintf(moves + strlen(moves), sizeof moves - strlen(moves), " %s", move);
            }
            expect_no_contradiction(
                call(API_REVIEW, "{'game':'%s', %s 'moves':'%s', 'nodes':400}", name, size, moves),
                at(game, "sides.0")->valuestring);
        }
    }
}

Test(review, a_loss_that_was_seen_earlier_is_not_charged_to_a_later_move) {
    Reply reply =
        call(API_REVIEW, "{'rule':'renju', 'black':'h8i8g9e6f6e8d7i10g7c8h5k9d5b4h6l6i5j5',"
                         " 'white':'h9g8f7f10g6e7c6i7i9f5j8c5d6f4k7h7j4k5',"
                         " 'moves':'d4e5g3', 'nodes':100000}");
    expect_no_contradiction(reply, "black");
    expect_answer(reply, "{'moves.1.win_rate':0, 'moves.2.loss':0}");
}

#define OTHELLO_40                                                                                 \
    "f5d6c3d3c4f4f6f3e6e7d7g6d8c5c6c7c8b6b5e3b4a5a4a3d2b3a6a7h6f8f7b7g3e1g5h3e2g4f2d1"

// Reviews `moves` from the position after `before`, to spare the searches of the earlier moves.
static Reply review_othello(const char *before, const char *moves) {
    Reply start = call(API_POSITION, "{'game':'othello', 'moves':'%s'}", before);
    cJSON *request = cJSON_CreateObject();
    cJSON_AddStringToObject(request, "game", "othello");
    cJSON_AddItemToObject(request, "board", cJSON_Duplicate(at(start.json, "board"), true));
    cJSON_AddStringToObject(request, "to_move", text_at(start, "to_move"));
    cJSON_AddStringToObject(request, "moves", moves);
    Reply reply = call_json(API_REVIEW, request);
    cJSON_Delete(request);
    return reply;
}

Test(review, an_exact_ending_flows_back_to_the_move_that_lost) {
    expect_answer(review_othello(OTHELLO_40 "c1b1", "f1g1c2"),
                  "{'moves.1.verdict':'missed_win', 'moves.1.best_score':-1000,"
                  " 'moves.1.score':200, 'moves.1.win_rate':1, 'moves.2.verdict':'best',"
                  " 'turning_point':2}");
}

Test(review, points_lost_are_the_margin_that_the_mover_gave_away) {
    Reply reply = review_othello(OTHELLO_40 "c1b1", "f1g1c2");
    expect_answer(reply, "{'moves.1.side':'white', 'moves.1.points_lost':12,"
                         " 'moves.2.points_lost':0, 'summary.white.mean_points_lost':12}");
    reply = call(API_REVIEW, "{'game':'go', 'size':7, 'moves':'D4 A1 A7 C3 pass', 'nodes':100}");
    double sums[2] = {0};
    for (int i = 0; i < 5; i++) {
        const cJSON *entry = cJSON_GetArrayItem(at(reply.json, "moves"), i);
        double drop = at(entry, "best_score")->valuedouble - at(entry, "score")->valuedouble;
        double lost = at(entry, "points_lost")->valuedouble;
        cr_expect_float_eq(lost, fmax(i % 2 ? -drop : drop, 0) / 100, 1e-6);
        sums[i % 2] += lost;
    }
    cr_expect_gt(sums[0] + sums[1], 0);
    cr_expect_float_eq(number_at(reply, "summary.black.mean_points_lost"), sums[0] / 3, 1e-3);
    cr_expect_float_eq(number_at(reply, "summary.white.mean_points_lost"), sums[1] / 2, 1e-3);
}

Test(review, points_lost_are_null_without_a_verdict_and_absent_without_a_margin) {
    expect_answer(
        call_on((Host){.stop = STOP_SHUTDOWN}, API_REVIEW, "{'game':'go', 'size':7, 'moves':'D4'}"),
        "{'moves.0.points_lost':null, 'summary.black.mean_points_lost':null}");
    cr_expect_null(strstr(call(API_REVIEW, "{'moves':'h8', 'nodes':9}").text, "points_lost"));
}

Test(review, a_mirror_image_of_the_best_move_is_the_best_move) {
    static const char *const openings[] = {"d3", "c4", "f5", "e6"};
    for (int i = 0; i < 4; i++)
        expect_answer(
            call(API_REVIEW, "{'game':'othello', 'moves':'%s', 'nodes':999}", openings[i]),
            "{'moves.0.verdict':'best'}");
}

Test(review, moves_that_a_limit_kept_from_their_search_are_unreviewed) {
    Reply whole = call(API_REVIEW, "{" GAME "}");
    ApiLimits limits = API_DEFAULT_LIMITS;
    int partly_reviewed = 0;
    for (limits.max_total_time_ms = 1; limits.max_total_time_ms < 400;
         limits.max_total_time_ms += 23) {
        Reply cut = call_on((Host){.limits = &limits, .tick_ms = 1}, API_REVIEW, "{" GAME "}");
        const cJSON *entry = at(cut.json, "moves")->child, *full = at(whole.json, "moves")->child;
        int unreviewed = 0;
        for (; entry; entry = entry->next, full = full->next)
            if (strcmp(at(entry, "verdict")->valuestring, "unreviewed") == 0)
                unreviewed++;
            else
                cr_expect(cJSON_Compare(entry, full, true));
        cr_expect_eq(unreviewed > 0, strcmp(text_at(cut, "search.stopped_by"), "limit") == 0);
        partly_reviewed += unreviewed > 0 && unreviewed < 9;
    }
    cr_expect_gt(partly_reviewed, 2);
}

Test(review, a_default_budget_that_is_cut_to_almost_nothing_reviews_nothing) {
    ApiLimits limits = API_DEFAULT_LIMITS;
    limits.max_nodes = 50;
    expect_answer(call_on((Host){.limits = &limits}, API_REVIEW, "{'moves':'h8a1'}"),
                  "{'moves.1.verdict':'unreviewed', 'search.stopped_by':'limit'}");
    limits.max_nodes = 20000;
    expect_answer(call_on((Host){.limits = &limits}, API_REVIEW, "{'moves':'h8'}"),
                  "{'moves.0.verdict':'best', 'search.stopped_by':'limit'}");
}

Test(review, a_loser_who_passes_was_under_no_forced_loss) {
    Reply reply = call(API_REVIEW, "{'game':'go', 'size':5, 'komi':0.5, 'nodes':1000,"
                                   " 'moves':'C5 D5 C4 D4 C3 D3 C2 D2 C1 D1 B3 E3 pass pass'}");
    expect_no_contradiction(reply, "black");
    for (const cJSON *entry = at(reply.json, "moves")->child; entry; entry = entry->next)
        cr_expect_eq(cJSON_IsNull(at(entry, "forced_win")), entry->next != NULL);
}

Test(review, a_small_budget_calls_no_winning_move_a_missed_win) {
    expect_answer(call(API_REVIEW, "{'moves':'h8a1i8a3j8a5o15g8', 'nodes':5000}"),
                  "{'moves.6.verdict':'good'}");
}

Test(review, a_shutdown_leaves_no_figure_behind) {
    Reply reply = call_on((Host){.stop = STOP_SHUTDOWN}, API_REVIEW, "{" GAME ", 'stream':true}");
    expect_answer(reply, "{'moves.4.verdict':'unreviewed', 'moves.4.move':'j8', 'moves.4.pv':[],"
                         " 'moves.4.win_rate':null, 'moves.4.best_move':null, 'moves.4.loss':null,"
                         " 'moves.4.counters.threex':1, 'turning_point':null,"
                         " 'search':{'nodes':0, 'stopped_by':'shutdown'}}");
    cr_expect_eq(cJSON_GetArraySize(reply.events), 0);
}

static Evaluation estimate(double win_rate, int score) {
    return (Evaluation){score, win_rate, {.side = SIDE_NONE}};
}

static Evaluation won_by(Side side, int score) {
    return (Evaluation){score, side == SIDE_FIRST, {side, 9, true}};
}

Test(review, verdicts_follow_the_movers_loss) {
    static const struct {
        double win_rate;
        Verdict verdict;
    } cases[] = {{0.4, VERDICT_GOOD},
                 {0.549, VERDICT_GOOD},
                 {0.55, VERDICT_INACCURACY},
                 {0.65, VERDICT_MISTAKE},
                 {0.8, VERDICT_BLUNDER}};
    Evaluation level = estimate(0.5, 0);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        cr_expect_eq(
            verdict_of_cost((Stakes){.side = SIDE_SECOND}, level, estimate(cases[i].win_rate, 0)),
            cases[i].verdict);
        cr_expect_eq(verdict_of_cost((Stakes){.side = SIDE_FIRST}, level,
                                     estimate(1 - cases[i].win_rate, 0)),
                     cases[i].verdict);
    }
}

Test(review, verdicts_follow_the_margin_where_the_result_stands) {
    Stakes black = {SIDE_FIRST, 400, true};
    Evaluation best = won_by(SIDE_FIRST, 4000);
    cr_expect_eq(verdict_of_cost(black, best, won_by(SIDE_FIRST, 3800)), VERDICT_GOOD);
    cr_expect_eq(verdict_of_cost(black, best, won_by(SIDE_FIRST, 3600)), VERDICT_INACCURACY);
    cr_expect_eq(verdict_of_cost(black, best, won_by(SIDE_FIRST, 2800)), VERDICT_MISTAKE);
    cr_expect_eq(verdict_of_cost(black, best, won_by(SIDE_FIRST, 800)), VERDICT_BLUNDER);
    // A guess of the same margin has a better win rate than a certain loss, but is no better.
    cr_expect_eq(verdict_of_cost(black, estimate(0.25, -900), won_by(SIDE_SECOND, -1000)),
                 VERDICT_GOOD);
}

Test(review, discs_thrown_away_in_a_won_game_are_an_error) {
    Reply lines =
        call(API_ANALYZE, "{'game':'othello', 'multipv':32, 'nodes':30000000, 'moves':'%s'}",
             OTHELLO_40 "c1b1f1g1c2b8");
    cr_assert_str_eq(text_at(lines, "search.stopped_by"), "solved");
    int errors = 0;
    const cJSON *line;
    cJSON_ArrayForEach(line, at(lines.json, "lines")) {
        double dropped = number_at(lines, "score") - at(line, "score")->valuedouble;
        if (at(line, "score")->valueint <= 0 || dropped < 400)
            continue;
        Reply review = review_othello(OTHELLO_40 "c1b1f1g1c2b8", at(line, "move")->valuestring);
        expect_answer(review, "{'moves.0.loss':0, 'moves.0.win_rate':1}");
        cr_expect_str_eq(text_at(review, "moves.0.verdict"), dropped >= 2400   ? "blunder"
                                                             : dropped >= 1200 ? "mistake"
                                                                               : "inaccuracy");
        errors++;
    }
    cr_expect_gt(errors, 0);
}

static Judgement judged(Side side, double best_win_rate, double win_rate) {
    Evaluation best = estimate(best_win_rate, 0), played = estimate(win_rate, 0);
    return (Judgement){side, verdict_of_cost((Stakes){.side = side}, best, played), best, played,
                       0};
}

Test(review, the_turning_point_is_a_loss_that_was_never_made_good) {
    const Judgement game[] = {
        judged(SIDE_FIRST, 0.5, 0.5),   judged(SIDE_SECOND, 0.5, 1),  judged(SIDE_FIRST, 1, 0.55),
        judged(SIDE_SECOND, 0.55, 0.9), judged(SIDE_FIRST, 0.9, 0.9), judged(SIDE_SECOND, 0.9, 1),
    };
    cr_expect_eq(verdict_turning_point(game, 1), 0);
    cr_expect_eq(verdict_turning_point(game, 2), 2);
    cr_expect_eq(verdict_turning_point(game, 3), 3);
    cr_expect_eq(verdict_turning_point(game, 6), 4);
}

Test(review, walking_into_a_forced_loss_is_an_error_however_far_behind) {
    Stakes white = {.side = SIDE_SECOND};
    Evaluation lost = won_by(SIDE_FIRST, 29991);
    cr_expect_eq(verdict_of_cost(white, estimate(0.97, 1100), estimate(1, 3000)), VERDICT_GOOD);
    cr_expect_eq(verdict_of_cost(white, estimate(0.97, 1100), lost), VERDICT_BLUNDER);
    cr_expect_eq(verdict_of_cost(white, estimate(0.999, 2200), lost), VERDICT_INACCURACY);
    cr_expect_eq(verdict_of_cost(white, estimate(1, 3000), lost), VERDICT_INACCURACY);
    cr_expect_eq(verdict_of_cost(white, won_by(SIDE_FIRST, 29981), lost), VERDICT_GOOD);
    Judgement slip = {SIDE_SECOND, VERDICT_INACCURACY, estimate(0.999, 2200), lost, 0.001};
    cr_expect_eq(verdict_turning_point(&slip, 1), 0);
    // Black could have blocked white's open three on the edge, and kept the centre.
    expect_answer(call(API_REVIEW, "{'black':'h8i9a15', 'white':'c1d1e1', 'moves':'o15'}"),
                  "{'moves.0.verdict':'blunder', 'moves.0.win_rate':0, 'turning_point':1}");
}

Test(review, an_error_is_explained_by_what_it_allowed_or_missed) {
    static const char *const cases[][2] = {
        {"'black':'h8i8j8', 'white':'g7i9', 'moves':'a1'", "from black's open three at h8-j8; "},
        {"'black':'h8i8j8k8', 'white':'g8h9i9j10', 'moves':'o15'",
         "o15 misses a forced win: a five at l8 from black's four at h8-k8."},
        {"'black':'a1b1c1d1', 'white':'h8o1o15', 'moves':'k8'",
         "k8 allows a five at e1 from black's four at a1-d1; e1 stopped it."},
        {"'rule':'renju', 'black':'h8i8j9j10', 'white':'a1a15o1o15', 'moves':'j8'",
         "j8 makes a forbidden double three"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *said = text_at(call(API_REVIEW, "{%s}", cases[i][0]), "moves.0.explanation");
        cr_expect(strstr(said, cases[i][1]), "%s", said);
    }
}

Test(review, the_refutation_is_the_next_moves_best_line) {
    Reply reply = call(API_REVIEW, "{" GAME "}");
    for (const cJSON *entry = at(reply.json, "moves")->child; entry->next; entry = entry->next)
        cr_expect(cJSON_Compare(at(entry, "refutation"), at(entry->next, "pv"), true));
    expect_answer(reply, "{'moves.8.refutation':[]}");
}

Test(review, the_summary_counts_each_sides_verdicts) {
    expect_answer(call(API_REVIEW, "{'black':'a1b1c1d1', 'white':'h8o1o15', 'moves':'k8e1'}"),
                  "{'summary.black.accuracy':100, 'summary.black.best':1,"
                  " 'summary.black.blunder':0, 'summary.white.blunder':1, 'summary.white.best':0}");
    expect_answer(call(API_REVIEW, "{'moves':[]}"), "{'summary.black.accuracy':null}");
}

Test(review, accuracy_follows_the_stated_formula) {
    // Scores of 100 and 40.02, with weights of 0.5 and 10.
    const Judgement moves[] = {
        {SIDE_FIRST, VERDICT_BEST, {.win_rate = 0.5}, {.win_rate = 0.5}, 0},
        {.side = SIDE_SECOND, .verdict = VERDICT_UNREVIEWED},
        {SIDE_FIRST, VERDICT_MISTAKE, {.win_rate = 0.5}, {.win_rate = 0.3}, 0.2},
    };
    cr_expect_float_eq(verdict_accuracy(moves, 3, SIDE_FIRST), (42.88 + 57.16) / 2, 0.05);
    cr_expect(isnan(verdict_accuracy(moves, 3, SIDE_SECOND)));
}

Test(review, other_games_name_what_an_error_allowed_or_missed) {
    static const char *const cases[][2] = {
        {"'game':'tafl', 'rule':'brandubh', 'attackers':'d7 g4 e1 f2 b3 c2', 'defenders':'c3 b5',"
         " 'to_move':'attackers', 'moves':'g4-g5'",
         "misses a forced win: d7-d3, which wins (the king is taken). It also allows the king's"},
        // No reply is known before the throw.
        {"'game':'senet', 'x':'12,15,26', 'o':'18,25', 'moves':'2:26-28'", "%. Better was 2:15-17"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *said = text_at(call(API_REVIEW, "{%s}", cases[i][0]), "moves.0.explanation");
        cr_expect(strstr(said, cases[i][1]), "%s", said);
    }
}
