#include "server/commands/ask/pipeline.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    Call call; // first, so that a Call is also its Slot
    bool answered;
} Slot;

struct Pipeline {
    Pool *pool;
    pthread_mutex_t lock;
    pthread_cond_t progressed;
    size_t added, printed, errors;
    size_t capacity;
    Slot slots[]; // a ring
};

Pipeline *pipeline_create(Pool *pool, int workers) {
    size_t capacity = (size_t)workers * PIPELINE_CALLS_PER_WORKER;
    Pipeline *pipeline = calloc(1, sizeof *pipeline + capacity * sizeof(Slot));
    if (!pipeline)
        return NULL;
    pipeline->pool = pool;
    pipeline->capacity = capacity;
    pthread_mutex_init(&pipeline->lock, NULL);
    pthread_cond_init(&pipeline->progressed, NULL);
    return pipeline;
}

static void print_ready(Call *call) {
    Pipeline *pipeline = call->owner;
    pthread_mutex_lock(&pipeline->lock);
    ((Slot *)call)->answered = true;
    for (Slot *slot; (slot = &pipeline->slots[pipeline->printed % pipeline->capacity])->answered;) {
        fputs(call_text(&slot->call), stdout);
        free(slot->call.answer.body);
        pipeline->errors += slot->call.answer.status != 200;
        slot->answered = false;
        pipeline->printed++;
    }
    fflush(stdout);
    pthread_cond_signal(&pipeline->progressed);
    pthread_mutex_unlock(&pipeline->lock);
}

static void await_at_most(Pipeline *pipeline, size_t under_way) {
    pthread_mutex_lock(&pipeline->lock);
    while (pipeline->added - pipeline->printed > under_way)
        pthread_cond_wait(&pipeline->progressed, &pipeline->lock);
    pthread_mutex_unlock(&pipeline->lock);
}

static Call *next_call(Pipeline *pipeline) {
    await_at_most(pipeline, pipeline->capacity - 1);
    Call *call = &pipeline->slots[pipeline->added++ % pipeline->capacity].call;
    *call = (Call){.answered = print_ready, .owner = pipeline};
    return call;
}

void pipeline_add(Pipeline *pipeline, const ApiRequest *request) {
    call_start(next_call(pipeline), pipeline->pool, request);
}

void pipeline_add_answer(Pipeline *pipeline, Answer answer) {
    Call *call = next_call(pipeline);
    call->answer = answer;
    print_ready(call);
}

size_t pipeline_close(Pipeline *pipeline) {
    await_at_most(pipeline, 0);
    size_t errors = pipeline->errors;
    pthread_cond_destroy(&pipeline->progressed);
    pthread_mutex_destroy(&pipeline->lock);
    free(pipeline);
    return errors;
}
