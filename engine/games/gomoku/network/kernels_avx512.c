#include "engine/games/gomoku/network/kernels.h"

#ifdef __x86_64__

#include <immintrin.h>

#define TARGET TARGET_AVX512

typedef int16_t Words __attribute__((vector_size(64)));
typedef uint32_t Sums __attribute__((vector_size(64)));

TARGET static inline Words greater(Words one, Words other) {
    return (Words)_mm512_max_epi16((__m512i)one, (__m512i)other);
}

TARGET static inline Words lesser(Words one, Words other) {
    return (Words)_mm512_min_epi16((__m512i)one, (__m512i)other);
}

TARGET static inline Words scaled(Words one, Words other) {
    return (Words)_mm512_mulhrs_epi16((__m512i)one, (__m512i)other);
}

TARGET static inline Sums multiply_pairs(Words one, Words other) {
    return (Sums)_mm512_madd_epi16((__m512i)one, (__m512i)other);
}

TARGET static inline __m512i interleave(Sums one, Sums other) {
    return _mm512_add_epi32(_mm512_unpacklo_epi32((__m512i)one, (__m512i)other),
                            _mm512_unpackhi_epi32((__m512i)one, (__m512i)other));
}

TARGET static inline Batch add_across(const Sums sums[POLICY_BATCH]) {
    __m512i first = interleave(sums[0], sums[1]), second = interleave(sums[2], sums[3]);
    __m512i quarters = _mm512_add_epi32(_mm512_unpacklo_epi64(first, second),
                                        _mm512_unpackhi_epi64(first, second));
    __m256i halves =
        _mm256_add_epi32(_mm512_castsi512_si256(quarters), _mm512_extracti64x4_epi64(quarters, 1));
    return (Batch)_mm_add_epi32(_mm256_castsi256_si128(halves),
                                _mm256_extracti128_si256(halves, 1));
}

#include "engine/games/gomoku/network/layers.h"

const Kernels kernels_avx512 = {refresh, run_head, policy, rank, next_rank};

#endif
