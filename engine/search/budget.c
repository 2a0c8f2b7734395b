#include "engine/search/budget.h"

#include <math.h>

Budget budget_capped(Budget budget, uint64_t nodes, int depth) {
    if (nodes && (!budget.nodes || nodes < budget.nodes))
        budget.nodes = nodes;
    if (depth && (!budget.depth || depth < budget.depth))
        budget.depth = depth;
    return budget;
}

double budget_affordable_nodes(const Budget *budget, double nodes_per_ms) {
    return fmin(budget->nodes ? (double)budget->nodes : INFINITY,
                budget->time_ms > 0 ? budget->time_ms * nodes_per_ms : INFINITY);
}

StopReason budget_poll(const Budget *budget) {
    if (budget->time_ms > 0 && budget->elapsed_ms(budget->host) >= budget->time_ms)
        return STOP_TIME;
    return budget->interrupt ? budget->interrupt(budget->host) : STOP_NONE;
}

StopReason stop_graver(StopReason one, StopReason other) {
    static const int gravity[] = {
        [STOP_NONE] = 0, [STOP_SOLVED] = 1, [STOP_DEPTH] = 2,    [STOP_NODES] = 3,
        [STOP_TIME] = 4, [STOP_LIMIT] = 5,  [STOP_SHUTDOWN] = 6,
    };
    return gravity[one] >= gravity[other] ? one : other;
}

const char *stop_reason_name(StopReason reason) {
    static const char *const names[] = {
        [STOP_NONE] = "none",         [STOP_NODES] = "nodes",   [STOP_DEPTH] = "depth",
        [STOP_TIME] = "time",         [STOP_SOLVED] = "solved", [STOP_LIMIT] = "limit",
        [STOP_SHUTDOWN] = "shutdown",
    };
    return names[reason];
}
