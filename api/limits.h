// The most that one request may ask for. Input past a limit is refused before any work starts, in a
// message that names the limit as it is spelled here.
#pragma once

#include <stdint.h>

// Each is at least 1.
typedef struct {
    // One search. One that runs into the time limit unasked ends with `stopped_by: limit`.
    int64_t max_time_ms;
    int64_t max_nodes;
    int64_t max_threads;
    int64_t max_lines; // at most ANALYSIS_MAX_LINES
    int64_t max_batch; // requests in a batch
    int64_t max_game_moves;
    // All the searches of a batch or a review together. The time is also that request's deadline.
    int64_t max_total_time_ms;
    int64_t max_total_nodes;
} ApiLimits;

enum {
    API_DEFAULT_MAX_TIME_MS = 30000,
    API_DEFAULT_MAX_NODES = 100000000,
    API_DEFAULT_MAX_THREADS = 64,
    API_DEFAULT_MAX_LINES = 32,
    API_DEFAULT_MAX_BATCH = 1000,
    API_DEFAULT_MAX_GAME_MOVES = 4096,
    API_DEFAULT_MAX_TOTAL_TIME_MS = 300000,
    API_DEFAULT_MAX_TOTAL_NODES = 500000000,
};

extern const ApiLimits API_DEFAULT_LIMITS;
