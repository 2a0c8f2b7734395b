// Server-sent events.
#include <stdlib.h>

#include "tests/http/client.h"

TestSuite(http_streams, .fini = harness_finish, .timeout = 600);

typedef struct {
    int progress_count;
    const cJSON *result;
} Stream;

static Stream read_stream(Reply reply) {
    EXPECT_STATUS(reply, 200);
    EXPECT_TEXT(header_of(reply, "Content-Type"), "text/event-stream");
    EXPECT_TEXT(header_of(reply, "X-Accel-Buffering"), "no");
    Stream stream = {0};
    for (char *rest = keep(strdup(reply.body)); *rest;) {
        cr_assert_null(stream.result, "an event follows the result");
        cr_assert_str_eq(strsep(&rest, "\n"), text_of("id: %d", stream.progress_count + 1));
        const char *name = strsep(&rest, "\n");
        const char *data = strsep(&rest, "\n");
        cr_assert_str_eq(strsep(&rest, "\n"), "");
        cr_assert_eq(strncmp(data, "data: ", 6), 0);
        cr_assert(cJSON_IsObject(json_of(data + 6)), "%s", data);
        if (strcmp(name, "event: result") == 0)
            stream.result = json_of(data + 6);
        else if (strcmp(name, "event: progress") == 0)
            stream.progress_count++;
        else
            cr_assert_fail("%s\n%s", name, data);
    }
    cr_assert_not_null(stream.result);
    return stream;
}

Test(http_streams, each_depth_is_an_event_and_the_result_is_the_plain_answer) {
    static const char request[] = "{\"moves\":\"h8i9\",\"depth\":4}";
    server_start("");
    const cJSON *lines = cJSON_GetObjectItem(ANALYZE(request).json, "lines");
    const Reply replies[] = {
        GET("/v1/analyze?moves=h8i9&depth=4&stream=true"),
        HTTP(.path = "/v1/analyze?stream=true", .body = request),
        HTTP(.path = "/v1/analyze?stream=true", .body = padded(request)),
    };
    for (size_t i = 0; i < sizeof replies / sizeof *replies; i++) {
        Stream stream = read_stream(replies[i]);
        cr_expect_eq(stream.progress_count, 4);
        cr_expect(cJSON_Compare(cJSON_GetObjectItem(stream.result, "lines"), lines, true));
    }
}

Test(http_streams, a_review_sends_each_move) {
    server_start("--workers 2");
    Reply reply = HTTP(.path = "/v1/review?stream=true&nodes=500", .body = "h8 i9 j8 g8 j9");
    cr_expect_eq(read_stream(reply).progress_count, 5);
}

Test(http_streams, events_arrive_while_the_search_runs) {
    server_start("");
    int socket = raw_post("/v1/analyze", ENDLESS_STREAM);
    raw_await(socket, "event: progress");
    cr_expect_eq(metric("tengen_workers_busy"), 1);
    close(socket);
}

Test(http_streams, an_early_error_is_an_ordinary_one) {
    static const char request[] = "{\"moves\":\"h8h8\",\"stream\":true}";
    server_start("");
    EXPECT_ERROR(ANALYZE(request), 422, "illegal_move");
    EXPECT_ERROR(ANALYZE(padded(request)), 422, "illegal_move");
}

Test(http_streams, a_browser_that_reconnects_is_told_to_stop) {
    server_start("");
    EXPECT_STATUS(HTTP(.path = "/v1/analyze?stream=true", .headers = {"Last-Event-ID: 7"}), 204);
    cr_expect_eq(metric("tengen_nodes_total"), 0);
}

Test(http_streams, a_client_that_does_not_read_holds_up_no_worker) {
    server_start("--workers 1");
    int socket = raw_post("/v1/analyze?stream=true&multipv=32&boards=true", SHORT_SEARCH);
    cr_assert(raw_has_input(socket, PATIENCE_MS));
    await_metric("tengen_queue_depth", 0);
    await_metric("tengen_workers_busy", 0);
    EXPECT_IN(raw_reply(socket).body, "event: result");
}
