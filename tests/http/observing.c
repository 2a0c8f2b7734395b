// Metrics, logs and request ids.
#include <stdlib.h>

#include "tests/http/client.h"

TestSuite(http_observing, .fini = harness_finish, .timeout = 600);

Test(http_observing, metrics_count_what_was_asked) {
    server_start("--workers 3");
    double nodes = json_number(ANALYZE(SHORT_SEARCH).json, "search.nodes");
    ANALYZE(CLASSIC);
    ANALYZE("{");
    GET("/one");
    GET("/another");
    await_metric("tengen_requests_total{route=\"/v1/analyze\",status=\"200\"}", 2);
    await_metric("tengen_requests_total{route=\"/v1/analyze\",status=\"400\"}", 1);
    await_metric("tengen_requests_total{route=\"other\",status=\"404\"}", 2);
    await_metric("tengen_request_duration_seconds_count{route=\"/v1/analyze\"}", 3);
    cr_expect_geq(metric("tengen_nodes_total"), nodes);
    cr_expect_lt(metric("tengen_nodes_total"), 2 * nodes);
    cr_expect_eq(metric("tengen_workers"), 3);
    cr_expect_gt(metric("process_resident_memory_bytes"), 1e6);
}

Test(http_observing, a_duration_lands_in_its_bucket) {
    server_start("");
    ANALYZE("{\"moves\":\"h8i9\",\"time_ms\":150}");
    const char *bucket = "tengen_request_duration_seconds_bucket{route=\"/v1/analyze\",le=";
    await_metric(text_of("%s\"30\"}", bucket), 1);
    cr_expect_eq(metric(text_of("%s\"0.125\"}", bucket)), 0);
    cr_expect_geq(metric("tengen_request_duration_seconds_sum{route=\"/v1/analyze\"}"), 0.14);
}

// NOLINTBEGIN(cert-env33-c): the commands are fixed
Test(http_observing, promtool_accepts_the_metrics) {
    if (system("command -v promtool >/dev/null") != 0)
        cr_skip_test("promtool (Debian's prometheus package) is not installed");
    server_start("");
    ANALYZE(SHORT_SEARCH);
    GET("/\"}\\");
    Reply reply = GET("/metrics");
    EXPECT_IN(header_of(reply, "Content-Type"), "text/plain; version=0.0.4");
    EXPECT_IN(reply.body, "tengen_queue_depth 0");
    cr_expect_eq(system(text_of("promtool check metrics <%s", file_holding(reply.body))), 0);
}
// NOLINTEND(cert-env33-c)

Test(http_observing, each_request_has_one_line) {
    server_start("");
    Reply reply = HTTP(.path = "/v1/analyze?seed=1", .body = SHORT_SEARCH,
                       .headers = {"X-Request-Id: trace-17"});
    EXPECT_TEXT(header_of(reply, "X-Request-Id"), "trace-17");
    const char *made = header_of(GET("/healthz"), "X-Request-Id");
    cr_expect_str_neq(header_of(GET("/healthz"), "X-Request-Id"), made);
    server_stop();

    const cJSON *line = server_await_log("request_id", "trace-17");
    EXPECT_TEXT(json_text(line, "method"), "POST");
    EXPECT_TEXT(json_text(line, "path"), "/v1/analyze");
    EXPECT_TEXT(json_text(line, "client"), "127.0.0.1");
    cr_expect_eq(strlen(json_text(line, "time")), strlen("2026-01-02T03:04:05.678Z"));
    cr_expect_eq(json_number(line, "status"), 200);
    cr_expect_eq(json_number(line, "bytes"), (double)strlen(reply.body));
    cr_expect_gt(json_number(line, "nodes"), 0);
    cr_expect_gt(json_number(line, "duration_ms"), 0);
    EXPECT_TEXT(json_text(server_await_log("request_id", made), "path"), "/healthz");
    cr_expect_eq(cJSON_GetArraySize(server_log()), 3 + 3); // and listening, draining, stopped
}

Test(http_observing, client_text_stays_text) {
    server_start("");
    const char *const ids[] = {"a\"b", "a\rSet-Cookie: x", "\x1b[2J", "\xff", repeated("x", 129)};
    for (size_t i = 0; i < sizeof ids / sizeof *ids; i++) {
        Reply reply = raw_reply(raw_open(text_of(
            "G\"\x01T /\"\\\x1b\xff%%0d%%0aX:y HTTP/1.0\r\nX-Request-Id: %s\r\n\r\n", ids[i])));
        EXPECT_ERROR(reply, 404, "not_found");
        const char *id = header_of(reply, "X-Request-Id");
        cr_expect_eq(strspn(id, "0123456789abcdef"), 16, "%s", id);
        const cJSON *line = server_await_log("request_id", id);
        EXPECT_TEXT(json_text(line, "method"), "G\"\x01T");
        EXPECT_TEXT(json_text(line, "path"), "/\"\\\x1b\xc3\xbf%0d%0aX:y");
    }
    const char *id = header_of(GET(text_of("/%s", repeated("\"", 5000))), "X-Request-Id");
    EXPECT_IN(json_text(server_await_log("request_id", id), "path"), "\"...");
}

Test(http_observing, request_lines_can_be_turned_off) {
    server_start("--log events");
    EXPECT_STATUS(ANALYZE(CLASSIC), 200);
    server_stop();
    cr_expect_eq(cJSON_GetArraySize(server_log()), 3);
}

Test(http_observing, a_log_that_nobody_reads_costs_lines_and_not_answers) {
    server_start_with_stuck_log("");
    Request request = {.path = text_of("/%s", repeated("\"", 200)), .session = curl_easy_init()};
    int answered = 0;
    for (int i = 0; i < 6000; i++) // more than both of the log's buffers hold
        answered += http_send(request).status == 404;
    curl_easy_cleanup(request.session);
    cr_expect_eq(answered, 6000);
    cr_expect_gt(metric("tengen_dropped_log_lines_total"), 0);
}
