// Deals a match's rounds to its threads, until all are played or something stops it.
#pragma once

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

enum { SCHEDULE_MAX_THREADS = 256 };

// The caller fills in the first two fields and zeroes the rest.
typedef struct {
    const char *program; // begins a complaint
    int rounds;
    atomic_int next_round;
    atomic_bool failed;
    pthread_t threads[SCHEDULE_MAX_THREADS];
    int thread_count;
} Schedule;

// From here on a first Ctrl-C stops the match, and a second one kills.
void schedule_catch_signals(void);

// False if not all the threads would start. Either way, wait for them.
bool schedule_start(Schedule *schedule, int threads, void *(*play)(void *), void *argument);
void schedule_wait(Schedule *schedule);

// Takes the next round, counted from 0. False if there is none, or the match has been stopped.
bool schedule_next(Schedule *schedule, int *round);

// Lets the rounds under way finish, and begins no other.
void schedule_stop(void);

// Stops the match, and prints the first such cause on standard error. Always false.
bool schedule_fail(Schedule *schedule, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
