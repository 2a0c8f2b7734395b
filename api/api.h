// The API without its transport: a route, a body and query fields in; an answer or a task out.
// Every function may be called from any thread.
#pragma once

#include "api/answer.h"
#include "api/limits.h"
#include "api/task.h"

typedef enum {
    API_ANALYZE,
    API_POSITION,
    API_SOLVE,
    API_REVIEW,
    API_BATCH,
    API_GAMES,
    API_ROUTE_COUNT,
} ApiRoute;

// Percent-decoded, but otherwise as the client sent it: any bytes, with or without a final NUL.
typedef struct {
    const char *name;
    size_t name_length;
    const char *value; // NULL for a name with no `=`
    size_t value_length;
} QueryField;

typedef struct {
    ApiRoute route;
    const char *body; // JSON or a game file, with a NUL after its `body_length` bytes; may be NULL
    size_t body_length;
    const QueryField *query;
    size_t query_count;
} ApiRequest;

enum { API_LIGHT_BODY_BYTES = 4096 };

// Whether `api_open` takes only microseconds, and so may run on a thread that must not wait.
static inline bool api_is_light(const ApiRequest *request) {
    return request->body_length < API_LIGHT_BODY_BYTES;
}

// About the most memory that `api_open` takes while it reads the request.
size_t api_reading_bytes(const ApiRequest *request);

// Reads and checks a request. If it needs a search or dead pieces judged, returns that task, which
// keeps no pointer to either argument. Otherwise (an error, `engine: classic`, most positions, the
// list of games) returns NULL and fills `answer`.
Task *api_open(const ApiRequest *request, const ApiLimits *limits, Answer *answer);
