#include "server/pool.h"

#include <pthread.h>
#include <stdlib.h>

#include "server/clock.h"

enum { SWEEP_PERIOD_MS = 3, TURN_MS = 3, LONGEST_TURN_MS = 10 };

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

typedef struct Thread Thread;

// Threads of one sort that have nothing to do. The last to rest is on top, with the warmest cache.
typedef struct {
    Thread *top;
    int count;
} Idle;

struct Thread {
    PoolWorker tools; // first, so that a PoolWorker pointer is also the thread's
    Offer offer;
    pthread_t id;
    pthread_cond_t granted;
    Idle *home;
    Thread *next; // among the idle or the paused
    bool started;
    bool has_turn;   // it may run
    bool has_worker; // and its step counts as one of those that do
    double since_ms; // when its turn or its pause began
    PoolJob *job;    // it runs either a step of this job
    int step;
    Offer *helped; // or this search's helper
    bool leaving;  // called away from that search, and on its way back
};

struct Pool {
    PoolSize size;
    pthread_mutex_t lock;
    pthread_cond_t job_queued, work_ended;
    Schedule schedule;
    PoolJob *waiting; // the jobs with a step that has no thread
    Thread *paused;
    Idle general, express;
    int waiting_steps;
    atomic_int rivals; // the waiting and the paused steps, to be read without the lock
    int leaving_workers;
    Offer *offers;
    PoolLoad load;
    int unfinished_jobs; // the admitted ones, and those in their `finish`
    bool closing, stopping;
    bool has_sweeper;
    pthread_t sweeper;
    int thread_count;
    Thread threads[];
};

static void *work(void *argument);

// The default stack is the C library's choice, and musl's is too small for a search.
static bool spawn(pthread_t *id, void *(*run)(void *), void *argument) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 8 << 20);
    bool spawned = pthread_create(id, &attributes, run, argument) == 0;
    pthread_attr_destroy(&attributes);
    return spawned;
}

static bool thread_start(Thread *thread) {
    if (!thread->started) {
        thread->tools.workspace = workspace_create(thread->offer.pool->size.table_bytes);
        thread->started = thread->tools.workspace && spawn(&thread->id, work, thread);
    }
    return thread->started;
}

// From here to `work`, every function is entered and left with the pool locked.

static void rest(Thread *thread) {
    thread->next = thread->home->top;
    thread->home->top = thread;
    thread->home->count++;
}

// Threads beyond the workers start when first needed. NULL if that fails, and the pool then does
// without that one.
static Thread *take_idle(Idle *idle) {
    Thread *thread = idle->top;
    idle->top = thread->next;
    idle->count--;
    return thread_start(thread) ? thread : NULL;
}

// Timed jobs go in front, and so win ties: under overload, only the newest can still be served
// well.
static void enqueue(Pool *pool, PoolJob *job, double now_ms) {
    job->steps_started = job->steps_done = 0;
    job->enqueued_ms = now_ms;
    job->claim.kind = step_kind(job->is_brief, job->due_ms > 0, job->step_count);
    PoolJob **link = &pool->waiting;
    while (*link && job->due_ms == 0)
        link = &(*link)->next;
    job->next = *link;
    *link = job;
    pool->load.waiting_jobs++;
    pool->waiting_steps += job->step_count;
}

static void dequeue(Pool *pool, PoolJob *job) {
    PoolJob **link = &pool->waiting;
    while (*link != job)
        link = &(*link)->next;
    *link = job->next;
    pool->load.waiting_jobs--;
}

static void give_turn(Thread *thread, double now_ms) {
    thread->has_turn = true;
    thread->since_ms = now_ms;
    pthread_cond_signal(&thread->granted);
}

static void begin_turn(Pool *pool, Thread *thread, double now_ms) {
    schedule_grant(&pool->schedule, &thread->job->claim);
    pool->load.busy_workers++;
    thread->has_worker = true;
    give_turn(thread, now_ms);
}

static void free_worker(Pool *pool, Thread *thread) {
    pool->load.busy_workers -= thread->has_worker;
    thread->has_worker = false;
}

static void end_turn(Pool *pool, Thread *thread) {
    free_worker(pool, thread);
    thread->has_turn = false;
}

static void start_step(Pool *pool, PoolJob *job, double now_ms) {
    bool express = step_is_brief(job->claim.kind) && pool->express.count > 0;
    Thread *thread = take_idle(express ? &pool->express : &pool->general);
    if (!thread)
        return;
    if (job->steps_started == 0)
        job->queued_ms += now_ms - job->enqueued_ms;
    thread->job = job;
    thread->step = job->steps_started++;
    thread->tools.queued_ms = job->queued_ms;
    thread->tools.paused_ms = 0;
    job->claim.client->threads[job->claim.kind]++;
    pool->waiting_steps--;
    if (job->steps_started == job->step_count)
        dequeue(pool, job);
    begin_turn(pool, thread, now_ms);
}

static void resume_step(Pool *pool, Thread **link, double now_ms) {
    Thread *thread = *link;
    *link = thread->next;
    pool->load.paused_steps--;
    thread->tools.paused_ms += now_ms - thread->since_ms;
    begin_turn(pool, thread, now_ms);
}

static bool may_start(const Pool *pool, const PoolJob *job) {
    if (!pool->size.shares_time)
        return pool->general.count > 0;
    return schedule_may_start(&pool->schedule, &job->claim, pool->general.count,
                              pool->express.count);
}

static PoolJob *first_waiting(const Pool *pool) {
    PoolJob *first = NULL;
    for (PoolJob *job = pool->waiting; job; job = job->next) {
        if (job->due_ms > 0) // it gains nothing by its age
            job->claim.pass_ms = job->claim.client->clock_ms;
        if (may_start(pool, job) && (!first || schedule_precedes(&job->claim, &first->claim)))
            first = job;
    }
    return first;
}

// Such a step only has its answer left to write.
static bool is_due(const Thread *thread, double now_ms) {
    return thread->job->due_ms > 0 && now_ms >= thread->job->due_ms;
}

static Thread **first_paused(Pool *pool, double now_ms) {
    Thread **first = NULL;
    for (Thread **link = &pool->paused; *link; link = &(*link)->next) {
        if (is_due(*link, now_ms))
            return link;
        if (!first || !schedule_precedes(&(*first)->job->claim, &(*link)->job->claim))
            first = link;
    }
    return first;
}

static bool run_a_step(Pool *pool, double now_ms) {
    PoolJob *job = first_waiting(pool);
    Thread **paused = first_paused(pool, now_ms);
    if (paused &&
        (!job || is_due(*paused, now_ms) || schedule_precedes(&(*paused)->job->claim, &job->claim)))
        resume_step(pool, paused, now_ms);
    else if (job)
        start_step(pool, job, now_ms);
    return paused || job;
}

static bool lend_a_helper(Pool *pool, double now_ms) {
    Offer *offer = NULL;
    for (Offer *open = pool->offers; open; open = open->next)
        if (open->helpers < open->places && (!offer || open->helpers < offer->helpers))
            offer = open;
    if (!offer || pool->waiting || pool->general.count == 0)
        return false;
    Thread *thread = take_idle(&pool->general);
    if (thread) {
        thread->helped = offer;
        offer->helpers++;
        pool->load.helping_workers++;
        give_turn(thread, now_ms);
    }
    return true;
}

// After every change: finds work for each free worker.
static void dispatch(Pool *pool, double now_ms) {
    while (pool->load.busy_workers + pool->load.helping_workers < pool->size.workers &&
           (run_a_step(pool, now_ms) || lend_a_helper(pool, now_ms)))
        continue;
    pool->rivals = pool->waiting_steps + pool->load.paused_steps;
    if (pool->rivals > 0)
        pthread_cond_signal(&pool->job_queued);
}

static bool extend(Pool *pool, PoolJob *job) {
    if (!job->extend || job->dropped)
        return false;
    pthread_mutex_unlock(&pool->lock);
    int more_steps = job->extend(job->owner);
    pthread_mutex_lock(&pool->lock);
    job->step_count = more_steps;
    return more_steps > 0;
}

static void complete(Pool *pool, PoolJob *job) {
    // The place is free before the answer leaves, so a client's next request always finds it.
    if (job->displaced)
        job->claim.client->displaced_jobs--;
    else
        pool->load.admitted_jobs--;
    schedule_leave(&pool->schedule, &job->claim);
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

static void run_step(Pool *pool, Thread *thread) {
    PoolJob *job = thread->job;
    pthread_mutex_unlock(&pool->lock);
    job->step(job->owner, thread->step, &thread->tools);
    pthread_mutex_lock(&pool->lock);
    schedule_charge(&pool->schedule, &job->claim, clock_now_ms() - thread->since_ms);
    job->claim.client->threads[job->claim.kind]--;
    bool is_last = ++job->steps_done == job->step_count;
    bool goes_on = is_last && extend(pool, job);
    if (is_last && !goes_on)
        complete(pool, job);
    end_turn(pool, thread);
    rest(thread);
    double now_ms = clock_now_ms();
    if (goes_on)
        enqueue(pool, job, now_ms);
    dispatch(pool, now_ms);
}

// Only as many helpers leave as there are steps that want a worker. The lock is not held.
static bool called_away(void *helper) {
    Thread *thread = helper;
    Pool *pool = thread->offer.pool;
    if (thread->leaving || atomic_load_explicit(&pool->rivals, memory_order_relaxed) == 0)
        return thread->leaving;
    pthread_mutex_lock(&pool->lock);
    thread->leaving = pool->rivals > pool->leaving_workers;
    pool->leaving_workers += thread->leaving;
    pthread_mutex_unlock(&pool->lock);
    return thread->leaving;
}

static void help(Pool *pool, Thread *thread) {
    Offer *offer = thread->helped;
    pthread_mutex_unlock(&pool->lock);
    offer->help(offer->search, thread->tools.workspace, called_away, thread);
    pthread_mutex_lock(&pool->lock);
    if (!thread->leaving)
        offer->places = 0; // the search has no more use for helpers; joining again would spin
    pool->leaving_workers -= thread->leaving;
    pool->load.helping_workers--;
    offer->helpers--;
    pthread_cond_broadcast(&pool->work_ended);
    thread->helped = NULL;
    thread->leaving = thread->has_turn = false;
    rest(thread);
    dispatch(pool, clock_now_ms());
}

static void *work(void *argument) {
    Thread *thread = argument;
    Pool *pool = thread->offer.pool;
    pthread_mutex_lock(&pool->lock);
    while (!pool->stopping) {
        if (!thread->has_turn)
            pthread_cond_wait(&thread->granted, &pool->lock);
        else if (thread->helped)
            help(pool, thread);
        else
            run_step(pool, thread);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

void pool_yield(const PoolWorker *worker) {
    Thread *thread = (Thread *)worker;
    Pool *pool = thread->offer.pool;
    double now_ms = clock_now_ms();
    if (!pool->size.shares_time || now_ms - thread->since_ms < TURN_MS || is_due(thread, now_ms))
        return;
    pthread_mutex_lock(&pool->lock);
    now_ms = clock_now_ms();
    schedule_charge(&pool->schedule, &thread->job->claim, now_ms - thread->since_ms);
    end_turn(pool, thread);
    thread->since_ms = now_ms;
    thread->next = pool->paused;
    pool->paused = thread;
    pool->load.paused_steps++;
    dispatch(pool, now_ms);
    while (!thread->has_turn)
        pthread_cond_wait(&thread->granted, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}

// With the pool locked. The job ends here, unless one of its steps is still running.
static bool drop_a_job(Pool *pool) {
    double now_ms = clock_now_ms();
    for (PoolJob *job = pool->waiting; job; job = job->next) {
        double queued_ms = job->steps_started ? 0 : job->queued_ms + now_ms - job->enqueued_ms;
        if (!job->given_up || !job->given_up(job->owner, queued_ms))
            continue;
        dequeue(pool, job);
        pool->waiting_steps -= job->step_count - job->steps_started;
        job->step_count = job->steps_started;
        job->dropped = true;
        dispatch(pool, now_ms);
        if (job->steps_done == job->step_count)
            complete(pool, job);
        return true;
    }
    return false;
}

// With the pool locked. Some work never yields, such as reading a large batch. It runs on without
// its worker, beside the others, and the kernel shares the processors among them.
static void take_back_workers(Pool *pool) {
    double now_ms = clock_now_ms();
    for (Thread *thread = pool->threads; thread < pool->threads + pool->thread_count; thread++) {
        if (thread->has_worker && now_ms - thread->since_ms > LONGEST_TURN_MS &&
            (pool->paused || first_waiting(pool))) {
            free_worker(pool, thread);
            dispatch(pool, now_ms);
        }
    }
}

static void *sweep(void *argument) {
    Pool *pool = argument;
    pthread_mutex_lock(&pool->lock);
    while (!pool->stopping) {
        if (pool->rivals == 0) {
            pthread_cond_wait(&pool->job_queued, &pool->lock);
            continue;
        }
        pthread_mutex_unlock(&pool->lock);
        clock_sleep_ms(SWEEP_PERIOD_MS);
        pthread_mutex_lock(&pool->lock);
        while (drop_a_job(pool))
            continue;
        if (pool->size.shares_time)
            take_back_workers(pool);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

static void offer_open(void *host, TeamHelp *team_help, void *search, int helpers) {
    Offer *offer = host;
    Pool *pool = offer->pool;
    pthread_mutex_lock(&pool->lock);
    offer->help = team_help;
    offer->search = search;
    offer->places = helpers;
    offer->next = pool->offers;
    pool->offers = offer;
    dispatch(pool, clock_now_ms());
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

static bool start_threads(Pool *pool, int general_count) {
    for (int i = pool->thread_count - 1; i >= 0; i--) {
        Thread *thread = &pool->threads[i];
        offer_init(&thread->offer, pool);
        thread->tools.team = &thread->offer.team;
        thread->home = i < general_count ? &pool->general : &pool->express;
        pthread_cond_init(&thread->granted, NULL);
        rest(thread);
    }
    for (int i = 0; i < pool->size.workers; i++)
        if (!thread_start(&pool->threads[i]))
            return false;
    pool->has_sweeper = spawn(&pool->sweeper, sweep, pool);
    return pool->has_sweeper;
}

Pool *pool_create(PoolSize size) {
    int general = size.shares_time ? schedule_general_threads(size.workers) : size.workers;
    int express = size.shares_time ? schedule_express_threads(size.workers) : 0;
    Pool *pool = calloc(1, sizeof *pool + (size_t)(general + express) * sizeof(Thread));
    if (!pool)
        return NULL;
    pool->size = size;
    pool->thread_count = general + express;
    pool->load.workers = pool->schedule.workers = size.workers;
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->job_queued, NULL);
    clock_condition_init(&pool->work_ended);
    if (start_threads(pool, general))
        return pool;
    pool_destroy(pool);
    return NULL;
}

void pool_destroy(Pool *pool) {
    if (!pool)
        return;
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    while (pool->unfinished_jobs > 0)
        pthread_cond_wait(&pool->work_ended, &pool->lock);
    pool->stopping = true;
    for (int i = 0; i < pool->thread_count; i++)
        pthread_cond_signal(&pool->threads[i].granted);
    pthread_cond_signal(&pool->job_queued);
    pthread_mutex_unlock(&pool->lock);
    if (pool->has_sweeper)
        pthread_join(pool->sweeper, NULL);
    for (Thread *thread = pool->threads; thread < pool->threads + pool->thread_count; thread++) {
        if (thread->started)
            pthread_join(thread->id, NULL);
        workspace_destroy(thread->tools.workspace);
        pthread_cond_destroy(&thread->granted);
    }
    pthread_cond_destroy(&pool->job_queued);
    pthread_cond_destroy(&pool->work_ended);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

static int places_of(const Client *client) {
    return client ? client->jobs - client->displaced_jobs : 0;
}

// Longest queue drop: the newest waiting job of the client who has most. So one client may fill a
// queue that nobody else wants, and keeps only an equal share of one that others do.
static bool displace_for(Pool *pool, uint64_t client) {
    PoolJob *victim = NULL;
    int most = places_of(schedule_find(&pool->schedule, client)) + 2;
    for (PoolJob *job = pool->waiting; job; job = job->next) {
        int places = places_of(job->claim.client);
        if (job->displaced || places < most ||
            (victim && places == most && job->claim.serial < victim->claim.serial))
            continue;
        victim = job;
        most = places;
    }
    if (!victim)
        return false;
    victim->displaced = true;
    victim->claim.client->displaced_jobs++;
    pool->load.admitted_jobs--;
    return true;
}

static bool has_room_for(Pool *pool, const PoolJob *job) {
    return !pool->closing &&
           (pool->load.admitted_jobs < pool->size.workers + pool->size.queue_length ||
            displace_for(pool, job->client));
}

static bool admit(Pool *pool, PoolJob *job, bool always) {
    pthread_mutex_lock(&pool->lock);
    bool admitted = (always || has_room_for(pool, job)) &&
                    schedule_join(&pool->schedule, &job->claim, job->client);
    if (admitted) {
        double now_ms = clock_now_ms();
        pool->load.admitted_jobs++;
        pool->unfinished_jobs++;
        enqueue(pool, job, now_ms);
        dispatch(pool, now_ms);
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
    while (!admit(pool, job, true)) // out of memory
        clock_sleep_ms(SWEEP_PERIOD_MS);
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
