#include "tests/api/calls.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TABLE_BYTES = 4 << 20, MAX_QUERY_FIELDS = 16 };

// Each test is its own process.
static cJSON *kept;
static Workspace *workspace;

void calls_end(void) {
    cJSON_Delete(kept);
    workspace_destroy(workspace);
    kept = NULL;
    workspace = NULL;
}

static cJSON *keep(cJSON *json) {
    cr_assert_not_null(json);
    if (!kept)
        kept = cJSON_CreateArray();
    cJSON_AddItemToArray(kept, json);
    return json;
}

static const char *requote(const char *text) {
    char *copy = keep(cJSON_CreateString(text))->valuestring;
    for (char *quote = copy; (quote = strchr(quote, '\''));)
        *quote = '"';
    return copy;
}

typedef struct {
    Host host;
    double now_ms;
    cJSON *events;
} Run;

static double elapsed_ms(void *context) {
    Run *run = context;
    run->now_ms += run->host.tick_ms;
    return run->now_ms - run->host.tick_ms;
}

static StopReason interrupt(void *context) {
    return ((const Run *)context)->host.stop;
}

static void progress(void *context, const char *json, size_t length) {
    cr_assert_null(memchr(json, '\n', length), "an event is one line");
    cr_assert(cJSON_AddItemToArray(((Run *)context)->events, cJSON_ParseWithLength(json, length)));
}

static size_t split_query(const char *query, QueryField *fields) {
    size_t count = 0;
    while (query && *query) {
        size_t length = strcspn(query, "&"), name_length = strcspn(query, "=&");
        cr_assert_lt(count, MAX_QUERY_FIELDS);
        fields[count++] = name_length == length
                              ? (QueryField){query, length, NULL, 0}
                              : (QueryField){query, name_length, query + name_length + 1,
                                             length - name_length - 1};
        query += length + (query[length] == '&');
    }
    return count;
}

static Answer run_task(Task *task, Run *run, Reply *reply) {
    if (!workspace)
        workspace = workspace_create(TABLE_BYTES);
    StepHost host = {workspace, NULL, elapsed_ms, interrupt, progress, run};
    reply->steps = task_step_count(task);
    for (size_t i = 0; i < reply->steps; i++)
        reply->nodes +=
            task_run_step(task, run->host.last_step_first ? reply->steps - 1 - i : i, &host);
    cr_expect(task_streams(task) || !run->events->child, "events that nobody asked for");
    Answer answer = task_finish(task);
    task_destroy(task);
    return answer;
}

Reply call_as(Host host, ApiRoute route, const char *exact_body) {
    QueryField query[MAX_QUERY_FIELDS];
    ApiRequest request = {route, exact_body,
                          host.body_length ? host.body_length : strlen(exact_body), query,
                          .query_count = split_query(host.query, query)};
    Run run = {host, host.queued_ms, keep(cJSON_CreateArray())};
    Reply reply = {.events = run.events};
    Answer answer;
    Task *task = api_open(&request, host.limits ? host.limits : &API_DEFAULT_LIMITS, &answer);
    if (task)
        answer = run_task(task, &run, &reply);
    cr_assert_not_null(answer.body);
    cr_assert_eq(strcspn(answer.body, "\n") + 1, answer.length, "an answer is one line");
    reply.status = answer.status;
    reply.repeatable = answer.repeatable;
    reply.text = keep(cJSON_CreateString(answer.body))->valuestring;
    reply.json = keep(cJSON_ParseWithOpts(answer.body, NULL, true));
    free(answer.body);
    return reply;
}

Reply call_on(Host host, ApiRoute route, const char *body) {
    return call_as(host, route, requote(body));
}

const cJSON *first_game(void) {
    return at(call(API_GAMES, "%s", "").json, "games")->child;
}

Reply call(ApiRoute route, const char *format, ...) {
    char *body;
    va_list arguments;
    va_start(arguments, format);
    cr_assert_geq(vasprintf(&body, format, arguments), 0);
    va_end(arguments);
    Reply reply = call_on((Host){0}, route, body);
    free(body);
    return reply;
}

Reply call_json(ApiRoute route, const cJSON *body) {
    char *text = cJSON_PrintUnformatted(body);
    Reply reply = call_as((Host){0}, route, text);
    free(text);
    return reply;
}

const cJSON *at(const cJSON *json, const char *path) {
    for (const char *rest = path; *rest; rest += *rest == '.') {
        char name[32];
        int length = (int)strcspn(rest, ".");
        snprintf(name, sizeof name, "%.*s", length, rest);
        const cJSON *next = cJSON_IsArray(json)
                                ? cJSON_GetArrayItem(json, (int)strtol(name, NULL, 10))
                                : cJSON_GetObjectItemCaseSensitive(json, name);
        if (!next)
            cr_assert_fail("no %s in %.600s", path, cJSON_PrintUnformatted(json));
        json = next;
        rest += length;
    }
    return json;
}

const char *text_at(Reply reply, const char *path) {
    const char *text = cJSON_GetStringValue(at(reply.json, path));
    cr_assert_not_null(text, "%s is no string in %.600s", path, reply.text);
    return text;
}

double number_at(Reply reply, const char *path) {
    const cJSON *number = at(reply.json, path);
    cr_assert(cJSON_IsNumber(number), "%s is no number in %.600s", path, reply.text);
    return number->valuedouble;
}

int count_at(Reply reply, const char *path) {
    return cJSON_GetArraySize(at(reply.json, path));
}

bool holds(const cJSON *list, const char *text) {
    for (const cJSON *item = list->child; item; item = item->next)
        if (strcmp(item->valuestring, text) == 0)
            return true;
    return false;
}

void expect_answer(Reply reply, const char *members) {
    cr_assert_eq(reply.status, ANSWER_OK, "%s", reply.text);
    const cJSON *expected = keep(cJSON_Parse(requote(members)));
    for (const cJSON *member = expected->child; member; member = member->next) {
        const cJSON *found = at(reply.json, member->string);
        if (!cJSON_Compare(found, member, true))
            cr_expect_fail("%s is %.300s, against %.300s", member->string,
                           cJSON_PrintUnformatted(found), members);
    }
}

void expect_note(Reply reply, const char *part) {
    bool is_found = false;
    for (const cJSON *note = at(reply.json, "assumed")->child; note; note = note->next)
        is_found |= strstr(note->valuestring, part) != NULL;
    cr_expect(is_found, "%s lacks the note \"%s\"", reply.text, part);
}

void expect_error(Reply reply, int status, const char *code, const char *field, const char *words) {
    cr_assert_neq(reply.status, ANSWER_OK, "no error with \"%s\": %.300s", words, reply.text);
    cr_expect_eq(reply.status, status, "%s", reply.text);
    cr_expect_str_eq(text_at(reply, "error.code"), code, "not %s: %s", code, reply.text);
    if (field)
        cr_expect_str_eq(text_at(reply, "error.field"), field, "not %s: %s", field, reply.text);
    else
        cr_expect(cJSON_IsNull(at(reply.json, "error.field")), "%s", reply.text);
    cr_expect_not_null(strstr(text_at(reply, "error.message"), words), "no \"%s\": %s", words,
                       reply.text);
    cr_expect_eq(reply.steps, 0, "a refusal comes before any work");
    cr_expect_not(reply.repeatable);
}
