#include "api/limits.h"

const ApiLimits API_DEFAULT_LIMITS = {
    .max_time_ms = API_DEFAULT_MAX_TIME_MS,
    .max_nodes = API_DEFAULT_MAX_NODES,
    .max_threads = API_DEFAULT_MAX_THREADS,
    .max_lines = API_DEFAULT_MAX_LINES,
    .max_batch = API_DEFAULT_MAX_BATCH,
    .max_game_moves = API_DEFAULT_MAX_GAME_MOVES,
    .max_total_time_ms = API_DEFAULT_MAX_TOTAL_TIME_MS,
    .max_total_nodes = API_DEFAULT_MAX_TOTAL_NODES,
};
