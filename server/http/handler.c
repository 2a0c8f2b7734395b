#include "server/http/handler.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "server/http/exchange.h"
#include "server/http/reply.h"
#include "server/http/work.h"

enum { MAX_DISCARDED_BYTES = 32 << 20 };

typedef struct {
    int hosts, lengths, encodings;
    bool spaced_name;
} Framing;

static enum MHD_Result note_header(void *closure, enum MHD_ValueKind kind, const char *name,
                                   const char *value) {
    (void)kind, (void)value;
    Framing *framing = closure;
    framing->hosts += strcasecmp(name, "Host") == 0;
    framing->lengths += strcasecmp(name, "Content-Length") == 0;
    framing->encodings += strcasecmp(name, "Transfer-Encoding") == 0;
    framing->spaced_name |= strpbrk(name, " \t") != NULL;
    return MHD_YES;
}

// The daemon accepts all of these. A proxy might read them otherwise, and so see another request.
static const char *framing_fault(const Exchange *exchange, const char *version) {
    Framing framing = {0};
    MHD_get_connection_values(exchange->http, MHD_HEADER_KIND, note_header, &framing);
    if (framing.spaced_name)
        return "a header's name may not contain a space";
    if (framing.lengths + framing.encodings > 1)
        return "a request may have only one Content-Length or Transfer-Encoding header";
    if (framing.encodings &&
        strcasecmp(exchange_header(exchange, "Transfer-Encoding"), "chunked") != 0)
        return "the only Transfer-Encoding supported is chunked";
    if (framing.hosts > 1 || (framing.hosts == 0 && strcmp(version, MHD_HTTP_VERSION_1_0) != 0))
        return "a request needs exactly one Host header";
    const char *encoding = exchange_header(exchange, "Content-Encoding");
    if (encoding && strcasecmp(encoding, "identity") != 0)
        return "Content-Encoding is not supported; send the body uncompressed";
    return NULL;
}

static Answer refuse_size(const Settings *settings) {
    return answer_refusal(ERROR_BODY_TOO_LARGE,
                          "the body is larger than max_body_bytes (%" PRId64 ")",
                          settings->max_body_bytes);
}

static Answer check_destination(const Exchange *exchange) {
    if (exchange_method_is(exchange, "OPTIONS")) // a browser's preflight carries no credentials
        return (Answer){0};
    if (route_is_guarded(exchange->path) &&
        !token_admits(&exchange->service->token, exchange_header(exchange, "Authorization")))
        return answer_refusal(ERROR_UNAUTHORIZED,
                              "this server needs its token, as `Authorization: Bearer TOKEN`");
    const Route *route = &ROUTES[exchange->route];
    if (exchange->route == ROUTE_UNKNOWN)
        return answer_refusal(ERROR_NOT_FOUND, "there is no %.80s; /openapi.yaml lists the routes",
                              exchange->sent_path);
    if (!route_allows(exchange->route, exchange->method))
        return answer_refusal(ERROR_METHOD_NOT_ALLOWED, "%s takes %s, not %s", exchange->path,
                              route->methods, exchange->method);
    return (Answer){0};
}

// Sets `exchange->refusal` if the headers alone decide it. True if the refusal should go out at
// once, which ends the connection; otherwise it waits until the body has gone by.
static bool intake_check_headers(Exchange *exchange, const char *version) {
    const Settings *settings = &exchange->service->settings;
    const char *fault = framing_fault(exchange, version);
    if (fault) {
        exchange->refusal = answer_refusal(ERROR_BAD_REQUEST, "%s", fault);
        return true;
    }
    const char *length = exchange_header(exchange, "Content-Length");
    bool too_large = length && strtoull(length, NULL, 10) > (uint64_t)settings->max_body_bytes;
    exchange->refusal = check_destination(exchange);
    if (too_large && !exchange->refusal.status)
        exchange->refusal = refuse_size(settings);
    return too_large || (exchange->refusal.status && exchange_header(exchange, "Expect"));
}

static Answer keep_body(Exchange *exchange, const char *data, size_t length) {
    const Settings *settings = &exchange->service->settings;
    size_t total = exchange->body.length + length;
    if (total > (size_t)settings->max_body_bytes)
        return refuse_size(settings);
    if (!exchange_reserve(exchange, total))
        return refusal_answer(REFUSAL_NO_ROOM, settings);
    if (!bytes_append(&exchange->body, data, length))
        return answer_refusal(ERROR_OUT_OF_MEMORY, "out of memory");
    return (Answer){0};
}

// Keeps the next piece of the body, or drops it after a refusal. False when so much has been
// dropped that the connection should be too.
static bool intake_add_body(Exchange *exchange, const char *data, size_t length) {
    if (!exchange->refusal.status)
        exchange->refusal = keep_body(exchange, data, length);
    if (!exchange->refusal.status)
        return true;
    bytes_clear(&exchange->body);
    exchange_hold(exchange, 0);
    exchange->discarded_bytes += length;
    return exchange->discarded_bytes <= MAX_DISCARDED_BYTES;
}

static enum MHD_Result note_field(void *closure, enum MHD_ValueKind kind, const char *name,
                                  size_t name_length, const char *value, size_t value_length) {
    (void)kind;
    Exchange *exchange = closure;
    if (name_length > 0 || value) // "a=1&&b=2" has two fields
        exchange->query[exchange->request.query_count++] =
            (QueryField){name, name_length, value, value_length};
    return MHD_YES;
}

// Fills `exchange->request`. False when out of memory.
static bool intake_gather(Exchange *exchange) {
    int count = MHD_get_connection_values_n(exchange->http, MHD_GET_ARGUMENT_KIND, NULL, NULL);
    exchange->query = count > 0 ? malloc((size_t)count * sizeof(QueryField)) : NULL;
    if (count > 0 && !exchange->query)
        return false;
    exchange->request = (ApiRequest){.route = (ApiRoute)exchange->route,
                                     .body = exchange->body.data,
                                     .body_length = exchange->body.length,
                                     .query = exchange->query};
    MHD_get_connection_values_n(exchange->http, MHD_GET_ARGUMENT_KIND, note_field, exchange);
    return true;
}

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
    WorkParams params = {service, exchange->http, exchange_client(exchange), task,
                         &exchange->request};
    exchange->work = work_start(&params, &answer);
    // The daemon calls again at once. If suspended in this call, it would read on when resumed, and
    // drop the answer of a client that has closed its sending side.
    return exchange->work ? MHD_YES : reply_answer(exchange, answer);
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
// end, and again until it has an answer. Answering the first call would close the connection.
static enum MHD_Result handle(void *closure, struct MHD_Connection *http, const char *path,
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

struct MHD_Daemon *handler_start_daemon(Service *service) {
    unsigned threads = (unsigned)service->settings.io_threads;
    // The gate keeps the real limit. The daemon divides its own among its threads.
    unsigned connections = threads * ((unsigned)service->settings.max_connections + 1);
    return MHD_start_daemon(MHD_USE_EPOLL_INTERNAL_THREAD | MHD_ALLOW_SUSPEND_RESUME |
                                MHD_USE_NO_LISTEN_SOCKET,
                            0, NULL, NULL, handle, NULL,                            //
                            MHD_OPTION_THREAD_POOL_SIZE, threads > 1 ? threads : 0, //
                            MHD_OPTION_CONNECTION_LIMIT, connections,               //
                            MHD_OPTION_THREAD_STACK_SIZE, (size_t)8 << 20,          //
                            MHD_OPTION_NOTIFY_CONNECTION, exchange_notify, service, //
                            MHD_OPTION_UNESCAPE_CALLBACK, target_unescape, NULL,    //
                            MHD_OPTION_URI_LOG_CALLBACK, exchange_begin, service,   //
                            MHD_OPTION_NOTIFY_COMPLETED, exchange_end, service,     //
                            MHD_OPTION_END);
}
