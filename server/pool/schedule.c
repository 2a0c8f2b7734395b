#include "server/pool/schedule.h"

#include <math.h>
#include <stdlib.h>

// A long step pays double for its time, so that a brief one behind several still ends soon.
enum { LONG_STEP_PRICE = 2 };

StepKind step_kind(bool is_brief, bool is_timed, int step_count) {
    if (step_count > 1)
        return is_brief ? STEP_BRIEF_IN_SERIES : STEP_LONG_IN_SERIES;
    if (!is_brief)
        return STEP_LONG;
    return is_timed ? STEP_BRIEF_TIMED : STEP_BRIEF;
}

bool step_is_brief(StepKind kind) {
    return kind >= STEP_BRIEF;
}

Client *schedule_find(const Schedule *schedule, uint64_t client) {
    Client *each = LIST_FIRST(&schedule->clients);
    while (each && each->id != client)
        each = LIST_NEXT(each, link);
    return each;
}

bool schedule_join(Schedule *schedule, Claim *claim, uint64_t client) {
    Client *found = schedule_find(schedule, client);
    if (!found) {
        found = malloc(sizeof *found);
        if (!found)
            return false;
        *found = (Client){.id = client, .pass_ms = schedule->clock_ms};
        LIST_INSERT_HEAD(&schedule->clients, found, link);
        schedule->client_count++;
    }
    found->jobs++;
    *claim = (Claim){.client = found, .serial = schedule->admissions++, .pass_ms = found->clock_ms};
    return true;
}

void schedule_leave(Schedule *schedule, Claim *claim) {
    if (--claim->client->jobs == 0) {
        LIST_REMOVE(claim->client, link);
        schedule->client_count--;
        free(claim->client);
    }
    claim->client = NULL;
}

// How many threads one client's steps of a kind may hold, for each worker. One is enough to keep
// the workers busy, and a second lets a quick search pass a slow one. A third starts a burst of
// timed searches at once; in a flood, where most are refused anyway, it would only thin them all.
static int threads_per_worker(const Schedule *schedule, const Claim *claim) {
    if (claim->kind == STEP_LONG_IN_SERIES || claim->kind == STEP_BRIEF_IN_SERIES)
        return 1;
    bool floods = claim->client->jobs > 4 * schedule->workers;
    return claim->kind == STEP_BRIEF_TIMED && !floods ? 3 : 2;
}

bool schedule_may_start(const Schedule *schedule, const Claim *claim, int idle_general,
                        int idle_express) {
    const int *held = claim->client->threads;
    StepKind kind = claim->kind;
    int idle = idle_general + idle_express;
    // The last thread is for a single brief search of a client who has none like it running.
    if (idle <= 1)
        return idle == 1 && (kind == STEP_BRIEF || kind == STEP_BRIEF_TIMED) && held[kind] == 0;
    if (held[kind] >= threads_per_worker(schedule, claim) * schedule->workers)
        return false;
    // One client's long steps leave a general thread to the others'.
    int long_steps = held[STEP_LONG] + held[STEP_LONG_IN_SERIES];
    return step_is_brief(kind) ||
           (idle_general > 0 && long_steps < schedule_general_threads(schedule->workers) - 1);
}

bool schedule_precedes(const Claim *claim, const Claim *other) {
    if (claim->client != other->client)
        return claim->client->pass_ms < other->client->pass_ms;
    return claim->pass_ms < other->pass_ms;
}

// Time that went unused is not saved up for later.
static void catch_up(double *pass_ms, double *clock_ms) {
    *pass_ms = *clock_ms = fmax(*pass_ms, *clock_ms);
}

void schedule_grant(Schedule *schedule, Claim *claim) {
    catch_up(&claim->client->pass_ms, &schedule->clock_ms);
    catch_up(&claim->pass_ms, &claim->client->clock_ms);
}

// The clocks move too, or a stream of short jobs would each start ahead of a long one for ever.
void schedule_charge(Schedule *schedule, Claim *claim, double used_ms) {
    Client *client = claim->client;
    client->pass_ms += used_ms;
    schedule->clock_ms += used_ms / schedule->client_count;
    claim->pass_ms += step_is_brief(claim->kind) ? used_ms : used_ms * LONG_STEP_PRICE;
    client->clock_ms += used_ms / client->jobs;
}
