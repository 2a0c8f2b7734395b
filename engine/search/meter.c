#include "engine/search/meter.h"

#include "engine/search/analysis.h"

enum { POLL_NODES = 256 };

Meter meter_start(const Budget *budget) {
    return (Meter){.budget = *budget, .next_poll = UINT64_MAX};
}

void meter_poll(Meter *meter) {
    uint64_t limit = meter->budget.nodes ? meter->budget.nodes : UINT64_MAX;
    if (!meter->stopped_by)
        meter->stopped_by = meter->nodes >= limit ? STOP_NODES : budget_poll(&meter->budget);
    uint64_t next = meter->nodes + POLL_NODES;
    meter->next_poll = next < limit ? next : limit;
}

StopReason meter_after_depth(Meter *meter, int depth) {
    const Budget *budget = &meter->budget;
    if (depth == budget->depth || depth == ANALYSIS_MAX_DEPTH)
        return STOP_DEPTH;
    if (budget->target_ms > 0 && budget->elapsed_ms(budget->host) >= budget->target_ms / 2)
        return STOP_TIME;
    meter_poll(meter);
    return meter->stopped_by;
}
