#include "server/pool/schedule.h"

#include <criterion/criterion.h>

TestSuite(schedule, .timeout = 60);

enum { TURNS = 12000 };

static Claim join(Schedule *schedule, uint64_t client, StepKind kind) {
    Claim claim;
    cr_assert(schedule_join(schedule, &claim, client));
    claim.kind = kind;
    return claim;
}

// One processor's next turn, of a millisecond.
static int take_turn(Schedule *schedule, Claim *claims, int count) {
    int first = 0;
    for (int i = 1; i < count; i++)
        if (schedule_precedes(&claims[i], &claims[first]))
            first = i;
    schedule_grant(schedule, &claims[first]);
    schedule_charge(schedule, &claims[first], 1);
    return first;
}

static void leave(Schedule *schedule, Claim *claims, int count) {
    for (int i = 0; i < count; i++)
        schedule_leave(schedule, &claims[i]);
    cr_expect_eq(schedule->client_count, 0);
}

Test(schedule, clients_share_equally_and_a_brief_step_counts_double) {
    Schedule schedule = {.workers = 1};
    Claim claims[] = {join(&schedule, 1, STEP_LONG), join(&schedule, 2, STEP_LONG),
                      join(&schedule, 2, STEP_LONG), join(&schedule, 2, STEP_BRIEF)};
    const double shares[] = {0.5, 0.125, 0.125, 0.25};
    int turns[4] = {0};
    for (int i = 0; i < TURNS; i++)
        turns[take_turn(&schedule, claims, 4)]++;
    for (int i = 0; i < 4; i++)
        cr_expect_float_eq((double)turns[i] / TURNS, shares[i], 0.03, "%d: %d", i, turns[i]);
    leave(&schedule, claims, 4);
}

Test(schedule, an_endless_stream_of_new_jobs_starves_no_old_one) {
    for (uint64_t newcomer = 1; newcomer <= 2; newcomer++) {
        Schedule schedule = {.workers = 1};
        Claim claims[] = {join(&schedule, newcomer, STEP_BRIEF), join(&schedule, 1, STEP_LONG)};
        int old_turns = 0;
        for (int i = 0; i < TURNS; i++) {
            if (take_turn(&schedule, claims, 2) == 1) {
                old_turns++;
                continue;
            }
            schedule_leave(&schedule, &claims[0]);
            claims[0] = join(&schedule, newcomer, STEP_BRIEF);
        }
        cr_expect(old_turns > TURNS / 6 && old_turns < TURNS * 3 / 5, "%d", old_turns);
        leave(&schedule, claims, 2);
    }
}

typedef struct {
    Schedule schedule;
    int general, express;
} Threads;

// Starts as many steps as may start, and says how many.
static int fill(Threads *threads, const Claim *claim) {
    int count = 0;
    for (; schedule_may_start(&threads->schedule, claim, threads->general, threads->express);
         count++) {
        claim->client->threads[claim->kind]++;
        *(step_is_brief(claim->kind) && threads->express ? &threads->express : &threads->general) -=
            1;
    }
    return count;
}

Test(schedule, long_steps_and_series_leave_threads_to_other_clients_and_to_brief_steps) {
    for (int workers = 1; workers <= 8; workers++) {
        Threads threads = {{.workers = workers},
                           schedule_general_threads(workers),
                           schedule_express_threads(workers)};
        Schedule *schedule = &threads.schedule;
        Claim claims[] = {
            join(schedule, 1, STEP_LONG_IN_SERIES),
            join(schedule, 1, STEP_LONG),
            join(schedule, 2, STEP_LONG),
            join(schedule, 3, STEP_LONG),
            join(schedule, 1, STEP_BRIEF_IN_SERIES),
            join(schedule, 1, STEP_BRIEF),
        };
        const int started[] = {workers, workers, 1, 0, workers - 1, 1};
        for (int i = 0; i < 6; i++)
            cr_expect_eq(fill(&threads, &claims[i]), started[i], "%d workers, job %d", workers, i);
        leave(schedule, claims, 6);
    }
}

Test(schedule, a_burst_of_timed_steps_starts_more_at_once_than_a_flood) {
    enum { BURST = 8, FLOOD = 9 };
    for (int count = BURST; count <= FLOOD; count++) {
        Threads threads = {
            {.workers = 2}, schedule_general_threads(2), schedule_express_threads(2)};
        Claim claims[FLOOD];
        for (int i = 0; i < count; i++)
            claims[i] = join(&threads.schedule, 1, STEP_BRIEF_TIMED);
        cr_expect_eq(fill(&threads, &claims[0]), count == BURST ? 6 : 4);
        leave(&threads.schedule, claims, count);
    }
}
