// Everything at once, above all for a server that is built with a sanitizer.
#include <stdatomic.h>

#include "tests/http/client.h"
#include "tests/support/effort.h"

TestSuite(http_mixed, .fini = harness_finish, .timeout = 600);

enum { CLIENTS = 8, KINDS = 16, LEAVES = 0 };

typedef struct {
    Request request;
    int status;
} Kind;

static Kind kinds[KINDS];
static atomic_int next_client;

static void leave_early(const Request *request, int after_ms) {
    int socket = raw_post(request->path, request->body);
    clock_sleep_ms(after_ms);
    close(socket);
}

// A full queue refuses any request, and a busy server one of few milliseconds. The load falls as
// the other clients finish, so each gets in at last.
static Reply send_until_admitted(Request request) {
    enum { MOST_TRIES = 2000, PAUSE_MS = 10 };
    Reply reply = http_send(request);
    for (int tries = 1; reply.status == 503 && tries < MOST_TRIES; tries++) {
        clock_sleep_ms(PAUSE_MS);
        reply = http_send(request);
    }
    return reply;
}

// Returns the first fault's description.
static void *run_client(void *unused) {
    (void)unused;
    int client = next_client++;
    const char *fault = NULL;
    CURL *session = curl_easy_init();
    for (int turn = 0; turn < test_count(2, 40) * KINDS && !fault; turn++) {
        int index = (client * 5 + turn * (2 * client + 1)) % KINDS; // an odd stride meets them all
        Kind kind = kinds[index];
        kind.request.session = turn % 5 ? session : NULL;
        if (kind.status == LEAVES) {
            leave_early(&kind.request, turn % 20);
            continue;
        }
        Reply reply = send_until_admitted(kind.request);
        if (reply.status != kind.status)
            fault = text_of("kind %d: %d %.300s", index, reply.status, reply.body);
    }
    curl_easy_cleanup(session);
    return (void *)fault;
}

Test(http_mixed, mixed_load_gets_the_right_answers_and_leaves_nothing_behind) {
    const Kind all[KINDS] = {
        {{.path = "/healthz"}, 200},
        {{.path = "/metrics"}, 200},
        {{.path = "/v1/analyze", .body = CLASSIC}, 200},
        {{.path = "/v1/analyze?moves=h8i9&rule=renju&nodes=1000"}, 200},
        {{.path = "/v1/analyze?moves=h8i9&time_ms=10&threads=3"}, 200},
        {{.path = "/v1/analyze?stream=true&threads=2", .body = SHORT_SEARCH}, 200},
        {{.path = "/v1/analyze?stream=true", .body = padded(SHORT_SEARCH)}, 200},
        {{.path = "/v1/analyze", .body = padded("{\"moves\":\"h8h8\"}")}, 422},
        {{.path = "/v1/analyze", .body = repeated(" ", 70000)}, 413},
        {{.path = "/v1/solve", .body = "{\"moves\":\"h8a1i8a3\",\"method\":\"vcf\"}"}, 200},
        {{.path = "/v1/review?stream=true&nodes=300", .body = "h8 i9 j8 g8"}, 200},
        {{.path = "/v1/batch", .body = batch_of(SHORT_SEARCH, 3)}, 200},
        {{.path = "/nowhere"}, 404},
        {{.path = "/v1/analyze?threads=2", .body = ENDLESS_SEARCH}, LEAVES},
        {{.path = "/v1/analyze", .body = padded(ENDLESS_STREAM)}, LEAVES},
        {{.path = "/v1/review?stream=true", .body = ENDLESS_REVIEW}, LEAVES},
    };
    memcpy(kinds, all, sizeof all);
    curl_global_init(CURL_GLOBAL_DEFAULT);
    server_start("--workers 3 --queue 4 --hash-mb 2 --max-body-bytes 65536");
    pthread_t clients[CLIENTS];
    for (int i = 0; i < CLIENTS; i++)
        cr_assert_eq(pthread_create(&clients[i], NULL, run_client, NULL), 0);
    for (int i = 0; i < CLIENTS; i++) {
        void *fault = NULL;
        pthread_join(clients[i], &fault);
        cr_expect_null(fault, "%s", (const char *)fault);
    }
    await_metric("tengen_workers_busy", 0);
    await_metric("tengen_queue_depth", 0);
    await_metric("tengen_buffered_bytes", 0);
    await_metric("tengen_connections", 1);
    server_stop();
}
