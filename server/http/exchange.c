#include "server/http/exchange.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "server/clock.h"

// For logs and metrics only, as in nginx.
enum { STATUS_CLIENT_LEFT = 499 };

void *exchange_begin(void *closure, const char *target, struct MHD_Connection *http) {
    Connection *connection = connection_of(http);
    if (!target) // a request line of two words
        target = "";
    size_t size = strlen(target) + 1;
    Exchange *exchange = connection ? malloc(sizeof *exchange + size) : NULL;
    if (!exchange)
        return NULL;
    *exchange = (Exchange){.service = closure,
                           .http = http,
                           .connection = connection,
                           .arrival_ms = clock_now_ms(),
                           .route = ROUTE_UNKNOWN};
    memcpy(exchange->target, target, size);
    connection_await(connection, AWAIT_REST_OF_REQUEST);
    return exchange;
}

static bool is_plain_id(const char *id) {
    size_t length = 0;
    while (isalnum((unsigned char)id[length]) || (id[length] && strchr("-_.:=+/@", id[length])))
        length++;
    return length > 0 && length <= REQUEST_ID_MAX_LENGTH && id[length] == '\0';
}

static void make_id(Exchange *exchange) {
    snprintf(exchange->id, sizeof exchange->id, "%016" PRIxFAST64,
             exchange->service->next_request_id++);
}

void exchange_identify(Exchange *exchange, const char *method, const char *path) {
    const char *id = exchange_header(exchange, "X-Request-Id");
    if (id && is_plain_id(id))
        memcpy(exchange->id, id, strlen(id) + 1);
    else
        make_id(exchange);
    memcpy(exchange->method, method, strnlen(method, sizeof exchange->method - 1));
    exchange->path = path;
    // An encoded NUL cuts the decoded path short, and /healthz%00x is not /healthz.
    bool cut_short = memmem(exchange->target, strcspn(exchange->target, "?"), "%00", 3);
    exchange->route = cut_short ? ROUTE_UNKNOWN : route_find(path);
}

const char *exchange_header(const Exchange *exchange, const char *name) {
    return MHD_lookup_connection_value(exchange->http, MHD_HEADER_KIND, name);
}

bool exchange_method_is(const Exchange *exchange, const char *method) {
    return strcmp(exchange->method, method) == 0;
}

int64_t exchange_hold(Exchange *exchange, size_t bytes) {
    size_t counted = bytes < API_LIGHT_BODY_BYTES ? 0 : bytes;
    int64_t change = (int64_t)counted - (int64_t)exchange->counted_bytes;
    exchange->counted_bytes = counted;
    if (change != 0)
        exchange->service->buffered_bytes += change;
    return exchange->service->buffered_bytes;
}

static int final_status(const Exchange *exchange, const WorkReport *work,
                        enum MHD_RequestTerminationCode code) {
    if (exchange->status && code == MHD_REQUEST_TERMINATED_COMPLETED_OK && !work->client_left)
        return exchange->status;
    if (connection_timed_out(exchange->connection))
        return MHD_HTTP_REQUEST_TIMEOUT;
    if (exchange->refusal.status)
        return exchange->refusal.status;
    bool daemon_refused = !exchange->received && code == MHD_REQUEST_TERMINATED_WITH_ERROR;
    return daemon_refused ? MHD_HTTP_BAD_REQUEST : STATUS_CLIENT_LEFT;
}

static void log_request(Exchange *exchange, int status, double duration_ms,
                        const WorkReport *work) {
    if (!exchange->id[0])
        make_id(exchange);
    exchange->target[strcspn(exchange->target, "?")] = '\0';
    LogLine line;
    log_begin(&line, "request");
    log_text(&line, "request_id", exchange->id);
    log_text(&line, "client", connection_client(exchange->connection));
    log_text(&line, "method", exchange->method);
    log_text(&line, "path", exchange->target);
    log_count(&line, "status", (uint64_t)status);
    log_ms(&line, "duration_ms", duration_ms);
    log_count(&line, "bytes", exchange->answer_bytes + work->streamed_bytes);
    log_count(&line, "nodes", work->nodes);
    log_write(exchange->service->log, &line);
}

void exchange_end(void *closure, struct MHD_Connection *http, void **context,
                  enum MHD_RequestTerminationCode code) {
    (void)http;
    Service *service = closure;
    Exchange *exchange = *context;
    if (!exchange)
        return;
    *context = NULL;
    WorkReport work = exchange->work ? work_leave(exchange->work) : (WorkReport){0};
    int status = final_status(exchange, &work, code);
    double duration_ms = clock_now_ms() - exchange->arrival_ms;
    metrics_count_request(&service->metrics, exchange->route, status, duration_ms);
    if (service->logs_requests)
        log_request(exchange, status, duration_ms, &work);
    if (!exchange->received)
        connection_linger(exchange->connection);
    connection_await(exchange->connection, AWAIT_NEXT_REQUEST);
    exchange_hold(exchange, 0);
    bytes_clear(&exchange->body);
    free(exchange->refusal.body);
    free(exchange->query);
    free(exchange);
}
