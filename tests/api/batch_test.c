#include <stdio.h>

#include "tests/api/calls.h"

API_SUITE(batch);

Test(batch, each_result_is_what_its_request_gets_alone) {
    static const char *const requests[] = {
        "{'moves':'h8i9', 'nodes':2000}", "{'moves':'h8h8'}",
        "{'engine':'classic', 'size':9}", "{'nodse':1}",
        "{'record':'h8 g7', 'depth':2}",  "{'size':9, 'size':9}",
    };
    char body[256];
    snprintf(body, sizeof body, "{'requests':[%s,%s,%s,%s,%s,%s]}", requests[0], requests[1],
             requests[2], requests[3], requests[4], requests[5]);
    Reply reply = call_on((Host){.last_step_first = true}, API_BATCH, body);
    cr_assert_eq(count_at(reply, "results"), 6);
    int index = 0;
    for (const cJSON *result = at(reply.json, "results")->child; result; result = result->next) {
        Reply alone = call(API_ANALYZE, "%s", requests[index++]);
        cr_expect(cJSON_Compare(result, alone.json, true), "%s", alone.text);
    }
    cr_expect(reply.repeatable);
}

Test(batch, an_entry_is_an_object_that_does_not_stream) {
    expect_answer(call(API_BATCH, "{'requests':['h8', null, {'stream':true}]}"),
                  "{'results.0.error.code':'wrong_type', 'results.1.error.code':'wrong_type',"
                  " 'results.2.error.field':'stream'}");
}

Test(batch, needs_a_list_of_requests) {
    expect_answer(call(API_BATCH, "{'requests':[]}"), "{'results':[]}");
    expect_error(call(API_BATCH, "{}"), 400, "missing_field", "requests", "needs");
    expect_error(call(API_BATCH, "{'requests':{}}"), 400, "wrong_type", "requests", "a list");
    expect_error(call(API_BATCH, "[{}]"), 400, "invalid_json", NULL, "JSON object");
    expect_error(call(API_BATCH, "{'requests':[], 'stream':true}"), 400, "unknown_field", "stream",
                 "requests");
}

Test(batch, a_late_entry_gets_its_whole_time) {
    Reply reply = call_on((Host){.tick_ms = 1}, API_BATCH,
                          "{'requests':[{'moves':'h8','time_ms':40},{'moves':'h8','time_ms':40}]}");
    cr_expect_eq(number_at(reply, "results.0.search.nodes"),
                 number_at(reply, "results.1.search.nodes"));
    cr_expect_geq(number_at(reply, "results.1.search.queued_ms"), 40);
    cr_expect_not(reply.repeatable);
}
