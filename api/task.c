#include "api/task.h"

#include <string.h>

#include "api/route.h"

size_t task_step_count(const Task *task) {
    return task->step_count;
}

bool task_streams(const Task *task) {
    return task->streams;
}

double task_promised_ms(const Task *task) {
    return task->promised_ms;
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
