#include "server/http/intake.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "server/http/refusal.h"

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

bool intake_check_headers(Exchange *exchange, const char *version) {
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

bool intake_add_body(Exchange *exchange, const char *data, size_t length) {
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

bool intake_gather(Exchange *exchange) {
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
