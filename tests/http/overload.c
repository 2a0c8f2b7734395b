// Busy workers, full queues, and clients that leave or dawdle.
#include <signal.h>
#include <sys/socket.h>

#include "tests/http/client.h"

TestSuite(http_overload, .fini = harness_finish, .timeout = 600);

#define BUSY "tengen_workers_busy"
#define WAITING "tengen_queue_depth"

static int occupy_a_worker(void) {
    int socket = raw_post("/v1/analyze", ENDLESS_SEARCH);
    await_metric(BUSY, 1);
    return socket;
}

Test(http_overload, a_full_queue_refuses_searches_and_nothing_else) {
    server_start("--workers 1 --queue 2");
    int sockets[] = {occupy_a_worker(), raw_post("/v1/analyze", ENDLESS_SEARCH),
                     raw_post("/v1/analyze", ENDLESS_SEARCH)};
    await_metric("tengen_searches_paused", 1);
    await_metric(WAITING, 1);
    const Reply refused[] = {ANALYZE(SHORT_SEARCH), ANALYZE(ENDLESS_STREAM),
                             ANALYZE(padded(SHORT_SEARCH))};
    for (size_t i = 0; i < 3; i++) {
        EXPECT_ERROR(refused[i], 503, "overloaded");
        EXPECT_TEXT(header_of(refused[i], "Retry-After"), "1");
    }
    EXPECT_STATUS(GET("/healthz"), 200);
    EXPECT_STATUS(GET("/readyz"), 200);
    EXPECT_STATUS(ANALYZE(CLASSIC), 200);
    EXPECT_STATUS(ANALYZE("{\"moves\":\"h8h8\"}"), 422);
    for (size_t i = 0; i < 3; i++)
        cr_expect_not(raw_has_input(sockets[i], 0));

    // A client that leaves gives up its place, whether its search has begun or not.
    close(sockets[1]);
    close(sockets[2]);
    await_metric(WAITING, 0);
    close(sockets[0]);
    await_metric(BUSY, 0);
    EXPECT_STATUS(ANALYZE(SHORT_SEARCH), 200);
}

Test(http_overload, with_no_queue_one_client_is_never_refused) {
    server_start("--workers 1 --queue 0");
    for (int i = 0; i < 50; i++)
        EXPECT_STATUS(ANALYZE("{\"moves\":\"h8i9\",\"depth\":1}"), 200);
}

Test(http_overload, an_idle_worker_helps_until_a_request_needs_it) {
    server_start("--workers 2");
    int shared = raw_post("/v1/analyze?threads=2", ENDLESS_SEARCH);
    await_metric("tengen_workers_helping", 1);
    EXPECT_STATUS(ANALYZE(SHORT_SEARCH), 200);
    await_metric("tengen_workers_helping", 1);
    close(shared);
    await_metric(BUSY, 0);
    Reply reply = ANALYZE("{\"moves\":\"h8i9\",\"time_ms\":500,\"threads\":2}");
    cr_expect_eq(json_number(reply.json, "search.threads"), 2);
}

Test(http_overload, a_client_that_leaves_frees_its_workers) {
    server_start("--workers 2");
    const struct {
        const char *path, *body;
        int workers;
    } cases[] = {
        {"/v1/analyze", ENDLESS_SEARCH, 1},
        {"/v1/analyze", ENDLESS_STREAM, 1},
        {"/v1/analyze", padded(ENDLESS_STREAM), 1},
        {"/v1/review", ENDLESS_REVIEW, 2},
        {"/v1/review?stream=true", ENDLESS_REVIEW, 2},
        {"/v1/batch", batch_of(ENDLESS_SEARCH, 3), 2},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        int socket = raw_post(cases[i].path, cases[i].body);
        await_metric(BUSY, cases[i].workers);
        close(socket);
        await_metric(BUSY, 0);
        await_metric(WAITING, 0);
    }
    await_metric("tengen_requests_total{route=\"/v1/analyze\",status=\"499\"}", 3);
    await_metric("tengen_connections", 1);
}

static const char *const OPENINGS[] = {
    "",
    "GET /heal",
    "GET /healthz HTTP/1.1\r\nX-Slow: ",
    "POST /v1/analyze HTTP/1.1\r\nHost: t\r\nContent-Length: 100000\r\n\r\n{",
};

// Every opening but the first is then continued, a byte at a time.
static void open_slow_connections(int *sockets, int count) {
    for (int i = 0; i < count; i++)
        sockets[i] = raw_open(OPENINGS[i % 4]);
}

static void drip(const int *sockets, int count) {
    for (int i = 0; i < count; i++)
        if (i % 4 != 0)
            raw_send(sockets[i], "a");
}

Test(http_overload, five_hundred_slow_connections_keep_nobody_out) {
    enum { COUNT = 500 };
    int sockets[COUNT];
    server_start("--request-timeout-ms 60000");
    open_slow_connections(sockets, COUNT);
    await_metric("tengen_connections", COUNT + 1);
    for (int round = 0; round < 3; round++) {
        drip(sockets, COUNT);
        EXPECT_STATUS(ANALYZE(SHORT_SEARCH), 200);
    }
    cr_expect_eq(metric("tengen_connection_timeouts_total"), 0);
    for (int i = 0; i < COUNT; i++)
        close(sockets[i]);
}

Test(http_overload, a_byte_now_and_then_does_not_extend_the_deadline) {
    enum { COUNT = 24 };
    int sockets[COUNT];
    server_start("--request-timeout-ms 1000");
    double start_ms = clock_now_ms();
    open_slow_connections(sockets, COUNT);
    for (int i = 0; i < COUNT; i++)
        while (!raw_has_input(sockets[i], 100) && clock_now_ms() < start_ms + PATIENCE_MS)
            drip(sockets, COUNT);
    cr_expect_geq(clock_now_ms() - start_ms, 1000);
    cr_expect_eq(metric("tengen_connection_timeouts_total"), COUNT);
    await_metric("tengen_requests_total{route=\"/v1/analyze\",status=\"408\"}", COUNT / 4.0);
}

Test(http_overload, a_close_that_comes_with_data_is_noticed_before_any_deadline) {
    server_start("--request-timeout-ms 600000");
    server_signal(SIGSTOP); // so that the data and the close are there at the first read
    for (int i = 0; i < 4; i++)
        close(raw_open(OPENINGS[i]));
    int half_closed = raw_open("GET /healthz HTTP/1.1\r\nHost: t\r\n\r\n");
    shutdown(half_closed, SHUT_WR);
    server_signal(SIGCONT);
    EXPECT_STATUS(raw_reply(half_closed), 200);
    await_metric("tengen_connections", 1);
}

static int open_kept_alive(void) {
    int socket = raw_open("GET /healthz HTTP/1.1\r\nHost: t\r\n\r\n");
    raw_await(socket, "\"ok\"}\n");
    return socket;
}

Test(http_overload, an_idle_connection_is_closed_but_a_long_search_is_not) {
    server_start("--idle-timeout-ms 700 --request-timeout-ms 700");
    int idle = open_kept_alive();
    EXPECT_STATUS(ANALYZE("{\"moves\":\"h8i9\",\"time_ms\":1000}"), 200);
    cr_expect_eq(raw_reply(idle).error, CURLE_OK);
}

Test(http_overload, idle_connections_give_way_only_when_the_server_is_full) {
    server_start("--max-connections 2 --request-timeout-ms 500");
    int first = open_kept_alive();
    cr_expect_not(raw_has_input(first, 800));
    open_kept_alive();
    EXPECT_STATUS(GET("/healthz"), 200);
    cr_expect(raw_has_input(first, PATIENCE_MS));
}

Test(http_overload, an_answer_that_nobody_reads_is_given_up) {
    server_start("--idle-timeout-ms 700");
    const char *request = "{\"size\":22,\"engine\":\"classic\",\"boards\":true}";
    int socket = raw_post("/v1/batch", batch_of(request, 1000)); // more than the kernel buffers
    cr_expect_eq(json_number(server_await_log("path", "/v1/batch"), "status"), 408);
    await_metric("tengen_buffered_bytes", 0);
    close(socket);
}
