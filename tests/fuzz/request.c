// Feeds requests to the API's parser: a first line such as "position?size=19&rule=renju", then the
// body. No search runs. Every answer must be one line of JSON in UTF-8, and none a server error.
#include "api/api.h"
#include "tests/fuzz/fuzz.h"

#include <cjson/cJSON.h>
#include <string.h>

enum { MAX_QUERY_FIELDS = 16 };

static ApiRoute route_of(const char *line, size_t length) {
    static const char *const names[API_ROUTE_COUNT] = {
        [API_ANALYZE] = "analyze", [API_POSITION] = "position", [API_SOLVE] = "solve",
        [API_REVIEW] = "review",   [API_BATCH] = "batch",       [API_GAMES] = "games",
    };
    for (ApiRoute route = 0; route < API_ROUTE_COUNT; route++)
        if (length > 0 && line[0] == names[route][0])
            return route;
    return API_POSITION;
}

// A block of exactly that size, so that ASan sees a read past any one field.
static char *copy_of(const char *start, const char *end, bool is_terminated) {
    size_t length = (size_t)(end - start);
    char *copy = calloc(length + (is_terminated || length == 0), 1);
    REQUIRE(copy != NULL);
    return memcpy(copy, start, length);
}

static const char *find(const char *start, const char *end, char byte) {
    const char *found = memchr(start, byte, (size_t)(end - start));
    return found ? found : end;
}

static size_t split_query(const char *at, const char *end, QueryField fields[MAX_QUERY_FIELDS]) {
    size_t count = 0;
    for (at = find(at, end, '?'); at < end && count < MAX_QUERY_FIELDS; count++) {
        const char *name = at + 1;
        at = find(name, end, '&');
        const char *equals = find(name, at, '=');
        fields[count] = (QueryField){
            .name = copy_of(name, equals, false),
            .name_length = (size_t)(equals - name),
            .value = equals < at ? copy_of(equals + 1, at, false) : NULL,
            .value_length = equals < at ? (size_t)(at - equals - 1) : 0,
        };
    }
    return count;
}

static void check_answer(const Answer *answer) {
    REQUIRE(answer->status == 200 || (answer->status >= 400 && answer->status < 500));
    REQUIRE(answer->body && strlen(answer->body) == answer->length);
    REQUIRE(strchr(answer->body, '\n') == answer->body + answer->length - 1);
    REQUIRE(fuzz_is_utf8(answer->body, answer->length));
    cJSON *json = cJSON_ParseWithLengthOpts(answer->body, answer->length + 1, NULL, true);
    REQUIRE(cJSON_IsObject(json));
    REQUIRE(cJSON_HasObjectItem(json, "error") == (answer->status != 200));
    cJSON_Delete(json);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *start = (const char *)data;
    const char *end = start + size;
    const char *line_end = find(start, end, '\n');
    const char *body = line_end + (line_end < end);
    QueryField fields[MAX_QUERY_FIELDS];
    ApiRequest request = {
        .route = route_of(start, size),
        .body = line_end < end ? copy_of(body, end, true) : NULL,
        .body_length = (size_t)(end - body),
        .query = fields,
        .query_count = split_query(start, line_end, fields),
    };
    Answer answer = {0};
    Task *task = api_open(&request, &API_DEFAULT_LIMITS, &answer);
    free((void *)request.body);
    for (size_t i = 0; i < request.query_count; i++) {
        free((void *)fields[i].name);
        free((void *)fields[i].value);
    }
    if (task) {
        REQUIRE(task_step_count(task) > 0);
        task_destroy(task);
    } else {
        check_answer(&answer);
        free(answer.body);
    }
    return 0;
}
