#include "api/task.h"

#include <math.h>
#include <string.h>

#include "api/route.h"

enum { DEFAULT_SEARCH_MS = 100 };

size_t task_step_count(const Task *task) {
    return task->step_count;
}

bool task_streams(const Task *task) {
    return task->streams;
}

double task_promised_ms(const Task *task) {
    return task->promised_ms;
}

bool task_is_timed(const Task *task) {
    return task->is_timed;
}

bool task_is_brief(const Task *task) {
    return task->is_brief;
}

size_t task_bytes(const Task *task) {
    size_t bytes = task->bytes;
    return bytes ? bytes : task->step_count * TASK_STEP_BYTES;
}

bool task_searched_enough(const Task *task, double searched_ms) {
    return searched_ms >= fmin(task->promised_ms / 4, DEFAULT_SEARCH_MS);
}

uint64_t task_run_step(Task *task, size_t step, const StepHost *host) {
    return task->run_step(task, step, host);
}

Answer task_finish(Task *task) {
    return task->finish(task);
}

void task_destroy(Task *task) {
    if (task)
        task->destroy(task);
}

void task_send_progress(const StepHost *host, const Answer *event) {
    if (host->progress && event->body)
        host->progress(host->host, event->body, event->length - strlen("\n"));
}

Answer task_take_answer(Answer *answer) {
    Answer taken = answer->body ? *answer : answer_out_of_memory();
    answer->body = NULL;
    return taken;
}
