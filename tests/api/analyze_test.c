#include <string.h>

#include "tests/api/calls.h"

API_SUITE(analyze);

#define OPENING "'moves':'h8i9j8g8j9'"
#define OVERLINE_AT_K8 "'moves':'h8a1i8a3j8a5l8a7m8a9'"

static void expect_legal(Reply analysis, const char *position_fields) {
    Reply position = call(API_POSITION, "{%s}", position_fields);
    cr_expect(holds(at(position.json, "legal_moves"), text_at(analysis, "best_move")), "%s",
              analysis.text);
}

Test(analyze, a_plain_request_gets_a_search_and_the_breakdown) {
    Reply reply = call(API_ANALYZE, "{" OPENING "}");
    expect_answer(reply, "{'game':'gomoku', 'rule':'freestyle', 'size':15, 'engine':'search',"
                         " 'to_move':'white', 'status':'ongoing', 'search.stopped_by':'nodes'}");
    expect_legal(reply, OPENING);
    const char *best = text_at(reply, "best_move");
    cr_expect_str_eq(text_at(reply, "lines.0.move"), best);
    cr_expect_str_eq(text_at(reply, "lines.0.pv.0"), best);
    cr_expect_not_null(strstr(text_at(reply, "explanation"), best));
    cr_expect_eq(number_at(reply, "best_point.col"), best[0] - 'a');
    cr_expect_eq(count_at(reply, "counters"), 19);
    cr_expect_eq(number_at(reply, "search.nodes"), (double)reply.nodes);
    cr_expect(reply.repeatable);
}

Test(analyze, a_forbidden_block_leaves_a_legal_move_and_a_lost_game) {
    static const char position[] = "'rule':'renju', 'moves':'h8g6f6g5f7g4h7g3g2a1'";
    Reply reply = call(API_ANALYZE, "{%s, 'nodes':5000}", position);
    expect_answer(reply, "{'forced_win.side':'white', 'win_rate':0}");
    cr_expect(holds(at(reply.json, "forbidden"), "g7"));
    expect_legal(reply, position);
}

Test(analyze, a_five_that_was_passed_up_is_still_taken) {
    expect_answer(call(API_ANALYZE, "{'moves':'h8h7i7g9h6g5g7i6g8f8f6e5f5j10i10i11k9h10j12l10'}"),
                  "{'best_move':'e7'}");
}

Test(analyze, an_overline_is_worth_what_the_rule_says) {
    expect_answer(call(API_ANALYZE, "{" OVERLINE_AT_K8 "}"),
                  "{'best_move':'k8', 'forced_win':{'side':'black', 'plies':1, 'proved':true}}");
    Reply standard = call(API_ANALYZE, "{" OVERLINE_AT_K8 ", 'rule':'standard', 'only_moves':'k8',"
                                       " 'depth':2}");
    cr_expect_lt(number_at(standard, "win_rate"), 1);
    Reply renju = call(API_ANALYZE, "{" OVERLINE_AT_K8 ", 'rule':'renju', 'nodes':5000}");
    expect_answer(renju, "{'forbidden':['k8']}");
    cr_expect_str_neq(text_at(renju, "best_move"), "k8");
}

Test(analyze, a_lost_side_says_so_and_still_blocks) {
    Reply reply = call(API_ANALYZE, "{'moves':'h8a1i8a3j8a5k8'}");
    expect_answer(reply, "{'forced_win.side':'black', 'win_rate':1}");
    const char *best = text_at(reply, "best_move");
    cr_expect(strcmp(best, "g8") == 0 || strcmp(best, "l8") == 0, "%s", best);
}

Test(analyze, a_finished_game_has_every_field_and_no_move) {
    static const char *const games[][2] = {
        {"'moves':'h8h9i8i9j8j9k8k9l8'", "{'winner':'black', 'win_rate':1}"},
        {"'rule':'renju', 'moves':'h8a1i8a3j9a5j10a7j8'", "{'winner':'white', 'win_rate':0}"},
        {"'board':'XXOOXOOXXOXXOOXOOXXOXXOOX'", "{'status':'draw', 'win_rate':0.5}"},
    };
    int ongoing_fields = count_at(call(API_ANALYZE, "{'nodes':1}"), "");
    for (size_t i = 0; i < sizeof games / sizeof *games; i++) {
        Reply reply = call(API_ANALYZE, "{%s}", games[i][0]);
        expect_answer(reply, games[i][1]);
        expect_answer(reply, "{'best_move':null, 'best_point':null, 'to_move':null,"
                             " 'classic':null, 'lines':[], 'search.nodes':0}");
        cr_expect_eq(count_at(reply, ""), ongoing_fields);
        Reply classic = call(API_ANALYZE, "{%s, 'engine':'classic'}", games[i][0]);
        expect_answer(classic, "{'best_move':null, 'classic':null}");
        cr_expect_str_not_empty(text_at(classic, "explanation"));
    }
}

Test(analyze, the_classic_engine_answers_at_once_and_refuses_search_options) {
    Reply reply = call(API_ANALYZE, "{" OPENING ", 'engine':'classic'}");
    cr_expect_eq(reply.steps, 0);
    cr_expect_str_eq(text_at(reply, "best_move"), text_at(reply, "classic.move"));
    static const char *const left_out[] = {"score", "win_rate", "forced_win",
                                           "lines", "search",   "boards"};
    for (size_t i = 0; i < sizeof left_out / sizeof *left_out; i++)
        cr_expect_not(cJSON_HasObjectItem(reply.json, left_out[i]), "%s", left_out[i]);
    static const char *const options[] = {"nodes",   "depth", "time_ms", "threads",
                                          "multipv", "level", "seed",    "only_moves"};
    for (size_t i = 0; i < sizeof options / sizeof *options; i++)
        expect_error(call(API_ANALYZE, "{'engine':'classic', '%s':1}", options[i]), 400,
                     "conflicting_fields", options[i], "does not search");
    cr_expect_str_eq(call(API_ANALYZE, "{" OPENING ", 'engine':'classic', 'stream':true}").text,
                     reply.text);
}

Test(analyze, multipv_and_only_moves_choose_the_lines) {
    Reply three = call(API_ANALYZE, "{" OPENING ", 'depth':3, 'multipv':3}");
    expect_answer(three, "{'search.depth':3, 'search.stopped_by':'depth'}");
    cr_assert_eq(count_at(three, "lines"), 3);
    cr_expect_leq(number_at(three, "lines.0.score"), number_at(three, "lines.2.score"),
                  "white moves, and scores are black's");
    expect_answer(call(API_ANALYZE, "{" OPENING ", 'depth':2, 'only_moves':[{'row':0,'col':0}]}"),
                  "{'best_move':'a15', 'best_point':{'row':0, 'col':0}}");
    Reply two = call(API_ANALYZE, "{" OPENING ", 'depth':2, 'only_moves':'a1 j7', 'multipv':5}");
    cr_expect_eq(count_at(two, "lines"), 2);
}

Test(analyze, only_moves_must_be_legal_and_distinct) {
    static const char *const cases[][2] = {
        {OPENING ", 'only_moves':'a1h8'", "move 2 (h8): the square is taken"},
        {OPENING ", 'only_moves':'a1b2a1'", "move 3 (a1): it is in only_moves twice"},
        {OVERLINE_AT_K8 ", 'rule':'renju', 'only_moves':'k8'", "forbidden"},
        {"'moves':'h8h9i8i9j8j9k8k9l8', 'only_moves':'a1'", "the game is over"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        expect_error(call(API_ANALYZE, "{%s}", cases[i][0]), 422, "illegal_move", "only_moves",
                     cases[i][1]);
    expect_error(call(API_ANALYZE, "{'only_moves':[]}"), 422, "out_of_range", "only_moves",
                 "leave it out");
}

Test(analyze, level_and_seed_reach_the_search) {
    static const char request[] = "{'moves':'h8a1', 'level':2, 'seed':%d}";
    Reply first = call(API_ANALYZE, request, 1);
    cr_expect_lt(number_at(first, "search.nodes"),
                 number_at(call(API_GAMES, "{}"), "games.0.default_nodes") * 0.6);
    bool varies = false;
    for (int seed = 2; seed < 12; seed++)
        varies |= strcmp(call(API_ANALYZE, request, seed).text, first.text) != 0;
    cr_expect(varies);
    cr_expect_str_eq(call(API_ANALYZE, request, 1).text, first.text);
}

Test(analyze, a_stream_reports_each_depth_and_ends_with_the_same_answer) {
    Reply streamed = call(API_ANALYZE, "{" OPENING ", 'depth':4, 'stream':true}");
    cr_assert_eq(cJSON_GetArraySize(streamed.events), 4);
    int depth = 0;
    for (const cJSON *event = streamed.events->child; event; event = event->next) {
        cr_expect_eq(at(event, "search.depth")->valueint, ++depth);
        cr_expect(cJSON_IsNull(at(event, "search.stopped_by")));
    }
    cr_expect(cJSON_Compare(at(streamed.events, "3.lines"), at(streamed.json, "lines"), true));
    cr_expect_str_eq(streamed.text, call(API_ANALYZE, "{" OPENING ", 'depth':4}").text);
}

Test(analyze, time_counts_from_the_arrival) {
    Reply prompt = call_on((Host){.tick_ms = 1}, API_ANALYZE, "{" OPENING ", 'time_ms':200}");
    Reply late = call_on((Host){.queued_ms = 200}, API_ANALYZE, "{" OPENING ", 'time_ms':200}");
    expect_answer(prompt, "{'search.stopped_by':'time', 'search.queued_ms':0}");
    expect_answer(late, "{'search.stopped_by':'time', 'search.queued_ms':200}");
    expect_legal(late, OPENING);
    cr_expect_lt(late.nodes * 4, prompt.nodes);
    cr_expect_not(prompt.repeatable);
}

Test(analyze, an_interrupted_search_still_answers) {
    Reply reply = call_on((Host){.stop = STOP_SHUTDOWN}, API_ANALYZE, "{" OPENING ", 'depth':99}");
    expect_answer(reply, "{'search.stopped_by':'shutdown'}");
    expect_legal(reply, OPENING);
    cr_expect_not(reply.repeatable);
}

Test(analyze, several_threads_promise_no_repeat) {
    cr_expect_not(call(API_ANALYZE, "{'nodes':100, 'threads':2}").repeatable);
}
