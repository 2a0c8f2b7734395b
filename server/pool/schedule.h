// Who goes next in the pool: bookkeeping alone, with no threads, clock or lock.
//
// Time is shared by start-time fair queueing on two levels: equally among clients, and then among
// one client's jobs. A step that has begun keeps its thread, whose hash memory makes threads few.
// So limits on each kind of step keep some free for other kinds and other clients.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/queue.h>

// A series is a job of several steps. A timed step loses whatever time it waits.
typedef enum {
    STEP_LONG,
    STEP_LONG_IN_SERIES,
    STEP_BRIEF,
    STEP_BRIEF_IN_SERIES,
    STEP_BRIEF_TIMED,
    STEP_KINDS,
} StepKind;

typedef struct Client Client;
struct Client {
    uint64_t id;
    int jobs;
    int displaced_jobs;
    int threads[STEP_KINDS];
    double pass_ms;  // its place in the schedule's virtual time
    double clock_ms; // the virtual time of its jobs
    LIST_ENTRY(Client) link;
};

// One job's standing.
typedef struct {
    Client *client;
    StepKind kind;
    uint64_t serial; // in the order of admission
    double pass_ms;  // its place in the client's virtual time
} Claim;

// Starts zeroed, but for `workers`.
typedef struct {
    int workers;
    int client_count;
    uint64_t admissions;
    double clock_ms;
    LIST_HEAD(, Client) clients;
} Schedule;

// The threads of a pool that shares time. Express threads take only brief steps.
static inline int schedule_general_threads(int workers) {
    return 2 * workers + 1;
}

static inline int schedule_express_threads(int workers) {
    return workers;
}

StepKind step_kind(bool is_brief, bool is_timed, int step_count);
bool step_is_brief(StepKind kind);

// NULL if the client has no job.
Client *schedule_find(const Schedule *schedule, uint64_t client);

// False when out of memory.
bool schedule_join(Schedule *schedule, Claim *claim, uint64_t client);
void schedule_leave(Schedule *schedule, Claim *claim);

// Whether one more of the job's steps may have a thread, when so many are idle.
bool schedule_may_start(const Schedule *schedule, const Claim *claim, int idle_general,
                        int idle_express);

bool schedule_precedes(const Claim *claim, const Claim *other);

// At the start and the end of a turn on a processor.
void schedule_grant(Schedule *schedule, Claim *claim);
void schedule_charge(Schedule *schedule, Claim *claim, double used_ms);
