// A request that needs a search: independent steps, then a finish. The host decides where and when
// they run.
#pragma once

#include <stdint.h>

#include "api/answer.h"
#include "engine/search/budget.h"
#include "engine/search/team.h"

typedef struct Task Task;

// What the thread that runs a step lends to it. The hooks are called on that thread only.
typedef struct {
    Workspace *workspace;
    const Team *team;                    // optional: without one, every search has one thread
    double (*elapsed_ms)(void *host);    // since the request arrived
    StopReason (*interrupt)(void *host); // optional; anything but STOP_NONE cuts the step short
    // Optional: takes a streaming task's `progress` event, as one line of JSON with no newline. It
    // copies the text or drops it, and does not block.
    void (*progress)(void *host, const char *json, size_t length);
    void *host;
} StepHost;

// At least 1.
size_t task_step_count(const Task *task);

// Whether the request asked for events: `progress` from the steps, and then the finish's answer as
// `result` (status 200) or `error`.
bool task_streams(const Task *task);

// The time after its arrival by which the request was promised an answer: its own `time_ms`, or
// else the limit. From then on, every step returns at once.
double task_promised_ms(const Task *task);

// Whether that time is its own `time_ms`, which runs on while it waits.
bool task_is_timed(const Task *task);

// Whether every step is about as short as a default analysis.
bool task_is_brief(const Task *task);

// About the most memory that it will hold, its answer included. Steps correct the figure.
size_t task_bytes(const Task *task);

// Whether a one-step task that was cut off after `searched_ms` has an answer worth giving.
bool task_searched_enough(const Task *task, double searched_ms);

// Runs one step, and returns the nodes that it searched. Each step runs once, in any order, and
// several may run at a time. An interrupted step still leaves its best answer, at once.
uint64_t task_run_step(Task *task, size_t step, const StepHost *host);

// After every step has returned. It searches nothing, and takes time in line with the answer's
// size.
Answer task_finish(Task *task);

// Whenever no step is running, so also in place of the steps that are left and the finish.
void task_destroy(Task *task);
