#include "tests/api/calls.h"

API_SUITE(solve);

#define DOUBLE_THREE_AT_J8 "'moves':'h8a1i8a15j9o1j10o15'"

Test(solve, a_win_comes_with_a_line_that_ends_the_game) {
    Reply reply = call(API_SOLVE, "{" DOUBLE_THREE_AT_J8 "}");
    expect_answer(reply, "{'method':'vct', 'result':'win', 'search.stopped_by':'solved'}");
    cr_expect_str_eq(text_at(reply, "best_move"), text_at(reply, "line.0"));
    cr_expect_geq(number_at(reply, "plies"), count_at(reply, "line"));
    cr_expect(reply.repeatable);

    cJSON *replay = cJSON_Parse("{\"black\":\"h8i8j9j10\", \"white\":\"a1a15o1o15\"}");
    cJSON_AddItemToObject(replay, "moves", cJSON_Duplicate(at(reply.json, "line"), true));
    expect_answer(call_json(API_POSITION, replay), "{'winner':'black'}");
    cJSON_Delete(replay);
}

Test(solve, none_is_about_the_method) {
    expect_answer(call(API_SOLVE, "{" DOUBLE_THREE_AT_J8 ", 'method':'vcf'}"),
                  "{'method':'vcf', 'result':'none', 'best_move':null, 'plies':null, 'line':[]}");
    expect_error(call(API_SOLVE, "{'method':'vcx'}"), 422, "unknown_value", "method", "vcf");
}

Test(solve, too_small_a_budget_is_unknown) {
    expect_answer(call(API_SOLVE, "{" DOUBLE_THREE_AT_J8 ", 'depth':3}"),
                  "{'result':'unknown', 'best_move':null, 'search.stopped_by':'depth'}");
    expect_answer(call(API_SOLVE, "{" DOUBLE_THREE_AT_J8 ", 'nodes':1}"),
                  "{'result':'unknown', 'search.stopped_by':'nodes'}");
}

Test(solve, a_finished_game_has_no_win_left) {
    expect_answer(call(API_SOLVE, "h8h9i8i9j8j9k8k9l8"),
                  "{'result':'none', 'status':'won', 'winner':'black'}");
}
