#include "engine/games/gomoku/network/kernels.h"

#ifdef __aarch64__

#include <arm_neon.h>

#define TARGET TARGET_VECTOR

typedef int16x8_t Words;
typedef uint32x4_t Sums;

static inline Words greater(Words one, Words other) {
    return vmaxq_s16(one, other);
}

static inline Words lesser(Words one, Words other) {
    return vminq_s16(one, other);
}

static inline Words scaled(Words one, Words other) {
    return vqrdmulhq_s16(one, other);
}

static inline Sums multiply_pairs(Words one, Words other) {
    return (Sums)vpaddq_s32(vmull_s16(vget_low_s16(one), vget_low_s16(other)),
                            vmull_high_s16(one, other));
}

static inline Batch add_across(const Sums sums[POLICY_BATCH]) {
    return (Batch)vpaddq_u32(vpaddq_u32(sums[0], sums[1]), vpaddq_u32(sums[2], sums[3]));
}

#include "engine/games/gomoku/network/layers.h"

const Kernels kernels_vector = {refresh, run_head, policy, rank, next_rank};

#endif
