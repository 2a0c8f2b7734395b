// How searches share the workers and the queue, and what is refused instead of served badly.
#include <sys/socket.h>

#include "tests/http/client.h"

TestSuite(http_sharing, .fini = harness_finish, .timeout = 600);

#define BUSY "tengen_workers_busy"
#define PAUSED "tengen_searches_paused"
#define WAITING "tengen_queue_depth"
#define BRIEF_SEARCH "{\"moves\":\"h8i9\",\"nodes\":20000}"
#define LONG_TIMED_SEARCH "{\"moves\":\"h8i9\",\"time_ms\":600}"

// As a proxy passes a request on. The client may have made up the addresses before the last.
static int post_for(const char *client, const char *body) {
    static int forged;
    return raw_open(text_of("POST /v1/analyze HTTP/1.1\r\nHost: t\r\nConnection: close\r\n"
                            "X-Forwarded-For: 198.51.100.%d, %s\r\nContent-Length: %zu\r\n\r\n%s",
                            ++forged, client, strlen(body), body));
}

// With one worker, these take every thread that one client's long searches may have.
static void take_a_share_of_threads(const char *client) {
    post_for(client, ENDLESS_SEARCH);
    post_for(client, ENDLESS_SEARCH);
    await_metric(PAUSED, 1);
}

Test(http_sharing, short_searches_pass_long_ones_and_find_what_they_would_alone) {
    server_start("--workers 2");
    const cJSON *alone = cJSON_GetObjectItem(ANALYZE(BRIEF_SEARCH).json, "lines");
    const struct {
        const char *path, *body;
        int count;
    } hogs[] = {
        {"/v1/batch", batch_of(ENDLESS_SEARCH, 2), 1},
        {"/v1/review", ENDLESS_REVIEW, 3},
        {"/v1/analyze", ENDLESS_SEARCH, 20},
        {"/v1/batch", batch_of(BRIEF_SEARCH, 1000), 2},
    };
    for (size_t i = 0; i < sizeof hogs / sizeof *hogs; i++) {
        int last = -1;
        for (int copy = 0; copy < hogs[i].count; copy++)
            last = raw_post(hogs[i].path, hogs[i].body);
        await_metric(BUSY, 2);
        Reply reply = ANALYZE(BRIEF_SEARCH);
        cr_expect(cJSON_Compare(cJSON_GetObjectItem(reply.json, "lines"), alone, true), "%s",
                  reply.body);
        cr_expect_not(raw_has_input(last, 0));
    }
}

// On a busy machine a search may get too little of its time, and is then rightly refused.
static Reply analyze_patiently(const char *request) {
    Reply reply = ANALYZE(request);
    for (int tries = 1; reply.status == 503 && tries < 20; tries++)
        reply = ANALYZE(request);
    return reply;
}

Test(http_sharing, a_timed_search_behind_a_long_one_searches) {
    static const char request[] = "{\"moves\":\"h8i9\",\"time_ms\":500}";
    server_start("--workers 1");
    raw_post("/v1/analyze", ENDLESS_SEARCH);
    await_metric(BUSY, 1);
    const Reply replies[] = {analyze_patiently(request), analyze_patiently(padded(request))};
    for (size_t i = 0; i < 2; i++) {
        EXPECT_TEXT(json_text(replies[i].json, "search.stopped_by"), "time");
        cr_expect_gt(json_number(replies[i].json, "search.depth"), 2);
    }
}

Test(http_sharing, a_search_that_gets_no_thread_in_time_is_refused) {
    server_start("--workers 1");
    take_a_share_of_threads("127.0.0.1");
    EXPECT_ERROR(ANALYZE(LONG_TIMED_SEARCH), 503, "overloaded");
    EXPECT_ERROR(ANALYZE(padded(LONG_TIMED_SEARCH)), 503, "overloaded");
    EXPECT_ERROR(HTTP(.path = "/v1/analyze?stream=true", .body = LONG_TIMED_SEARCH), 503,
                 "overloaded");
    EXPECT_ERROR(HTTP(.path = "/v1/solve", .body = LONG_TIMED_SEARCH), 503, "overloaded");
    cr_expect_eq(metric("tengen_nodes_total"), 0);
    EXPECT_STATUS(raw_reply(post_for("192.0.2.1", "{\"moves\":\"h8i9\",\"depth\":3}")), 200);
}

// The stranger gets half of the worker, and the other half goes three ways.
Test(http_sharing, a_search_that_gets_too_few_turns_is_refused) {
    server_start("--workers 1");
    post_for("192.0.2.1", ENDLESS_SEARCH);
    await_metric(BUSY, 1);
    raw_post("/v1/batch", batch_of("{}", 1000));
    await_metric(PAUSED, 1);
    Reply reply = {0};
    for (int tries = 0; tries < 10 && reply.status != 503; tries++) // a busy machine blurs turns
        reply = ANALYZE(LONG_TIMED_SEARCH);
    EXPECT_ERROR(reply, 503, "overloaded");
    EXPECT_IN(reply.body, "a quarter of its time");
}

Test(http_sharing, an_entry_of_a_batch_loses_no_time_to_others) {
    server_start("--workers 1");
    post_for("192.0.2.1", ENDLESS_SEARCH);
    await_metric(BUSY, 1);
    double start_ms = clock_now_ms();
    Reply reply = HTTP(.path = "/v1/batch", .body = batch_of(LONG_TIMED_SEARCH, 1));
    EXPECT_IN(reply.body, "\"stopped_by\":\"time\"");
    cr_expect_gt(clock_now_ms() - start_ms, 700);
}

Test(http_sharing, a_slow_upload_costs_no_search_time) {
    static const char body[] = "{\"moves\":\"h8i9\",\"time_ms\":300}";
    server_start("");
    int socket =
        raw_open(text_of("POST /v1/analyze HTTP/1.0\r\nContent-Length: %zu\r\n\r\n", strlen(body)));
    clock_sleep_ms(400);
    raw_send(socket, body);
    cr_expect_gt(json_number(raw_reply(socket).json, "search.depth"), 2);
}

Test(http_sharing, one_client_may_fill_an_idle_server) {
    enum { COUNT = 66 };
    int sockets[COUNT];
    server_start("--workers 2");
    for (int i = 0; i < COUNT; i++)
        sockets[i] = raw_post("/v1/analyze", "{\"moves\":\"h8i9\",\"nodes\":500}");
    for (int i = 0; i < COUNT; i++)
        EXPECT_STATUS(raw_reply(sockets[i]), 200);
}

Test(http_sharing, a_full_queue_is_divided_among_its_clients) {
    server_start("--workers 1 --queue 5");
    take_a_share_of_threads("192.0.2.1");
    int waiting[4];
    for (int i = 0; i < 4; i++) {
        waiting[i] = post_for("192.0.2.1", ENDLESS_SEARCH);
        await_metric(WAITING, i + 1);
    }
    EXPECT_ERROR(raw_reply(post_for("192.0.2.1", SHORT_SEARCH)), 503, "overloaded");
    for (int i = 3; i > 0; i--) {
        post_for("192.0.2.2", ENDLESS_SEARCH);
        Reply displaced = raw_reply(waiting[i]);
        EXPECT_ERROR(displaced, 503, "overloaded");
        EXPECT_IN(displaced.body, "more than its share");
    }
    EXPECT_ERROR(raw_reply(post_for("192.0.2.2", SHORT_SEARCH)), 503, "overloaded");
    cr_expect_not(raw_has_input(waiting[0], 0));
    EXPECT_STATUS(ANALYZE(SHORT_SEARCH), 200);
}

Test(http_sharing, a_search_that_a_half_close_cancels_gives_no_result) {
    server_start("--workers 1 --io-threads 1");
    raw_open(""); // the daemon treats its oldest connection apart
    const char *const requests[][2] = {
        {"/v1/analyze", ENDLESS_SEARCH},
        {"/v1/analyze", padded(ENDLESS_SEARCH)},
        {"/v1/analyze", ENDLESS_STREAM},
        {"/v1/review", ENDLESS_REVIEW},
        {"/v1/review?stream=true", ENDLESS_REVIEW},
        {"/v1/review", "{\"moves\":\"h8\",\"time_ms\":30000}"},
        {"/v1/batch", batch_of(ENDLESS_SEARCH, 1)},
        {"/v1/batch", batch_of(ENDLESS_SEARCH, 3)},
    };
    for (size_t i = 0; i < 2 * sizeof requests / sizeof *requests; i++) {
        int socket = raw_post(requests[i / 2][0], requests[i / 2][1]);
        if (i % 2)
            await_metric(BUSY, 1);
        shutdown(socket, SHUT_WR);
        Reply reply = raw_reply(socket);
        EXPECT_IN(reply.body, "cancels the request");
        cr_expect(reply.status == 400 || strstr(reply.body, "event: error"), "%s", reply.head);
        cr_expect_null(strstr(reply.body, "\"limit\""), "%s", reply.body);
        await_metric(BUSY, 0);
    }
    take_a_share_of_threads("127.0.0.1");
    int waiting = raw_post("/v1/solve", "{\"moves\":\"h8i9\"}");
    shutdown(waiting, SHUT_WR);
    EXPECT_ERROR(raw_reply(waiting), 400, "bad_request");
}
