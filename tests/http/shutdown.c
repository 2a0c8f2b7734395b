// SIGTERM: every request that was sent gets its answer, and the exit status is 0.
#include <signal.h>

#include "tests/http/client.h"
#include "tests/support/effort.h"

TestSuite(http_shutdown, .fini = harness_finish, .timeout = 600);

static void await_status(Request request, int status) {
    double end_ms = clock_now_ms() + PATIENCE_MS;
    while (http_send(request).status != status) {
        cr_assert_lt(clock_now_ms(), end_ms, "%s never gave %d", request.path, status);
        clock_sleep_ms(10);
    }
}

Test(http_shutdown, during_the_delay_only_readiness_fails) {
    server_start("--drain-delay-ms 600000");
    server_signal(SIGTERM);
    await_status((Request){.path = "/readyz"}, 503);
    EXPECT_STATUS(GET("/healthz"), 200);
    Reply reply = ANALYZE(SHORT_SEARCH);
    EXPECT_TEXT(json_text(reply.json, "search.stopped_by"), "nodes");
    EXPECT_TEXT(header_of(reply, "Connection"), "close");
    server_stop(); // a second signal ends the wait
}

Test(http_shutdown, the_delay_runs_out_by_itself) {
    server_start("--drain-delay-ms 300");
    double start_ms = clock_now_ms();
    server_stop();
    cr_expect_geq(clock_now_ms() - start_ms, 300);
}

Test(http_shutdown, accepted_work_may_finish) {
    server_start("--drain-timeout-ms 600000");
    int socket = raw_post("/v1/analyze", "{\"moves\":\"h8i9\",\"time_ms\":1500,\"stream\":true}");
    raw_await(socket, "text/event-stream");
    server_signal(SIGTERM);
    raw_await(socket, "\"stopped_by\":\"time\"");
    server_expect_exit();
}

Test(http_shutdown, new_work_is_refused_while_the_old_goes_on) {
    server_start("--workers 2 --drain-timeout-ms 600000");
    int socket = raw_post("/v1/analyze", ENDLESS_SEARCH);
    await_metric("tengen_workers_busy", 1);
    server_signal(SIGTERM);
    await_status((Request){.path = "/v1/analyze", .body = SHORT_SEARCH}, 503);
    Reply refused = ANALYZE(SHORT_SEARCH);
    EXPECT_ERROR(refused, 503, "shutting_down");
    EXPECT_TEXT(header_of(refused, "Retry-After"), "1");
    cr_expect_not(raw_has_input(socket, 200));
    server_signal(SIGINT);
    EXPECT_TEXT(json_text(raw_reply(socket).json, "search.stopped_by"), "shutdown");
    server_expect_exit();
}

Test(http_shutdown, running_work_is_cut_short_and_searches_that_never_began_are_refused) {
    server_start("--workers 1 --drain-timeout-ms 600");
    int search = raw_post("/v1/analyze", ENDLESS_SEARCH);
    int stream = raw_post("/v1/analyze", ENDLESS_STREAM);
    await_metric("tengen_searches_paused", 1);
    int waiting[] = {raw_post("/v1/analyze", ENDLESS_SEARCH), raw_post("/v1/solve", "{}")};
    int review = raw_post("/v1/review", ENDLESS_REVIEW);
    int batch = raw_post("/v1/batch", batch_of(ENDLESS_SEARCH, 3));
    await_metric("tengen_queue_depth", 4);
    server_stop();
    Reply reply = raw_reply(search);
    cr_expect_str_not_empty(json_text(reply.json, "best_move"));
    EXPECT_TEXT(json_text(reply.json, "search.stopped_by"), "shutdown");
    EXPECT_TEXT(header_of(reply, "Cache-Control"), "no-store");
    EXPECT_IN(raw_reply(stream).body, "event: result");
    EXPECT_ERROR(raw_reply(waiting[0]), 503, "shutting_down");
    EXPECT_ERROR(raw_reply(waiting[1]), 503, "shutting_down");
    cr_expect_eq(cJSON_GetArraySize(cJSON_GetObjectItem(raw_reply(review).json, "moves")), 6);
    const cJSON *results = cJSON_GetObjectItem(raw_reply(batch).json, "results");
    cr_expect_eq(cJSON_GetArraySize(results), 3);
    for (const cJSON *result = results->child; result; result = result->next)
        EXPECT_TEXT(json_text(result, "error.code"), "shutting_down");
}

Test(http_shutdown, a_request_that_is_still_arriving_is_answered) {
    server_start("");
    int socket = raw_open("GET /healthz HTTP/1.1\r\n");
    server_signal(SIGTERM);
    server_await_log("event", "draining");
    clock_sleep_ms(100);
    raw_send(socket, "Host: t\r\n\r\n");
    EXPECT_STATUS(raw_reply(socket), 200);
    server_expect_exit();
}

static bool is_whole(Reply reply) {
    bool ended = strstr(reply.body, "event: result") || strstr(reply.body, "event: error");
    bool streamed = ended && strstr(reply.body, "\r\n0\r\n\r\n");
    return (reply.status == 200 || reply.status == 503) && (reply.json || streamed);
}

// The signal comes at various moments: in every other round, before the requests have been read.
Test(http_shutdown, many_shutdowns_under_load_lose_no_answer) {
    enum { CLIENTS = 24 };
    const char *const requests[][2] = {
        {"/v1/analyze", SHORT_SEARCH},         {"/v1/analyze", CLASSIC},
        {"/v1/analyze", ENDLESS_SEARCH},       {"/v1/analyze", ENDLESS_STREAM},
        {"/v1/analyze", padded(SHORT_SEARCH)}, {"/v1/analyze?threads=2", ENDLESS_SEARCH},
        {"/v1/review", ENDLESS_REVIEW},        {"/v1/batch", batch_of(SHORT_SEARCH, 5)},
    };
    int cut_short = 0;
    for (int round = 0; round < test_count(8, 100); round++) {
        server_start(text_of("--workers 2 --queue 14 --drain-timeout-ms %d", round % 3 * 10));
        int sockets[CLIENTS];
        for (int i = 0; i < CLIENTS; i++) {
            const char *const *request = requests[(size_t)(i + round) % 8];
            sockets[i] = raw_post(request[0], request[1]);
        }
        clock_sleep_ms(round % 2 * (round % 23));
        server_signal(SIGTERM);
        for (int i = 0; i < CLIENTS; i++) {
            Reply reply = raw_reply(sockets[i]);
            cr_assert(is_whole(reply), "round %d, client %d: %.300s", round, i, reply.head);
            cut_short += strstr(reply.body, "\"stopped_by\":\"shutdown\"") != NULL;
        }
        server_expect_exit();
    }
    cr_expect_gt(cut_short, 0, "no shutdown met a running search");
}
