// JSON Lines: the requests share the workers, and each answer is printed as soon as all before it
// are.
#pragma once

#include "server/commands/ask/call.h"

// How many requests may be under way for each worker: enough to keep it busy behind a slow one.
enum { PIPELINE_CALLS_PER_WORKER = 16 };

typedef struct Pipeline Pipeline;

// NULL when out of memory.
Pipeline *pipeline_create(Pool *pool, int workers);

// Waits while too many requests are under way, so that memory does not grow with the input.
void pipeline_add(Pipeline *pipeline, const ApiRequest *request);

// The same, for a line that is refused unread. Takes over the answer's body.
void pipeline_add_answer(Pipeline *pipeline, Answer answer);

// Prints the remaining answers, and returns how many of all were errors.
size_t pipeline_close(Pipeline *pipeline);
