// The worker threads, and the bounded queue in front of them.
//
// A job is admitted or refused once. Its steps are then handed out in order, but in turns with the
// other jobs' steps, so that a long job starves nobody. Idle workers help searches that ask for
// more threads, and leave them as soon as a job queues.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "engine/search/team.h"

typedef struct Pool Pool;

// What a worker lends to the step that it runs.
typedef struct {
    Workspace *workspace;
    const Team *team;
} PoolWorker;

// The caller fills in the first group, zeroes the rest, and keeps the job alive until `finish`.
typedef struct PoolJob PoolJob;
struct PoolJob {
    int step_count; // at least 1; steps may run at the same time
    void (*step)(void *owner, int index, const PoolWorker *worker);
    // Optional: runs last, on the last step's thread. The pool does not touch the job afterwards.
    void (*finish)(void *owner);
    // Optional: runs after the last step. Above 0, the job keeps its admission and starts again
    // with that many steps.
    int (*extend)(void *owner);
    // Optional: asked about a waiting job a few hundred times a second, with the pool locked. True
    // says that its steps would return at once (its time is up, or nobody wants the answer), so
    // a spare thread runs them instead of leaving the job behind the busy workers.
    bool (*expired)(void *owner);
    void *owner;

    int steps_started, steps_done;
    bool *finished;
    PoolJob *next;
};

typedef struct {
    int workers;
    int queue_length;   // how many jobs are admitted beyond one for each worker
    size_t table_bytes; // each worker's hash memory
} PoolSize;

typedef struct {
    int workers;
    int busy_workers;    // running a step
    int helping_workers; // lent to another's search
    int waiting_jobs;    // with a step that no worker has yet
    int admitted_jobs;   // waiting or running
} PoolLoad;

// NULL when memory or threads run out.
Pool *pool_create(PoolSize size);
// Waits for the admitted jobs first.
void pool_destroy(Pool *pool);

// Never blocks. False when the queue is full or the pool is closed.
bool pool_submit(Pool *pool, PoolJob *job);
// Admits the job however full the queue is, and returns when it has finished.
void pool_run(Pool *pool, PoolJob *job);

// From now on pool_submit refuses every job.
void pool_close(Pool *pool);
// After pool_close: waits until every job's `finish` has returned, or for `timeout_ms` if that is
// sooner, and says which it was.
bool pool_wait(Pool *pool, double timeout_ms);

PoolLoad pool_load(Pool *pool);

// The idle workers as helpers for one search at a time on a thread outside the pool. A step uses
// its worker's team instead.
Team *pool_team_create(Pool *pool);
void pool_team_destroy(Team *team);
