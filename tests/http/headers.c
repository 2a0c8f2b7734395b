// CORS, the token and caching.
#include "tests/http/client.h"

TestSuite(http_headers, .fini = harness_finish, .timeout = 600);

#define ALLOW_ORIGIN "Access-Control-Allow-Origin"
#define REPEATABLE "/v1/analyze?moves=h8i9&nodes=2000"

Test(http_headers, any_page_may_read_answers_and_errors_by_default) {
    server_start("--max-body-bytes 100");
    const Reply replies[] = {
        ANALYZE(CLASSIC), ANALYZE("{"),     ANALYZE(padded(CLASSIC)),
        GET("/nowhere"),  GET("/v1/batch"), GET(REPEATABLE "&stream=true"),
    };
    for (size_t i = 0; i < sizeof replies / sizeof *replies; i++) {
        EXPECT_TEXT(header_of(replies[i], ALLOW_ORIGIN), "*");
        EXPECT_IN(header_of(replies[i], "Access-Control-Expose-Headers"), "Retry-After");
    }
}

Test(http_headers, only_listed_origins_are_allowed) {
    server_start("--cors-origins https://a.example,http://localhost:3000");
    const char *const cases[][2] = {
        {"Origin: https://a.example", "https://a.example"},
        {"Origin: http://localhost:3000", "http://localhost:3000"},
        {"Origin: https://a.example.org", ""},
        {"Origin: http://localhost:300", ""},
        {"Origin: https://a.example,http://localhost:3000", ""},
        {NULL, ""},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Reply reply = HTTP(.path = "/v1/games", .headers = {cases[i][0]});
        EXPECT_TEXT(header_of(reply, ALLOW_ORIGIN), cases[i][1]);
        EXPECT_TEXT(header_of(reply, "Vary"), "Origin");
    }
    server_stop();
    server_start("--cors-origins=");
    EXPECT_TEXT(header_of(HTTP(.path = "/v1/games", .headers = {cases[0][0]}), ALLOW_ORIGIN), "");
}

Test(http_headers, the_token_guards_the_api_and_the_metrics) {
    server_start(text_of("--token-file %s", file_holding("s3cret\r\n")));
    const char *const guarded[] = {"/v1/games", "/metrics", "/%76%31/games", REPEATABLE};
    const char *const wrong[] = {NULL,
                                 "Authorization: Bearer",
                                 "Authorization: Bearer s3cre",
                                 "Authorization: Bearer s3crett",
                                 "Authorization: Bearer S3cret",
                                 "Authorization: Basic s3cret",
                                 "Authorization: s3cret"};
    for (size_t i = 0; i < sizeof guarded / sizeof *guarded; i++) {
        EXPECT_STATUS(HTTP(.path = guarded[i], .headers = {"Authorization: bearer s3cret"}), 200);
        for (size_t j = 0; j < sizeof wrong / sizeof *wrong; j++)
            EXPECT_ERROR(HTTP(.path = guarded[i], .headers = {wrong[j]}), 401, "unauthorized");
    }
    Reply refused = GET("/v1/nowhere");
    EXPECT_TEXT(header_of(refused, "WWW-Authenticate"), "Bearer");
    EXPECT_TEXT(header_of(refused, ALLOW_ORIGIN), "*");
    Reply admitted = HTTP(.path = REPEATABLE, .headers = {"Authorization: Bearer s3cret"});
    EXPECT_TEXT(header_of(admitted, "Cache-Control"), "private, max-age=3600");
    server_stop();
    cr_expect_null(strstr(keep(cJSON_Print(server_log())), "s3cret"));
}

Test(http_headers, probes_files_and_preflights_need_no_token) {
    server_start(text_of("--token-file %s", file_holding("s3cret")));
    EXPECT_STATUS(GET("/healthz"), 200);
    EXPECT_STATUS(GET("/readyz"), 200);
    EXPECT_STATUS(GET("/openapi.yaml"), 200);
    Reply reply =
        HTTP(.method = "OPTIONS", .path = "/v1/analyze", .headers = {"Origin: https://a.example"});
    EXPECT_STATUS(reply, 204);
    EXPECT_TEXT(header_of(reply, ALLOW_ORIGIN), "*");
    EXPECT_IN(header_of(reply, "Access-Control-Allow-Methods"), "POST");
    EXPECT_IN(header_of(reply, "Access-Control-Allow-Headers"), "Authorization");
}

Test(http_headers, a_repeatable_get_is_revalidated_without_a_search) {
    server_start("--cache-seconds 60");
    Reply first = GET(REPEATABLE);
    const char *etag = header_of(first, "ETag");
    EXPECT_IN(etag, "W/\"");
    EXPECT_TEXT(header_of(first, "Cache-Control"), "public, max-age=60");
    double nodes = metric("tengen_nodes_total");

    const char *known = text_of("If-None-Match: \"other\", %s", etag);
    Reply again = HTTP(.path = REPEATABLE, .headers = {known});
    EXPECT_STATUS(again, 304);
    EXPECT_TEXT(header_of(again, "ETag"), etag);
    EXPECT_TEXT(header_of(again, "Cache-Control"), "public, max-age=60");
    EXPECT_TEXT(header_of(again, "Content-Length"), "");
    const char *on_its_own_line = text_of("If-None-Match: %s", etag);
    EXPECT_STATUS(HTTP(.path = REPEATABLE, .headers = {"If-None-Match: \"a\"", on_its_own_line,
                                                       "If-None-Match: \"b\""}),
                  304);
    Reply bare = raw_reply(raw_open(text_of(
        "GET " REPEATABLE " HTTP/1.1\r\nHost: t\r\nConnection: close\r\n%s\r\n\r\n", known)));
    EXPECT_STATUS(bare, 304);
    EXPECT_TEXT(bare.body, "");
    cr_expect_eq(metric("tengen_nodes_total"), nodes);
    EXPECT_STATUS(HTTP(.path = REPEATABLE "&seed=1", .headers = {known}), 200);
}

Test(http_headers, a_star_matches_whatever_exists) {
    server_start("");
    const struct {
        const char *path;
        int status;
    } cases[] = {
        {REPEATABLE, 304}, {"/v1/games", 304}, {"/", 304}, {"/v1/analyze?moves=h8h8", 422},
        {"/nowhere", 404},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        EXPECT_STATUS(HTTP(.path = cases[i].path, .headers = {"If-None-Match: *"}),
                      cases[i].status);
    cr_expect_eq(metric("tengen_nodes_total"), 0);
}

static Reply get_raw(const char *target, const char *header) {
    return raw_reply(raw_open(text_of("GET %s HTTP/1.0\r\n%s\r\n", target, header)));
}

Test(http_headers, a_whole_url_is_a_target_like_its_path) {
    static const char token[] = "Authorization: Bearer s3cret\r\n";
    server_start(text_of("--token-file %s", file_holding("s3cret")));
    Reply whole = get_raw("http://a.example:8080" REPEATABLE, token);
    EXPECT_STATUS(whole, 200);
    EXPECT_TEXT(header_of(whole, "ETag"), header_of(get_raw(REPEATABLE, token), "ETag"));
    EXPECT_STATUS(get_raw("http://a.example" REPEATABLE, ""), 401);
    EXPECT_STATUS(get_raw("http://a.example", ""), 200);
    EXPECT_STATUS(get_raw("HTTPS://a.example/healthz", ""), 200);
    server_await_log("path", "/healthz");
}

static const char *etag_with(const char *flags) {
    server_start(flags);
    const char *etag = header_of(GET(REPEATABLE), "ETag");
    server_stop();
    return etag;
}

Test(http_headers, the_etag_covers_the_settings_that_change_answers) {
    const char *etag = etag_with("--workers 1");
    EXPECT_TEXT(etag_with("--workers 2 --queue 3"), etag);
    cr_expect_str_neq(etag_with("--hash-mb 2"), etag);
    cr_expect_str_neq(etag_with("--max-nodes 50000"), etag);
}

Test(http_headers, an_answer_that_may_differ_next_time_is_not_stored) {
    server_start("");
    const Reply replies[] = {
        GET("/v1/analyze?moves=h8i9&time_ms=20"),
        ANALYZE("{\"moves\":\"h8i9\",\"time_ms\":20}"),
        GET(REPEATABLE "&stream=true"),
        HTTP(.method = "GET", .path = "/v1/analyze", .body = CLASSIC),
        GET("/v1/analyze?moves=h8h8"),
        GET("/readyz"),
        GET("/metrics"),
    };
    for (size_t i = 0; i < sizeof replies / sizeof *replies; i++) {
        EXPECT_TEXT(header_of(replies[i], "Cache-Control"), "no-store");
        EXPECT_TEXT(header_of(replies[i], "ETag"), "");
    }
}
