#include "server/http/work.h"

#include <stdlib.h>
#include <string.h>

#include "server/clock.h"
#include "server/http/events.h"

enum {
    HANG_UP_CHECK_MS = 4,
    // A waiting request leaves the queue this long before its time is up: enough for the pool to
    // notice, and for a shallow search.
    LAST_MOMENT_MS = 5,
};

struct Work {
    Service *service;
    double arrival_ms;
    PoolJob job;
    Task *task;
    const ApiRequest *request; // until a worker has read it
    atomic_int holders;
    atomic_bool client_left, skipped_steps;
    atomic_uint_fast64_t nodes;
    _Atomic double next_check_ms;

    pthread_mutex_t lock;        // of the rest; suspending and resuming also happen under it
    struct MHD_Connection *http; // both NULL once the connection has let go
    Connection *connection;
    bool suspended, streams, done, stream_broken;
    Answer answer;
    Events events;
    uint64_t streamed_bytes;
    size_t counted_bytes; // of the service's buffered bytes
};

static void release(Work *work) {
    if (--work->holders > 0)
        return;
    if (work->task)
        task_destroy(work->task);
    work->service->buffered_bytes -= (int64_t)work->counted_bytes;
    free(work->answer.body);
    bytes_clear(&work->events.text);
    pthread_mutex_destroy(&work->lock);
    free(work);
}

static void suspend(Work *work) {
    work->suspended = true;
    MHD_suspend_connection(work->http);
}

static void wake(Work *work) {
    if (work->suspended)
        MHD_resume_connection(work->http);
    work->suspended = false;
}

static bool client_has_left(Work *work) {
    double now_ms = clock_now_ms();
    if (!work->client_left && now_ms >= work->next_check_ms) {
        work->next_check_ms = now_ms + HANG_UP_CHECK_MS;
        pthread_mutex_lock(&work->lock); // or the socket's number might be another client's by now
        if (work->connection && connection_hung_up(work->connection))
            work->client_left = true;
        pthread_mutex_unlock(&work->lock);
    }
    return work->client_left;
}

static double elapsed_ms(void *owner) {
    const Work *work = owner;
    return clock_now_ms() - work->arrival_ms;
}

static StopReason interrupt(void *owner) {
    Work *work = owner;
    if (work->service->stage == STAGE_CUTTING)
        return STOP_SHUTDOWN;
    return client_has_left(work) ? STOP_LIMIT : STOP_NONE;
}

// Reading a request counts as expired too: it is brief, and neither a refusal nor the request's
// own `time_ms` should wait for a search to end.
static bool expired(void *owner) {
    Work *work = owner;
    if (work->request || interrupt(work) != STOP_NONE)
        return true;
    return elapsed_ms(work) >= task_promised_ms(work->task) - LAST_MOMENT_MS;
}

static void send_progress(void *owner, const char *json, size_t length) {
    Work *work = owner;
    pthread_mutex_lock(&work->lock);
    if (!events_offer(&work->events, "progress", json, length))
        work->service->metrics.dropped_events++;
    wake(work);
    pthread_mutex_unlock(&work->lock);
}

static void run_step(void *owner, int index, const PoolWorker *worker) {
    Work *work = owner;
    if (work->request) {
        work->task = api_open(work->request, &work->service->settings.limits, &work->answer);
        return;
    }
    // A client that only closed its sending side still reads, so a lone search always answers.
    if (work->job.step_count > 1 && client_has_left(work)) {
        work->skipped_steps = true;
        return;
    }
    StepHost host = {.workspace = worker->workspace,
                     .team = worker->team,
                     .elapsed_ms = elapsed_ms,
                     .interrupt = interrupt,
                     .progress = work->streams ? send_progress : NULL,
                     .host = work};
    uint64_t nodes = task_run_step(work->task, (size_t)index, &host);
    work->nodes += nodes;
    work->service->metrics.nodes += nodes;
}

// After a worker has read the request, its task's steps follow.
static int extend(void *owner) {
    Work *work = owner;
    if (!work->request || !work->task)
        return 0;
    work->request = NULL;
    pthread_mutex_lock(&work->lock);
    work->streams = task_streams(work->task);
    if (work->streams)
        wake(work);
    pthread_mutex_unlock(&work->lock);
    return (int)task_step_count(work->task);
}

static void end_stream(Work *work) {
    const char *json = work->answer.body ? work->answer.body : ANSWER_OUT_OF_MEMORY;
    const char *name = work->answer.status == MHD_HTTP_OK ? "result" : "error";
    work->stream_broken = !events_add(&work->events, name, json, strcspn(json, "\n"));
    free(work->answer.body);
    work->answer.body = NULL;
    work->counted_bytes = work->events.text.length;
    work->service->buffered_bytes += (int64_t)work->counted_bytes;
}

static void finish(void *owner) {
    Work *work = owner;
    if (work->task) {
        work->answer = work->skipped_steps
                           ? answer_refusal(ERROR_BAD_REQUEST,
                                            "the client closed its side of the connection, which "
                                            "cancels the request")
                           : task_finish(work->task);
        task_destroy(work->task);
        work->task = NULL;
    }
    pthread_mutex_lock(&work->lock);
    if (work->streams)
        end_stream(work);
    work->done = true;
    if (work->connection)
        connection_await(work->connection, AWAIT_READER);
    wake(work);
    pthread_mutex_unlock(&work->lock);
    release(work);
}

static Answer explain_refusal(const Service *service) {
    if (service->stage >= STAGE_FINISHING)
        return answer_refusal(ERROR_SHUTTING_DOWN, "the server is shutting down; try again");
    return answer_refusal(ERROR_OVERLOADED,
                          "every worker is busy and the queue of %d is full; try again",
                          (int)service->settings.queue);
}

Work *work_start(const WorkOrder *order, Answer *refusal) {
    Work *work = malloc(sizeof *work);
    if (!work) {
        if (order->task)
            task_destroy(order->task);
        *refusal = answer_refusal(ERROR_OUT_OF_MEMORY, "out of memory");
        return NULL;
    }
    *work = (Work){
        .service = order->service,
        .arrival_ms = order->arrival_ms,
        .job = {.step_count = order->task ? (int)task_step_count(order->task) : 1,
                .step = run_step,
                .finish = finish,
                .extend = order->task ? NULL : extend,
                .expired = expired,
                .owner = work},
        .task = order->task,
        .request = order->task ? NULL : order->request,
        .holders = 2,
        .http = order->http,
        .connection = connection_of(order->http),
        .streams = order->task && task_streams(order->task),
    };
    pthread_mutex_init(&work->lock, NULL);
    connection_await(work->connection, AWAIT_WORKER);
    if (pool_submit(order->service->pool, &work->job))
        return work;
    work->holders = 1;
    release(work);
    *refusal = explain_refusal(order->service);
    return NULL;
}

WorkState work_collect(Work *work, Answer *answer) {
    pthread_mutex_lock(&work->lock);
    WorkState state = work->streams ? WORK_STREAMING : work->done ? WORK_ANSWERED : WORK_WAITING;
    if (state == WORK_WAITING)
        suspend(work);
    if (state == WORK_ANSWERED) {
        *answer = work->answer;
        work->answer.body = NULL;
    }
    pthread_mutex_unlock(&work->lock);
    return state;
}

ssize_t work_read_stream(void *closure, uint64_t position, char *out, size_t capacity) {
    (void)position;
    Work *work = closure;
    pthread_mutex_lock(&work->lock);
    ssize_t length = (ssize_t)events_take(&work->events, out, capacity);
    work->streamed_bytes += (uint64_t)length;
    if (length == 0 && !work->done)
        suspend(work);
    else if (length == 0)
        length = work->stream_broken ? MHD_CONTENT_READER_END_WITH_ERROR
                                     : MHD_CONTENT_READER_END_OF_STREAM;
    pthread_mutex_unlock(&work->lock);
    return length;
}

WorkReport work_leave(Work *work) {
    pthread_mutex_lock(&work->lock);
    WorkReport report = {work->nodes, work->streamed_bytes, work->client_left};
    work->client_left = true;
    work->http = NULL;
    work->connection = NULL;
    work->suspended = false;
    pthread_mutex_unlock(&work->lock);
    release(work);
    return report;
}
