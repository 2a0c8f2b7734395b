#include "engine/games/gomoku/network/kernels.h"

#define TARGET

typedef int16_t Words __attribute__((vector_size(16)));
typedef uint32_t Sums __attribute__((vector_size(16)));

static inline Words greater(Words one, Words other) {
    return one ^ ((one ^ other) & (one < other));
}

static inline Words lesser(Words one, Words other) {
    return one ^ ((one ^ other) & (one > other));
}

// The even lanes and the odd ones, widened.
static inline Batch evens(Words words) {
    return (Batch)((Sums)words << 16) >> 16;
}

static inline Batch odds(Words words) {
    return (Batch)words >> 16;
}

static inline Words scaled(Words one, Words other) {
    Sums even = (Sums)(evens(one) * evens(other) + 0x4000) >> 15;
    Sums odd = (Sums)(odds(one) * odds(other) + 0x4000) >> 15;
    return (Words)((even & 0xffff) | odd << 16);
}

static inline Sums multiply_pairs(Words one, Words other) {
    return (Sums)(evens(one) * evens(other)) + (Sums)(odds(one) * odds(other));
}

static inline Batch add_across(const Sums sums[POLICY_BATCH]) {
    Sums totals = {0};
    for (int i = 0; i < POLICY_BATCH; i++)
        totals[i] = sums[i][0] + sums[i][1] + sums[i][2] + sums[i][3];
    return (Batch)totals;
}

#include "engine/games/gomoku/network/layers.h"

const Kernels kernels_portable = {refresh, run_head, policy, rank, next_rank};
