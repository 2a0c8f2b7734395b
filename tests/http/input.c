// Requests that are malformed or past a limit.
#include "tests/http/client.h"

TestSuite(http_input, .fini = harness_finish, .timeout = 600);

#define POST_HEAD "POST /v1/analyze HTTP/1.1\r\nHost: t\r\n"
enum { MIB = 1 << 20 };

static const char *classic_of_length(int length) {
    return text_of("%-*s", length, CLASSIC);
}

Test(http_input, lax_json_is_refused) {
    server_start("");
    const char *const bodies[] = {
        "{\"moves\":\"h8\"} junk",
        "{\"moves\":\"h8\",\"moves\":\"i9\"}",
        "{\"moves\":\"h8\\u0000i9\"}",
        "{\"moves\":\"h8\",\"rule\":\"\xff\xfe\"}",
        "{\"moves\":\"h8\",\"nodes\":1e999}",
        "{\"moves\":\"h8\",\"depth\":7.5}",
        text_of("{\"moves\":%s%s}", repeated("[", 900), repeated("]", 900)),
        text_of("{\"moves\":%s}", repeated("[", 500000)),
    };
    for (size_t i = 0; i < sizeof bodies / sizeof *bodies; i++) {
        const Reply replies[] = {ANALYZE(bodies[i]), ANALYZE(padded(bodies[i]))};
        for (size_t j = 0; j < 2; j++) {
            cr_expect_eq(replies[j].status / 100, 4, "body %zu: %s", i, replies[j].body);
            cr_expect_str_not_empty(json_text(replies[j].json, "error.message"));
            cr_expect_null(strchr(replies[j].body, '\xff'));
        }
    }
}

Test(http_input, an_empty_file_is_not_taken_for_a_new_game) {
    server_start("");
    Reply reply = ANALYZE("");
    EXPECT_ERROR(reply, 400, "unreadable");
    EXPECT_IN(reply.body, "the body is empty");
    EXPECT_STATUS(http_send((Request){.path = "/v1/position?moves=h8", .body = ""}), 200);
}

Test(http_input, the_body_limit_is_one_mebibyte_however_the_body_is_sent) {
    server_start("");
    const char *const ways[] = {"Expect:", "Expect: 100-continue", "Transfer-Encoding: chunked"};
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        Request request = {.path = "/v1/analyze", .headers = {ways[i]}};
        request.body = classic_of_length(MIB);
        EXPECT_STATUS(http_send(request), 200);
        request.body = classic_of_length(MIB + 1);
        Reply reply = http_send(request);
        EXPECT_ERROR(reply, 413, "body_too_large");
        EXPECT_IN(reply.body, "max_body_bytes (1048576)");
    }
    await_metric("tengen_buffered_bytes", 0);
}

Test(http_input, a_large_length_is_refused_before_the_body) {
    server_start("");
    const char *head = POST_HEAD "Content-Length: 2000000\r\n";
    EXPECT_STATUS(raw_reply(raw_open(text_of("%s\r\n", head))), 413);
    EXPECT_STATUS(raw_reply(raw_open(text_of("%sExpect: 100-continue\r\n\r\n", head))), 413);
}

Test(http_input, a_client_that_pushes_a_huge_body_still_reads_its_refusal) {
    server_start("");
    int socket = raw_open(text_of(POST_HEAD "Content-Length: %d\r\n\r\n", 20 * MIB));
    const char *piece = classic_of_length(MIB);
    for (int i = 0; i < 20; i++)
        cr_assert_eq(send(socket, piece, MIB, MSG_NOSIGNAL), MIB);
    EXPECT_ERROR(raw_reply(socket), 413, "body_too_large");
    await_metric("tengen_connections", 1);
}

Test(http_input, an_endless_chunked_body_is_cut_off) {
    server_start("--request-timeout-ms 600000");
    int socket = raw_open(POST_HEAD "Transfer-Encoding: chunked\r\n\r\n");
    const char *chunk = text_of("%x\r\n%s\r\n", MIB, classic_of_length(MIB));
    for (int i = 0; i < 40; i++)
        raw_send(socket, chunk);
    cr_expect_eq(json_number(server_await_log("path", "/v1/analyze"), "status"), 413);
    close(socket);
}

Test(http_input, ambiguous_framing_is_refused) {
    server_start("");
    const char *const heads[] = {
        POST_HEAD "Content-Length: 2\r\nContent-Length: 20\r\n",
        POST_HEAD "Content-Length: 2\r\nTransfer-Encoding: chunked\r\n",
        POST_HEAD "Content-Length : 2\r\n",
        POST_HEAD "Transfer-Encoding: gzip\r\n",
        POST_HEAD "Content-Length: 2\r\nContent-Encoding: gzip\r\n",
        POST_HEAD "Host: other\r\n",
        "GET /healthz HTTP/1.1\r\n",
    };
    for (size_t i = 0; i < sizeof heads / sizeof *heads; i++)
        EXPECT_ERROR(raw_reply(raw_open(text_of("%s\r\n{}", heads[i]))), 400, "bad_request");
    EXPECT_STATUS(raw_reply(raw_open("GET /healthz HTTP/1.0\r\n\r\n")), 200);
}

Test(http_input, what_the_library_refuses_itself_leaves_the_server_well) {
    server_start("");
    const char *const requests[] = {
        "garbage\r\n\r\n",
        "GET \r\n\r\n",
        "GET / HTTP/9.9\r\n\r\n",
        POST_HEAD "Content-Length: -1\r\n\r\n",
        POST_HEAD "Transfer-Encoding: chunked\r\n\r\nzz\r\n",
        text_of("GET /%s HTTP/1.1\r\n\r\n", repeated("a", 40000)),
        text_of("GET / HTTP/1.1\r\nX: %s\r\n\r\n", repeated("a", 40000)),
    };
    for (size_t i = 0; i < sizeof requests / sizeof *requests; i++) {
        int status = raw_reply(raw_open(requests[i])).status;
        cr_expect(status == 0 || status >= 400, "request %zu got %d", i, status);
    }
    raw_reply(raw_open(text_of("GET /counted HTTP/1.1\r\nX: %s\r\n\r\n", repeated("a", 40000))));
    cr_expect_eq(json_number(server_await_log("path", "/counted"), "status"), 400);
    close(raw_open(text_of(POST_HEAD "Content-Length: 90000\r\n\r\n%s", padded("{"))));
    await_metric("tengen_requests_total{route=\"/v1/analyze\",status=\"499\"}", 1);
    EXPECT_STATUS(ANALYZE(CLASSIC), 200);
    await_metric("tengen_connections", 1);
    await_metric("tengen_buffered_bytes", 0);
}

// The library runs out of room for the fields, and then neither answers nor closes.
Test(http_input, thousands_of_query_fields_end_at_the_deadline) {
    server_start("--request-timeout-ms 700");
    const char *request = text_of("GET /v1/analyze?%s HTTP/1.0\r\n\r\n", repeated("a&", 3000));
    cr_expect_eq(raw_reply(raw_open(request)).error, CURLE_OK);
    close(raw_open(request));
    await_metric("tengen_connections", 1);
    server_stop();
    int ended = 0;
    for (const cJSON *line = server_log()->child; line; line = line->next)
        ended += strcmp(json_text(line, "path"), "/v1/analyze") == 0;
    cr_expect_eq(ended, 2);
}

Test(http_input, each_limit_is_named_before_any_work_and_without_waiting) {
    server_start("--workers 1 --max-nodes 1000000000 --max-threads 2 --max-lines 3 --max-batch 200 "
                 "--max-game-moves 4 --max-total-nodes 1000000000 --max-total-time-ms 40000");
    int occupant = raw_post("/v1/analyze", ENDLESS_SEARCH);
    await_metric("tengen_workers_busy", 1);
    const char *const cases[][3] = {
        {"/v1/analyze", "{\"time_ms\":30001}", "max_time_ms"},
        {"/v1/analyze", "{\"nodes\":1000000001}", "max_nodes"},
        {"/v1/analyze", "{\"threads\":3}", "max_threads"},
        {"/v1/analyze", "{\"multipv\":4}", "max_lines"},
        {"/v1/batch", batch_of(SHORT_SEARCH, 201), "max_batch"},
        {"/v1/review", "{\"moves\":\"h8i9j8g8j9\"}", "max_game_moves"},
        {"/v1/batch", batch_of("{\"nodes\":600000000}", 2), "max_total_nodes"},
        {"/v1/review", "{\"moves\":\"h8i9j8\",\"time_ms\":20000}", "max_total_time_ms"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Reply reply = HTTP(.path = cases[i][0], .body = cases[i][1]);
        EXPECT_ERROR(reply, 422, "limit_exceeded");
        EXPECT_IN(reply.body, cases[i][2]);
    }
    cr_expect_not(raw_has_input(occupant, 0));
    cr_expect_eq(metric("tengen_nodes_total"), 0);
    close(occupant);
}

Test(http_input, depth_alone_stops_at_the_time_limit) {
    server_start("--max-time-ms 100");
    Reply reply = ANALYZE(ENDLESS_SEARCH);
    EXPECT_TEXT(json_text(reply.json, "search.stopped_by"), "limit");
    EXPECT_TEXT(header_of(reply, "Cache-Control"), "no-store");
}

Test(http_input, the_defaults_admit_a_thousand_default_searches) {
    server_start("--workers 1");
    int batch = raw_post("/v1/batch", batch_of("{\"moves\":\"h8i9\"}", 1000));
    while (metric("tengen_nodes_total") == 0)
        cr_assert_not(raw_has_input(batch, 20), "%s", raw_reply(batch).body);
    close(batch);
}
