#include "server/http/handler.h"

#include <stdlib.h>

#include "server/http/intake.h"
#include "server/http/refusal.h"
#include "server/http/reply.h"

static enum MHD_Result send_refusal(Exchange *exchange) {
    Answer refusal = exchange->refusal;
    exchange->refusal.body = NULL;
    return reply_answer(exchange, refusal);
}

static enum MHD_Result collect_work(Exchange *exchange) {
    Answer answer;
    WorkState state = work_collect(exchange->work, &answer);
    if (state == WORK_WAITING)
        return MHD_YES;
    if (state == WORK_ANSWERED)
        return reply_answer(exchange, answer);
    // The daemon would end even a HEAD's stream with a last chunk, and so corrupt the next answer.
    if (exchange_method_is(exchange, "HEAD"))
        return reply_answer(exchange,
                            answer_refusal(ERROR_METHOD_NOT_ALLOWED, "a stream takes no HEAD"));
    return reply_stream(exchange);
}

static enum MHD_Result send_instant_answer(Exchange *exchange, Answer answer) {
    if (!exchange_reserve(exchange, answer.length)) {
        free(answer.body);
        answer = refusal_answer(REFUSAL_NO_ROOM, &exchange->service->settings);
    }
    return reply_answer(exchange, answer);
}

static enum MHD_Result open_request(Exchange *exchange) {
    Service *service = exchange->service;
    Answer answer;
    Task *task = NULL;
    if (api_is_light(&exchange->request)) {
        task = api_open(&exchange->request, &service->settings.limits, &answer);
        // `*` matches whatever the answer is, so it only asks whether the request is valid.
        if (exchange->etag[0] && (task || answer.status == MHD_HTTP_OK) &&
            exchange_accepts_any_copy(exchange)) {
            task_destroy(task);
            free(answer.body);
            return reply_not_modified(exchange);
        }
        if (!task)
            return send_instant_answer(exchange, answer);
    }
    WorkOrder order = {service, exchange->http, exchange_client(exchange), task,
                       &exchange->request};
    exchange->work = work_start(&order, &answer);
    return exchange->work ? collect_work(exchange) : reply_answer(exchange, answer);
}

static enum MHD_Result serve_api(Exchange *exchange) {
    if (exchange_header(exchange, "Last-Event-ID"))
        return reply_stream_is_over(exchange);
    if (!exchange_method_is(exchange, "POST") && exchange->body.length == 0) {
        etag_make(exchange->target_digest, exchange->etag);
        if (exchange_has_copy(exchange, exchange->etag))
            return reply_not_modified(exchange);
    }
    if (!intake_gather(exchange))
        return reply_answer(exchange, answer_refusal(ERROR_OUT_OF_MEMORY, "out of memory"));
    // Most likely an empty or missing file, which should not pass for a new game.
    if (exchange_method_is(exchange, "POST") && exchange->body.length == 0 &&
        exchange->request.query_count == 0)
        return reply_answer(exchange,
                            answer_refusal(ERROR_UNREADABLE,
                                           "the body is empty: send JSON or a game file ({} is "
                                           "the start of a game)"));
    return open_request(exchange);
}

static enum MHD_Result serve_metrics(Exchange *exchange) {
    Service *service = exchange->service;
    Readings readings = {
        .load = pool_load(service->pool),
        .connections = gate_connection_count(service->gate),
        .timed_out_connections = gate_timeout_count(service->gate),
        .buffered_bytes = ledger_total(&service->ledger),
        .evicted_connections = gate_eviction_count(service->gate),
        .dropped_log_lines = log_dropped_lines(service->log),
    };
    size_t length = 0;
    char *text = metrics_render(&service->metrics, &readings, &length);
    return reply_metrics(exchange, text, length);
}

static enum MHD_Result serve(Exchange *exchange) {
    if (exchange->refusal.status)
        return send_refusal(exchange);
    if (exchange_method_is(exchange, "OPTIONS"))
        return reply_options(exchange);
    switch (exchange->route) {
    case ROUTE_HEALTH:
        return reply_probe(exchange, "{\"status\":\"ok\"}\n");
    case ROUTE_READY:
        if (exchange->service->stage == STAGE_SERVING)
            return reply_probe(exchange, "{\"status\":\"ok\"}\n");
        return reply_answer(exchange,
                            answer_refusal(ERROR_SHUTTING_DOWN, "the server is shutting down"));
    case ROUTE_METRICS:
        return serve_metrics(exchange);
    case ROUTE_SPEC:
    case ROUTE_WEB:
        return reply_asset(exchange, asset_find(exchange->path));
    default:
        return serve_api(exchange);
    }
}

// The daemon calls once for the headers, once for each piece of the body, once at the request's
// end, and again after each resume. Answering the first call would close the connection.
enum MHD_Result handler_handle(void *closure, struct MHD_Connection *http, const char *path,
                               const char *method, const char *version, const char *upload,
                               size_t *upload_length, void **context) {
    (void)closure, (void)http;
    Exchange *exchange = *context;
    if (!exchange)
        return MHD_NO;
    if (!exchange->path) {
        exchange_identify(exchange, method, path);
        return intake_check_headers(exchange, version) ? send_refusal(exchange) : MHD_YES;
    }
    if (*upload_length > 0) {
        bool go_on = intake_add_body(exchange, upload, *upload_length);
        *upload_length = 0;
        return go_on ? MHD_YES : MHD_NO;
    }
    exchange->received = true;
    return exchange->work ? collect_work(exchange) : serve(exchange);
}
