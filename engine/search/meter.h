// Counts a search's nodes against its budget.
#pragma once

#include "engine/search/budget.h"

typedef struct {
    Budget budget;
    uint64_t nodes;
    uint64_t next_poll; // the node count at which the budget is next looked at
    StopReason stopped_by;
} Meter;

// The budget stays out of force until meter_poll is first called.
Meter meter_start(const Budget *budget);

// Sets `stopped_by` if the budget is spent.
void meter_poll(Meter *meter);

// Why a search that has finished `depth` should not begin the next, which would take as long as all
// before it; STOP_NONE if it should.
StopReason meter_after_depth(Meter *meter, int depth);

static inline void meter_count(Meter *meter) {
    if (++meter->nodes >= meter->next_poll)
        meter_poll(meter);
}
