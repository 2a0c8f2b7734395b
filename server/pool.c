#include "server/pool.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "server/clock.h"

enum { SWEEP_PERIOD_MS = 3 };

typedef struct {
    PoolJob *first, *last;
} JobList;

// A search's standing invitation to idle workers.
typedef struct Offer Offer;
struct Offer {
    Team team; // first, so that a Team pointer is also the offer's
    Pool *pool;
    TeamHelp *help;
    void *search;
    int places, helpers;
    Offer *next;
};

typedef struct {
    pthread_t thread;
    bool running;
    bool leaving; // called away from a search, and on its way back to the queue
    Offer offer;
    PoolWorker tools;
} Thread;

struct Pool {
    PoolSize size;
    pthread_mutex_t lock;
    pthread_cond_t work_arrived, job_queued, work_ended;
    // The two lists take turns, so a new job waits for one step of the long jobs, not one of each.
    JobList fresh, begun;
    bool begun_has_turn;
    atomic_int waiting_steps;
    int leaving_workers;
    Offer *offers;
    PoolLoad load;
    int unfinished_jobs; // the admitted ones, and those in their `finish`
    bool closing;
    Thread threads[]; // the workers, then the sweeper
};

static void list_append(JobList *list, PoolJob *job) {
    job->next = NULL;
    *(list->last ? &list->last->next : &list->first) = job;
    list->last = job;
}

static PoolJob *list_remove_after(JobList *list, PoolJob *previous) {
    PoolJob **link = previous ? &previous->next : &list->first;
    PoolJob *job = *link;
    *link = job->next;
    if (list->last == job)
        list->last = previous;
    return job;
}

static void enqueue(Pool *pool, PoolJob *job) {
    job->steps_started = job->steps_done = 0;
    list_append(&pool->fresh, job);
    pool->load.waiting_jobs++;
    pool->waiting_steps += job->step_count;
    if (job->step_count > 1)
        pthread_cond_broadcast(&pool->work_arrived);
    else
        pthread_cond_signal(&pool->work_arrived);
    if (job->expired)
        pthread_cond_signal(&pool->job_queued);
}

// This and the next three functions are entered and left with the pool locked.
static void complete(Pool *pool, PoolJob *job) {
    if (job->extend) {
        pthread_mutex_unlock(&pool->lock);
        int more_steps = job->extend(job->owner);
        pthread_mutex_lock(&pool->lock);
        if (more_steps > 0) {
            job->step_count = more_steps;
            enqueue(pool, job);
            return;
        }
    }
    // The place is free before the answer leaves, so a client's next request always finds it.
    pool->load.admitted_jobs--;
    bool *finished = job->finished;
    pthread_mutex_unlock(&pool->lock);
    if (job->finish)
        job->finish(job->owner);
    pthread_mutex_lock(&pool->lock);
    pool->unfinished_jobs--;
    if (finished)
        *finished = true;
    if (finished || pool->closing)
        pthread_cond_broadcast(&pool->work_ended);
}

// Takes a job that has just left its list.
static void run_step(Pool *pool, PoolJob *job, const Thread *thread) {
    int index = job->steps_started++;
    pool->waiting_steps--;
    if (job->steps_started < job->step_count)
        list_append(&pool->begun, job);
    else
        pool->load.waiting_jobs--;
    pthread_mutex_unlock(&pool->lock);
    job->step(job->owner, index, &thread->tools);
    pthread_mutex_lock(&pool->lock);
    if (++job->steps_done == job->step_count)
        complete(pool, job);
}

static bool run_next_step(Pool *pool, const Thread *thread) {
    bool from_begun = pool->begun.first && (pool->begun_has_turn || !pool->fresh.first);
    JobList *list = from_begun ? &pool->begun : &pool->fresh;
    if (!list->first)
        return false;
    pool->begun_has_turn = !from_begun && pool->begun.first;
    pool->load.busy_workers++;
    run_step(pool, list_remove_after(list, NULL), thread);
    pool->load.busy_workers--;
    return true;
}

static bool run_expired_step(Pool *pool, JobList *list, const Thread *sweeper) {
    for (PoolJob *job = list->first, *previous = NULL; job; previous = job, job = job->next) {
        if (job->expired && job->expired(job->owner)) {
            run_step(pool, list_remove_after(list, previous), sweeper);
            return true;
        }
    }
    return false;
}

// Only as many helpers leave as there are steps that no idle worker will take.
static bool called_away(void *helper) {
    Thread *thread = helper;
    Pool *pool = thread->offer.pool;
    if (thread->leaving || atomic_load_explicit(&pool->waiting_steps, memory_order_relaxed) == 0)
        return thread->leaving;
    pthread_mutex_lock(&pool->lock);
    int idle = pool->load.workers - pool->load.busy_workers - pool->load.helping_workers;
    thread->leaving = pool->waiting_steps > idle + pool->leaving_workers;
    pool->leaving_workers += thread->leaving;
    pthread_mutex_unlock(&pool->lock);
    return thread->leaving;
}

static bool help_a_search(Pool *pool, Thread *thread) {
    Offer *offer = NULL;
    for (Offer *open = pool->offers; open; open = open->next)
        if (open->helpers < open->places && (!offer || open->helpers < offer->helpers))
            offer = open;
    if (!offer)
        return false;
    offer->helpers++;
    pool->load.helping_workers++;
    pthread_mutex_unlock(&pool->lock);
    offer->help(offer->search, thread->tools.workspace, called_away, thread);
    pthread_mutex_lock(&pool->lock);
    if (!thread->leaving)
        offer->places = 0; // the search has no more use for helpers; joining again would spin
    pool->leaving_workers -= thread->leaving;
    thread->leaving = false;
    pool->load.helping_workers--;
    offer->helpers--;
    pthread_cond_broadcast(&pool->work_ended);
    return true;
}

static void *work(void *argument) {
    Thread *thread = argument;
    Pool *pool = thread->offer.pool;
    pthread_mutex_lock(&pool->lock);
    while (!pool->closing || pool->unfinished_jobs > 0)
        if (!run_next_step(pool, thread) && !help_a_search(pool, thread))
            pthread_cond_wait(&pool->work_arrived, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

static void *sweep(void *argument) {
    Thread *thread = argument;
    Pool *pool = thread->offer.pool;
    pthread_mutex_lock(&pool->lock);
    while (!pool->closing || pool->unfinished_jobs > 0) {
        if (pool->load.waiting_jobs == 0) {
            pthread_cond_wait(&pool->job_queued, &pool->lock);
            continue;
        }
        // Sleeping first leaves every job to an idle worker, if there is one.
        pthread_mutex_unlock(&pool->lock);
        clock_sleep_ms(SWEEP_PERIOD_MS);
        pthread_mutex_lock(&pool->lock);
        while (run_expired_step(pool, &pool->fresh, thread) ||
               run_expired_step(pool, &pool->begun, thread))
            continue;
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

static void offer_open(void *host, TeamHelp *help, void *search, int helpers) {
    Offer *offer = host;
    Pool *pool = offer->pool;
    pthread_mutex_lock(&pool->lock);
    offer->help = help;
    offer->search = search;
    offer->places = helpers;
    offer->next = pool->offers;
    pool->offers = offer;
    pthread_cond_broadcast(&pool->work_arrived);
    pthread_mutex_unlock(&pool->lock);
}

static void offer_close(void *host) {
    Offer *offer = host;
    Pool *pool = offer->pool;
    pthread_mutex_lock(&pool->lock);
    Offer **link = &pool->offers;
    while (*link && *link != offer)
        link = &(*link)->next;
    if (*link)
        *link = offer->next;
    while (offer->helpers > 0)
        pthread_cond_wait(&pool->work_ended, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}

static void offer_init(Offer *offer, Pool *pool) {
    *offer = (Offer){.team = {offer_open, offer_close, offer}, .pool = pool};
}

Team *pool_team_create(Pool *pool) {
    Offer *offer = malloc(sizeof *offer);
    if (offer)
        offer_init(offer, pool);
    return (Team *)offer;
}

void pool_team_destroy(Team *team) {
    free(team);
}

static bool thread_start(Thread *thread, Pool *pool, void *(*run)(void *), size_t table_bytes) {
    offer_init(&thread->offer, pool);
    thread->tools = (PoolWorker){workspace_create(table_bytes), &thread->offer.team};
    // The default stack is the C library's choice, and musl's is too small for a search.
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 8 << 20);
    thread->running =
        thread->tools.workspace && pthread_create(&thread->thread, &attributes, run, thread) == 0;
    pthread_attr_destroy(&attributes);
    return thread->running;
}

Pool *pool_create(PoolSize size) {
    Pool *pool = calloc(1, sizeof *pool + (size_t)(size.workers + 1) * sizeof(Thread));
    if (!pool)
        return NULL;
    pool->size = size;
    pool->load.workers = size.workers;
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->work_arrived, NULL);
    pthread_cond_init(&pool->job_queued, NULL);
    clock_condition_init(&pool->work_ended);
    // The sweeper's table is the workers' size, since a search's answer may depend on that.
    for (int i = 0; i <= size.workers; i++) {
        if (!thread_start(&pool->threads[i], pool, i < size.workers ? work : sweep,
                          size.table_bytes)) {
            pool_destroy(pool);
            return NULL;
        }
    }
    return pool;
}

void pool_destroy(Pool *pool) {
    if (!pool)
        return;
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    while (pool->unfinished_jobs > 0)
        pthread_cond_wait(&pool->work_ended, &pool->lock);
    pthread_cond_broadcast(&pool->work_arrived);
    pthread_cond_signal(&pool->job_queued);
    pthread_mutex_unlock(&pool->lock);
    for (int i = 0; i <= pool->size.workers; i++) {
        if (pool->threads[i].running)
            pthread_join(pool->threads[i].thread, NULL);
        workspace_destroy(pool->threads[i].tools.workspace);
    }
    pthread_cond_destroy(&pool->work_arrived);
    pthread_cond_destroy(&pool->job_queued);
    pthread_cond_destroy(&pool->work_ended);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

static bool admit(Pool *pool, PoolJob *job, bool always) {
    pthread_mutex_lock(&pool->lock);
    bool has_room = pool->load.admitted_jobs < pool->size.workers + pool->size.queue_length;
    bool admitted = always || (has_room && !pool->closing);
    if (admitted) {
        pool->load.admitted_jobs++;
        pool->unfinished_jobs++;
        enqueue(pool, job);
    }
    pthread_mutex_unlock(&pool->lock);
    return admitted;
}

bool pool_submit(Pool *pool, PoolJob *job) {
    return admit(pool, job, false);
}

void pool_run(Pool *pool, PoolJob *job) {
    bool finished = false;
    job->finished = &finished;
    admit(pool, job, true);
    pthread_mutex_lock(&pool->lock);
    while (!finished)
        pthread_cond_wait(&pool->work_ended, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
    job->finished = NULL;
}

void pool_close(Pool *pool) {
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    pthread_mutex_unlock(&pool->lock);
}

bool pool_wait(Pool *pool, double timeout_ms) {
    double deadline_ms = clock_now_ms() + timeout_ms;
    pthread_mutex_lock(&pool->lock);
    while (pool->unfinished_jobs > 0 &&
           clock_wait_until(&pool->work_ended, &pool->lock, deadline_ms))
        continue;
    bool empty = pool->unfinished_jobs == 0;
    pthread_mutex_unlock(&pool->lock);
    return empty;
}

PoolLoad pool_load(Pool *pool) {
    pthread_mutex_lock(&pool->lock);
    PoolLoad load = pool->load;
    pthread_mutex_unlock(&pool->lock);
    return load;
}
