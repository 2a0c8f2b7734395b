#include "engine/games/gomoku/network/kernels.h"

#ifdef __x86_64__

#include <immintrin.h>

#define TARGET TARGET_VECTOR

typedef int16_t Words __attribute__((vector_size(32)));
typedef uint32_t Sums __attribute__((vector_size(32)));

TARGET static inline Words greater(Words one, Words other) {
    return (Words)_mm256_max_epi16((__m256i)one, (__m256i)other);
}

TARGET static inline Words lesser(Words one, Words other) {
    return (Words)_mm256_min_epi16((__m256i)one, (__m256i)other);
}

TARGET static inline Words scaled(Words one, Words other) {
    return (Words)_mm256_mulhrs_epi16((__m256i)one, (__m256i)other);
}

TARGET static inline Sums multiply_pairs(Words one, Words other) {
    return (Sums)_mm256_madd_epi16((__m256i)one, (__m256i)other);
}

TARGET static inline Batch add_across(const Sums sums[POLICY_BATCH]) {
    __m256i halves = _mm256_hadd_epi32(_mm256_hadd_epi32((__m256i)sums[0], (__m256i)sums[1]),
                                       _mm256_hadd_epi32((__m256i)sums[2], (__m256i)sums[3]));
    return (Batch)_mm_add_epi32(_mm256_castsi256_si128(halves),
                                _mm256_extracti128_si256(halves, 1));
}

#include "engine/games/gomoku/network/layers.h"

const Kernels kernels_vector = {refresh, run_head, policy, rank, next_rank};

#endif
