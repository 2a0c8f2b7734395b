#include "engine/search/budget.h"

StopReason budget_poll(const Budget *budget) {
    if (budget->time_ms > 0 && budget->elapsed_ms(budget->host) >= budget->time_ms)
        return STOP_TIME;
    return budget->interrupt ? budget->interrupt(budget->host) : STOP_NONE;
}

const char *stop_reason_name(StopReason reason) {
    static const char *const names[] = {
        [STOP_NONE] = "none",         [STOP_NODES] = "nodes",   [STOP_DEPTH] = "depth",
        [STOP_TIME] = "time",         [STOP_SOLVED] = "solved", [STOP_LIMIT] = "limit",
        [STOP_SHUTDOWN] = "shutdown",
    };
    return names[reason];
}
