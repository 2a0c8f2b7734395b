// The search's constants, each with the step by which `selfplay --tune` varies it. Depths are in
// plies, margins in score, and a move's surprise is minus the logarithm of its policy.
#pragma once

// clang-format off
#define SEARCH_TUNABLES(TUNABLE)                  \
    TUNABLE(razor_margin,          60.0F, 25.0F)  \
    TUNABLE(razor_per_ply,         70.0F, 15.0F)  \
    TUNABLE(futility_margin,       10.0F, 20.0F)  \
    TUNABLE(futility_per_ply,      55.0F, 12.0F)  \
    TUNABLE(futility_threatened,   40.0F, 30.0F)  \
    TUNABLE(margin_per_score,       0.1F, 0.08F)  \
    TUNABLE(unhashed_reduction,     0.4F, 0.3F)   \
    TUNABLE(singular_depth,         6.0F, 1.0F)   \
    TUNABLE(singular_per_ply,       6.0F, 2.0F)   \
    TUNABLE(singular_extension,     0.9F, 0.3F)   \
    TUNABLE(quiet_cost,             0.8F, 0.12F)  \
    TUNABLE(defence_cost,           0.5F, 0.15F)  \
    TUNABLE(four_cost,              0.3F, 0.15F)  \
    TUNABLE(doubt_cost,             0.2F, 0.12F)  \
    TUNABLE(move_limit,             3.0F, 1.0F)   \
    TUNABLE(move_limit_per_ply,     1.5F, 0.5F)   \
    TUNABLE(surprise_limit,         3.5F, 0.5F)   \
    TUNABLE(surprise_per_ply,       0.4F, 0.12F)  \
    TUNABLE(pv_width,               1.0F, 1.0F)   \
    TUNABLE(late_reduction,         0.3F, 0.12F)  \
    TUNABLE(surprise_reduction,     0.5F, 0.15F)  \
    TUNABLE(surprise_allowed,       1.5F, 0.5F)   \
    TUNABLE(cut_reduction,          0.7F, 0.35F)  \
    TUNABLE(pv_relief,              0.5F, 0.35F)  \
    TUNABLE(history_weight,         0.6F, 0.3F)   \
    TUNABLE(killer_bonus,           0.7F, 0.35F)  \
    TUNABLE(counter_bonus,          0.7F, 0.35F)  \
    TUNABLE(leaf_fours,            12.0F, 4.0F)   \
    TUNABLE(aspiration,            35.0F, 12.0F)
// clang-format on

typedef struct {
#define TUNING_FIELD(name, value, step) float name;
    SEARCH_TUNABLES(TUNING_FIELD)
#undef TUNING_FIELD
} Tuning;

extern const Tuning tuning_default;
