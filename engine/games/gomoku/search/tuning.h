// The search's constants, each with the step by which `selfplay --tune` varies it. Depths are in
// plies, margins in score, and a move's surprise is minus the logarithm of its policy.
#pragma once

// clang-format off
#define SEARCH_TUNABLES(TUNABLE)                  \
    TUNABLE(razor_margin,          55.0F, 25.0F)  \
    TUNABLE(razor_per_ply,         93.0F, 15.0F)  \
    TUNABLE(futility_margin,       14.0F, 20.0F)  \
    TUNABLE(futility_per_ply,      57.0F, 12.0F)  \
    TUNABLE(futility_threatened,   85.0F, 30.0F)  \
    TUNABLE(margin_per_score,      0.21F, 0.08F)  \
    TUNABLE(margin_spread,         0.70F, 0.3F)   \
    TUNABLE(unhashed_reduction,    0.50F, 0.3F)   \
    TUNABLE(singular_depth,        8.38F, 1.0F)   \
    TUNABLE(singular_per_ply,      11.0F, 2.0F)   \
    TUNABLE(singular_extension,    0.40F, 0.3F)   \
    TUNABLE(quiet_cost,            1.14F, 0.12F)  \
    TUNABLE(defence_cost,          0.33F, 0.15F)  \
    TUNABLE(four_cost,             0.50F, 0.15F)  \
    TUNABLE(move_limit,            1.20F, 1.0F)   \
    TUNABLE(move_limit_per_ply,    2.00F, 0.5F)   \
    TUNABLE(surprise_limit,        2.90F, 0.5F)   \
    TUNABLE(surprise_per_ply,      0.57F, 0.12F)  \
    TUNABLE(pv_width,              1.70F, 1.0F)   \
    TUNABLE(late_reduction,        0.50F, 0.12F)  \
    TUNABLE(surprise_reduction,    0.60F, 0.15F)  \
    TUNABLE(surprise_allowed,      1.40F, 0.5F)   \
    TUNABLE(cut_reduction,         0.82F, 0.35F)  \
    TUNABLE(pv_relief,             1.00F, 0.35F)  \
    TUNABLE(deficit_reduction,     0.41F, 0.35F)  \
    TUNABLE(four_reduction,        0.25F, 0.35F)  \
    TUNABLE(history_weight,        1.47F, 0.3F)   \
    TUNABLE(counter_bonus,         2.05F, 0.35F)  \
    TUNABLE(older_counter_bonus,   0.70F, 0.35F)  \
    TUNABLE(follow_up_bonus,       0.80F, 0.35F)  \
    TUNABLE(leaf_fours,            15.0F, 4.0F)   \
    TUNABLE(aspiration,            50.0F, 12.0F)
// clang-format on

typedef struct {
#define TUNING_FIELD(name, value, step) float name;
    SEARCH_TUNABLES(TUNING_FIELD)
#undef TUNING_FIELD
} Tuning;

extern const Tuning tuning_default;
