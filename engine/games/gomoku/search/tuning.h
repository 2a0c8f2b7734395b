// The search's constants, each with the step by which `selfplay --tune` varies it. Depths are in
// plies, margins in score, and a move's surprise is minus the logarithm of its policy.
#pragma once

// clang-format off
#define SEARCH_TUNABLES(TUNABLE)                   \
    TUNABLE(razor_margin,           63.0F, 25.0F)  \
    TUNABLE(razor_per_ply,          92.0F, 15.0F)  \
    TUNABLE(futility_per_ply,       44.0F, 12.0F)  \
    TUNABLE(futility_threatened,    90.0F, 30.0F)  \
    TUNABLE(margin_per_score,       0.20F, 0.08F)  \
    TUNABLE(margin_spread,          1.05F, 0.30F)  \
    TUNABLE(unhashed_reduction,     0.70F, 0.30F)  \
    TUNABLE(quiet_cost,             1.27F, 0.15F)  \
    TUNABLE(three_cost,             0.72F, 0.20F)  \
    TUNABLE(ahead_cost,             0.20F, 0.12F)  \
    TUNABLE(defence_cost,           0.28F, 0.15F)  \
    TUNABLE(four_cost,              0.45F, 0.15F)  \
    TUNABLE(move_limit,             0.62F, 0.50F)  \
    TUNABLE(move_limit_per_ply,     2.05F, 0.50F)  \
    TUNABLE(surprise_limit,         3.10F, 0.50F)  \
    TUNABLE(surprise_per_ply,       0.59F, 0.12F)  \
    TUNABLE(threatened_narrowing,   0.70F, 0.40F)  \
    TUNABLE(pv_width,               1.30F, 0.80F)  \
    TUNABLE(late_reduction,         0.52F, 0.12F)  \
    TUNABLE(surprise_reduction,     0.74F, 0.15F)  \
    TUNABLE(surprise_allowed,       1.65F, 0.50F)  \
    TUNABLE(cut_reduction,          1.55F, 0.35F)  \
    TUNABLE(pv_relief,              1.15F, 0.35F)  \
    TUNABLE(root_relief,            0.90F, 0.70F)  \
    TUNABLE(deficit_reduction,      0.45F, 0.35F)  \
    TUNABLE(four_reduction,         0.32F, 0.30F)  \
    TUNABLE(history_weight,         1.40F, 0.30F)  \
    TUNABLE(opposing_weight,        1.15F, 0.35F)  \
    TUNABLE(history_malus,          1.70F, 0.50F)  \
    TUNABLE(late_reward,            1.70F, 0.50F)  \
    TUNABLE(vcf_reward,            330.0F, 250.0F) \
    TUNABLE(counter_bonus,          1.55F, 0.35F)  \
    TUNABLE(older_counter_bonus,    0.78F, 0.35F)  \
    TUNABLE(follow_up_bonus,        0.55F, 0.35F)  \
    TUNABLE(opposing_bonus,         0.53F, 0.35F)  \
    TUNABLE(move_correction,        0.02F, 0.01F)  \
    TUNABLE(two_move_correction,    0.08F, 0.04F)  \
    TUNABLE(stones_correction,      0.06F, 0.03F)  \
    TUNABLE(leaf_fours,             13.0F, 4.0F)   \
    TUNABLE(aspiration,             41.0F, 12.0F)  \
    TUNABLE(fail_high_reduction,    0.90F, 0.50F)
// clang-format on

typedef struct {
#define TUNING_FIELD(name, value, step) float name;
    SEARCH_TUNABLES(TUNING_FIELD)
#undef TUNING_FIELD
} Tuning;

extern const Tuning tuning_default;
