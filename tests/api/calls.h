// Calls the API as a host would, with no server: one thread, and a clock that the test controls.
#pragma once

#include <cjson/cJSON.h>
#include <criterion/criterion.h>

#include "api/api.h"

// All zeros is a plain host with the default limits, whose clock stands still at the arrival.
typedef struct {
    const ApiLimits *limits;
    const char *query;  // "a=1&b=2", already decoded
    size_t body_length; // for a body that holds NULs
    double queued_ms;   // the clock when the first step starts
    double tick_ms;     // how far it moves each time that it is read
    StopReason stop;    // what the host's interrupt says
    bool last_step_first;
} Host;

// Its JSON lives until the test ends.
typedef struct {
    int status;
    bool repeatable;
    size_t steps; // 0 when the answer came at once
    uint64_t nodes;
    const char *text;
    const cJSON *json;
    const cJSON *events;
} Reply;

// Bodies and expected values are written with ' for ", except in call_as.
Reply call(ApiRoute route, const char *format, ...) __attribute__((format(printf, 2, 3)));
Reply call_on(Host host, ApiRoute route, const char *body);
Reply call_as(Host host, ApiRoute route, const char *exact_body);
Reply call_json(ApiRoute route, const cJSON *body);

// Of the list in /v1/games; `next` leads to the others.
const cJSON *first_game(void);

// The value at a path such as "lines.0.move", which must exist.
const cJSON *at(const cJSON *json, const char *path);
const char *text_at(Reply reply, const char *path);
double number_at(Reply reply, const char *path);
int count_at(Reply reply, const char *path);

// Whether a list holds this string.
bool holds(const cJSON *list, const char *text);

// A 200 whose members, named by their paths, have these values: "{'search.depth': 3}".
void expect_answer(Reply reply, const char *members);

// One sentence of `assumed` holds these words.
void expect_note(Reply reply, const char *part);

// `field` may be NULL; `words` are part of the message.
void expect_error(Reply reply, int status, const char *code, const char *field, const char *words);

// Frees the JSON of every reply so far.
void calls_end(void);

#define API_SUITE(name) TestSuite(name, .fini = calls_end, .timeout = 300)
