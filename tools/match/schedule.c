#include "tools/match/schedule.h"

#include <stdarg.h>
#include <stdio.h>

#include "tools/match/process.h"

// Outside the schedule, for the signal handler.
static atomic_bool stopping;

void schedule_stop(void) {
    stopping = true;
}

static void stop_on_signal(int signal_number) {
    (void)signal_number;
    schedule_stop();
}

void schedule_catch_signals(void) {
    process_catch_signals(stop_on_signal);
}

bool schedule_start(Schedule *schedule, int threads, void *(*play)(void *), void *argument) {
    for (; schedule->thread_count < threads; schedule->thread_count++)
        if (pthread_create(&schedule->threads[schedule->thread_count], NULL, play, argument) != 0)
            return false;
    return true;
}

void schedule_wait(Schedule *schedule) {
    while (schedule->thread_count > 0)
        pthread_join(schedule->threads[--schedule->thread_count], NULL);
}

bool schedule_next(Schedule *schedule, int *round) {
    *round = schedule->next_round++;
    return !stopping && *round < schedule->rounds;
}

bool schedule_fail(Schedule *schedule, const char *format, ...) {
    schedule_stop();
    if (atomic_exchange(&schedule->failed, true))
        return false;
    va_list arguments;
    va_start(arguments, format);
    flockfile(stderr);
    fprintf(stderr, "%s: ", schedule->program);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    funlockfile(stderr);
    va_end(arguments);
    return false;
}
