// The options of /v1/analyze.
#pragma once

#include "api/allowance.h"

typedef struct {
    bool is_classic;
    bool boards;
    bool stream;
    Allowance allowance;
    int64_t threads;
    int64_t multipv;
    int64_t level;
    int64_t seed;
    Move *only_moves; // for the owner to free, whether or not reading succeeded
    int only_move_count;
} AnalyzeOptions;

bool analyze_options_read(AnalyzeOptions *options, const Fields *fields, const ApiLimits *limits,
                          Position *position, ApiError *error);
