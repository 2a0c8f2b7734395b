// Memory and connections that run short.
#include <sys/socket.h>

#include "tests/http/client.h"

TestSuite(http_room, .fini = harness_finish, .timeout = 600);

#define BUFFERED "tengen_buffered_bytes"
#define EVICTIONS "tengen_connection_evictions_total"
#define BOARDS "{\"size\":22,\"engine\":\"classic\",\"boards\":true}"

static int result_count(Reply reply) {
    return cJSON_GetArraySize(cJSON_GetObjectItem(reply.json, "results"));
}

// As a client does that follows Retry-After.
static Reply post_until_admitted(const char *path, const char *body) {
    double end_ms = clock_now_ms() + PATIENCE_MS;
    Reply reply;
    while ((reply = HTTP(.path = path, .body = body)).status == 503 && clock_now_ms() < end_ms)
        clock_sleep_ms(200);
    return reply;
}

Test(http_room, a_lone_request_is_served_whatever_it_takes) {
    server_start("--max-buffered-mb 1");
    cr_expect_eq(result_count(HTTP(.path = "/v1/batch", .body = batch_of(BOARDS, 300))), 300);
    await_metric(BUFFERED, 0);
    const char *row = text_of("[%s0]", repeated("0,", 14));
    const char *entry = text_of("{\"engine\":\"classic\",\"board\":[%s%s]}",
                                repeated(text_of("%s,", row), 14), row);
    cr_expect_eq(result_count(HTTP(.path = "/v1/batch", .body = batch_of(entry, 1000))), 1000);
    await_metric(BUFFERED, 0);
}

Test(http_room, work_that_would_not_fit_is_refused_and_small_requests_are_not) {
    server_start("--max-buffered-mb 4");
    int holder = raw_post("/v1/batch", batch_of(ENDLESS_SEARCH, 1000));
    await_metric("tengen_workers_busy", metric("tengen_workers"));
    const char *long_game =
        text_of("{\"game\":\"ming_mang\",\"moves\":\"%s\"}", repeated(" ", 1 << 16));
    const Reply refused[] = {
        HTTP(.path = "/v1/batch", .body = batch_of(BOARDS, 50)),
        HTTP(.path = "/v1/batch", .body = batch_of(BOARDS, 1000)),
        HTTP(.path = "/v1/position", .body = long_game),
    };
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++) {
        EXPECT_ERROR(refused[i], 503, "overloaded");
        EXPECT_IN(refused[i].body, "max_buffered_mb");
    }
    EXPECT_STATUS(ANALYZE(BOARDS), 200);
    EXPECT_STATUS(ANALYZE(padded(SHORT_SEARCH)), 200);
    cr_expect_eq(metric(EVICTIONS), 0);
    close(holder);
    await_metric(BUFFERED, 0);
    EXPECT_STATUS(HTTP(.path = "/v1/batch", .body = batch_of(BOARDS, 50)), 200);
}

// Kriegspiel's answers are several times the estimate.
Test(http_room, a_batch_that_outgrows_the_room_is_refused) {
    server_start("--max-buffered-mb 8");
    raw_post("/v1/batch", batch_of(ENDLESS_SEARCH, 400));
    await_metric("tengen_workers_busy", metric("tengen_workers"));
    const char *batch = batch_of("{\"game\":\"kriegspiel\",\"nodes\":1}", 600);
    EXPECT_ERROR(HTTP(.path = "/v1/batch", .body = batch), 503, "overloaded");
    cr_expect_gt(metric("tengen_nodes_total"), 0);
}

Test(http_room, clients_that_never_read_give_way) {
    server_start("--max-buffered-mb 16");
    const char *batch = batch_of(BOARDS, 500);
    int silent = raw_post("/v1/batch", batch);
    cr_assert(raw_has_input(silent, PATIENCE_MS));
    clock_sleep_ms(1500);
    EXPECT_STATUS(ANALYZE(padded(SHORT_SEARCH)), 200);
    cr_expect_eq(metric(EVICTIONS), 0, "there was room enough");
    cr_expect_eq(result_count(post_until_admitted("/v1/batch", batch)), 500);
    cr_expect_eq(metric(EVICTIONS), 1);
    cr_expect_null(raw_reply(silent).json);
    await_metric(BUFFERED, 0);
}

Test(http_room, a_client_that_reads_slowly_keeps_its_answer) {
    server_start("--max-buffered-mb 16");
    const char *batch = batch_of(BOARDS, 500);
    int slow = raw_post("/v1/batch", batch);
    static char block[1 << 16];
    for (int round = 0; round < 40; round++) {
        cr_assert_eq(recv(slow, block, sizeof block, MSG_WAITALL), (ssize_t)sizeof block);
        clock_sleep_ms(40);
    }
    EXPECT_ERROR(HTTP(.path = "/v1/batch", .body = batch), 503, "overloaded");
    raw_await(slow, "}]}\n");
    cr_expect_eq(metric(EVICTIONS), 0);
}

Test(http_room, an_upload_that_stalls_gives_way) {
    server_start("--max-buffered-mb 1 --request-timeout-ms 600000");
    const char *body = text_of("%s%s", CLASSIC, repeated(" ", 700000));
    int stalled =
        raw_open(text_of("POST /v1/analyze HTTP/1.0\r\nContent-Length: 800000\r\n\r\n%s", body));
    await_metric(BUFFERED, (double)strlen(body));
    EXPECT_STATUS(post_until_admitted("/v1/analyze", body), 200);
    cr_expect(raw_has_input(stalled, PATIENCE_MS));
    await_metric("tengen_requests_total{route=\"/v1/analyze\",status=\"408\"}", 1);
    await_metric(BUFFERED, 0);
}

Test(http_room, a_full_server_evicts_what_is_idle_or_stalled_but_no_search) {
    const char *const openings[] = {
        "",
        "GET /heal",
        "GET /healthz HTTP/1.1\r\nHost: t\r\n\r\n",
        "POST /v1/analyze HTTP/1.1\r\nHost: t\r\nContent-Length: 100000\r\n\r\n{",
        "POST /v1/analyze HTTP/1.1\r\nHost: t\r\nContent-Length: 2000000\r\n\r\n",
        text_of("GET /v1/analyze?%s HTTP/1.0\r\n\r\n", repeated("a&", 3000)),
        repeated("GET /openapi.yaml HTTP/1.1\r\nHost: t\r\n\r\n", 200),
    };
    server_start("--max-connections 3 --request-timeout-ms 600000 --idle-timeout-ms 600000");
    int search = raw_post("/v1/analyze", ENDLESS_SEARCH);
    for (size_t i = 0; i < sizeof openings / sizeof *openings; i++) {
        int sockets[] = {raw_open(openings[i]), raw_open(openings[i]), raw_open(openings[i])};
        Reply probe = raw_reply(raw_open("GET /healthz HTTP/1.0\r\n\r\n"));
        cr_expect_eq(probe.status, 200, "behind %.60s", openings[i]);
        for (size_t k = 0; k < 3; k++)
            close(sockets[k]);
    }
    cr_expect_not(raw_has_input(search, 0));
    cr_expect_eq(metric("tengen_connection_timeouts_total"), 0);
}
