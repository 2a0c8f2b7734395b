// Routes, methods, keep-alive and the files in the binary.
#include "tests/http/client.h"
#include "tests/support/data.h"

TestSuite(http_routes, .fini = harness_finish, .timeout = 600);

Test(http_routes, every_route_answers) {
    server_start("");
    const Request requests[] = {
        {.path = "/healthz"},
        {.path = "/readyz"},
        {.path = "/v1/games"},
        {.path = "/v1/analyze?moves=h8i9&nodes=500"},
        {.path = "/v1/analyze", .body = SHORT_SEARCH},
        {.path = "/v1/position", .body = "{\"moves\":\"h8\"}"},
        {.path = "/v1/solve", .body = "{\"moves\":\"h8i9\",\"method\":\"vcf\"}"},
        {.path = "/v1/review?nodes=500", .body = "h8 i9 j8"},
        {.path = "/v1/batch", .body = batch_of(SHORT_SEARCH, 3)},
    };
    for (size_t i = 0; i < sizeof requests / sizeof *requests; i++) {
        Reply reply = http_send(requests[i]);
        EXPECT_STATUS(reply, 200);
        EXPECT_TEXT(header_of(reply, "Content-Type"), "application/json");
        cr_expect(cJSON_IsObject(reply.json), "%s", requests[i].path);
    }
}

Test(http_routes, the_default_request_gets_a_move_and_every_counter) {
    server_start("");
    Reply reply = ANALYZE("{\"moves\": \"h8i9j8g8j9\"}");
    cr_expect_str_not_empty(json_text(reply.json, "best_move"));
    cr_expect_eq(cJSON_GetArraySize(cJSON_GetObjectItem(reply.json, "counters")), 19);
}

Test(http_routes, a_path_must_match_exactly) {
    server_start("");
    const char *const paths[] = {"/v1/analyse", "/healthz/", "/healthz%00x",
                                 "/../healthz", "//healthz", "/../../etc/passwd"};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++)
        EXPECT_ERROR(GET(paths[i]), 404, "not_found");
}

Test(http_routes, a_wrong_method_is_told_the_right_ones) {
    server_start("");
    Reply reply = GET("/v1/batch");
    EXPECT_ERROR(reply, 405, "method_not_allowed");
    EXPECT_TEXT(header_of(reply, "Allow"), "POST, OPTIONS");
    const char *const methods[] = {"DELETE", "GE", "GETS", "get", "GET,"};
    for (size_t i = 0; i < sizeof methods / sizeof *methods; i++)
        EXPECT_STATUS(HTTP(.method = methods[i], .path = "/healthz"), 405);
}

Test(http_routes, one_connection_outlasts_every_kind_of_answer) {
    server_start("");
    CURL *session = curl_easy_init();
    const struct {
        Request request;
        int status;
    } steps[] = {
        {{.path = "/healthz"}, 200},
        {{.path = "/v1/analyze", .body = CLASSIC}, 200},
        {{.path = "/v1/analyze", .body = SHORT_SEARCH}, 200},
        {{.path = "/v1/analyze", .body = padded(SHORT_SEARCH)}, 200},
        {{.path = "/v1/analyze", .body = padded("{")}, 400},
        {{.path = "/v1/analyze?stream=true", .body = SHORT_SEARCH}, 200},
        {{.path = "/v1/analyze?moves=h8&nodes=500", .method = "HEAD"}, 200},
        {{.path = "/v1/analyze?moves=h8&nodes=500&stream=true", .method = "HEAD"}, 405},
        {{.path = "/nowhere", .body = CLASSIC}, 404},
        {{.path = "/v1/analyze", .method = "OPTIONS"}, 204},
        {{.path = "/openapi.yaml"}, 200},
    };
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        Request request = steps[i].request;
        request.session = session;
        Reply reply = http_send(request);
        EXPECT_STATUS(reply, steps[i].status);
        cr_expect_eq(reply.new_connection, i == 0, "before step %zu", i);
    }
    curl_easy_cleanup(session);
}

Test(http_routes, a_pipelined_request_does_not_look_like_a_departure) {
    server_start("");
    int socket = raw_open("GET /v1/analyze?moves=h8i9&time_ms=300 HTTP/1.1\r\nHost: t\r\n\r\n");
    clock_sleep_ms(50);
    raw_send(socket, "GET /healthz HTTP/1.1\r\nHost: t\r\nConnection: close\r\n\r\n");
    Reply reply = raw_reply(socket);
    EXPECT_IN(reply.body, "\"stopped_by\":\"time\"");
    EXPECT_IN(reply.body, "{\"status\":\"ok\"}");
}

Test(http_routes, query_fields_reach_the_api_whole) {
    server_start("");
    Reply reply = GET("/v1/analyze?moves=H8+i9%20j8&engine=classic");
    EXPECT_TEXT(json_text(reply.json, "to_move"), "white");
    EXPECT_STATUS(GET("/v1/analyze?moves=h8&&engine=classic&"), 200);
    cr_expect_eq(GET("/v1/analyze?moves=h8&engine=classic%00x").status / 100, 4);
    EXPECT_STATUS(GET("/v1/analyze?engine=classic&moves=h8%2"), 400);
    EXPECT_STATUS(GET("/v1/analyze?engine=classic&moves=h8%"), 400);
    cr_expect_eq(GET("/v1/analyze?moves%00x=h8&engine=classic").status / 100, 4);
}

static void expect_file(const char *path, const char *source_path, const char *type) {
    Reply reply = GET(path);
    cr_expect_eq(strcmp(reply.body, keep(test_read_file(source_path, NULL))), 0, "%s", path);
    EXPECT_TEXT(header_of(reply, "Content-Type"), type);
    EXPECT_TEXT(header_of(reply, "X-Content-Type-Options"), "nosniff");
    EXPECT_IN(header_of(reply, "Content-Security-Policy"), "default-src 'none'");
    const char *known = text_of("If-None-Match: %s", header_of(reply, "ETag"));
    Reply again = HTTP(.path = path, .headers = {known});
    EXPECT_STATUS(again, 304);
    EXPECT_TEXT(again.body, "");
}

Test(http_routes, built_in_files_are_served_as_they_are_in_the_source) {
    server_start("");
    expect_file("/openapi.yaml?v=1", test_source_path("openapi.yaml").text, "application/yaml");
    expect_file("/", test_source_path("server/web/index.html").text, "text/html; charset=utf-8");
    expect_file("/main.js", test_source_path("server/web/main.js").text,
                "text/javascript; charset=utf-8");
}

static const char *without_timings(Reply reply) {
    EXPECT_TEXT(json_text(reply.json, "search.stopped_by"), "nodes");
    cJSON *search = cJSON_GetObjectItem(reply.json, "search");
    cJSON_DeleteItemFromObject(search, "time_ms");
    cJSON_DeleteItemFromObject(search, "queued_ms");
    return keep(cJSON_PrintUnformatted(reply.json));
}

Test(http_routes, a_request_gets_one_answer_alone_after_others_and_beside_others) {
    static const char request[] = "{\"moves\":\"h8i9j8g8j9\",\"nodes\":20000,\"multipv\":2}";
    server_start("--workers 2");
    const char *alone = without_timings(ANALYZE(request));

    const char *near = "{\"moves\":\"h8i9j8g8\",\"nodes\":20000,\"threads\":2}";
    EXPECT_STATUS(ANALYZE(near), 200);
    EXPECT_STATUS(HTTP(.path = "/v1/batch", .body = batch_of(near, 4)), 200);
    EXPECT_TEXT(without_timings(ANALYZE(request)), alone);

    int neighbour = raw_post("/v1/analyze?threads=2", ENDLESS_SEARCH);
    await_metric("tengen_workers_busy", 1);
    int twins[] = {raw_post("/v1/analyze", request), raw_post("/v1/analyze", padded(request))};
    EXPECT_TEXT(without_timings(raw_reply(twins[0])), alone);
    EXPECT_TEXT(without_timings(raw_reply(twins[1])), alone);
    close(neighbour);
}
