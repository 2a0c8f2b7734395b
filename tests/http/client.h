// Clients of the harness's server: libcurl for ordinary requests, and bare sockets for a client
// that is slow, leaves, or sends what libcurl would not.
#pragma once

#include <curl/curl.h>
#include <string.h>
#include <unistd.h>

#include "tests/http/harness.h"

#define CLASSIC "{\"moves\":\"h8i9j8g8j9\",\"engine\":\"classic\"}"
#define SHORT_SEARCH "{\"moves\":\"h8i9\",\"nodes\":2000}"
// These outlast every test, unless they are stopped.
#define ENDLESS_SEARCH "{\"moves\":\"h8i9\",\"depth\":99}"
#define ENDLESS_STREAM "{\"moves\":\"h8i9\",\"depth\":99,\"stream\":true}"
#define ENDLESS_REVIEW "{\"moves\":\"h8i9j8g8j9j10\",\"time_ms\":30000}"

typedef struct {
    const char *method; // by default GET, or POST with a body
    const char *path;
    const char *body;
    const char *headers[4];
    CURL *session; // optional: keeps the connection between requests
} Request;

// It lasts until the test ends.
typedef struct {
    int status; // 0 when there was no whole answer
    CURLcode error;
    const char *head, *body;
    cJSON *json;
    bool new_connection;
} Reply;

// Any thread may call these; they assert nothing.
Reply http_send(Request request);
#define HTTP(...) http_send((Request){__VA_ARGS__})
#define GET(target) HTTP(.path = (target))
#define ANALYZE(json) HTTP(.path = "/v1/analyze", .body = (json))
// "" when there is none.
const char *header_of(Reply reply, const char *name);

// A batch of `count` times the same request.
const char *batch_of(const char *request, int count);
// The same JSON, with so many spaces that it is not read on an I/O thread.
const char *padded(const char *json);

int raw_open(const char *text);
void raw_send(int socket, const char *text);
// Sends a whole request that asks for the connection's close, and does not wait.
int raw_post(const char *path, const char *body);
// Reads until the server closes, and closes too. A chunked body is left as it came.
Reply raw_reply(int socket);
bool raw_has_input(int socket, int timeout_ms);
// Reads until `text` has come.
void raw_await(int socket, const char *text);

// `series` is a metric's name with its labels, if any.
double metric(const char *series);
void await_metric(const char *series, double value);

#define EXPECT_TEXT(actual, expected) cr_expect_str_eq(actual, expected)
#define EXPECT_IN(text, part) cr_expect(strstr(text, part), "no '%s' in: %.2000s", part, text)
#define EXPECT_STATUS(reply, expected)                                                             \
    do {                                                                                           \
        Reply got = (reply);                                                                       \
        cr_expect_eq(got.status, expected, "status %d, not %d: %.400s", got.status, expected,      \
                     got.body);                                                                    \
    } while (0)
#define EXPECT_ERROR(reply, expected_status, code)                                                 \
    do {                                                                                           \
        Reply refusal = (reply);                                                                   \
        EXPECT_STATUS(refusal, expected_status);                                                   \
        EXPECT_TEXT(json_text(refusal.json, "error.code"), code);                                  \
        EXPECT_TEXT(header_of(refusal, "Cache-Control"), "no-store");                              \
    } while (0)
