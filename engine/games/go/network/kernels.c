// The layers for each set of vector instructions.
#include "engine/games/go/network/layers.h"

#if defined(__x86_64__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

static inline int32_t pair_of(const int16_t *row, ptrdiff_t pair) {
    int32_t both;
    memcpy(&both, &row[2 * pair], sizeof both);
    return both;
}

#if defined(__x86_64__)

// As __m256i, GCC would keep two copies of each sum.
typedef uint32_t Sums8 __attribute__((vector_size(32)));

TARGET_VECTOR static void multiply_vector(const Channels *rows, const Matrix *matrix,
                                          Sums *products) {
    for (int c = 0; c < CHANNELS; c += 16) {
        Sums8 sums[TILES][2] = {{{0}}};
#pragma GCC unroll 1
        for (int pair = 0; pair < CHANNELS / 2; pair++) {
            const __m256i *weights = (const __m256i *)(*matrix)[pair][c];
            for (int tile = 0; tile < TILES; tile++) {
                __m256i both = _mm256_set1_epi32(pair_of(rows[tile], pair));
                for (int i = 0; i < 2; i++)
                    sums[tile][i] += (Sums8)_mm256_madd_epi16(both, weights[i]);
            }
        }
        for (int tile = 0; tile < TILES; tile++)
            for (int i = 0; i < 2; i++)
                _mm256_store_si256((__m256i *)&products[tile][c + 8 * i], (__m256i)sums[tile][i]);
    }
}

TARGET_AVX512 static void multiply_avx512(const Channels *rows, const Matrix *matrix,
                                          Sums *products) {
    __m512i sums[TILES][CHANNELS / 16] = {{{0}}};
#pragma GCC unroll 24
    for (int pair = 0; pair < CHANNELS / 2; pair++) {
        const __m512i *weights = (const __m512i *)(*matrix)[pair];
        for (int tile = 0; tile < TILES; tile++) {
            __m512i both = _mm512_set1_epi32(pair_of(rows[tile], pair));
            for (int i = 0; i < CHANNELS / 16; i++)
                sums[tile][i] = _mm512_dpwssd_epi32(sums[tile][i], both, weights[i]);
        }
    }
    for (int tile = 0; tile < TILES; tile++)
        for (ptrdiff_t i = 0; i < CHANNELS / 16; i++)
            _mm512_store_si512(&products[tile][16 * i], sums[tile][i]);
}

TARGET_AVX512 static void run_avx512(const GoInputs *inputs, Heads *heads) {
    run_layers(multiply_avx512, inputs, heads);
}

#elif defined(__aarch64__)

static void multiply_vector(const Channels *rows, const Matrix *matrix, Sums *products) {
    for (int c = 0; c < CHANNELS; c += 8) {
        int32x4_t sums[TILES][4] = {{{0}}}; // the two of a pair are added up at the end
        for (int pair = 0; pair < CHANNELS / 2; pair++) {
            int16x8x2_t weights = vld1q_s16_x2((*matrix)[pair][c]);
            for (int tile = 0; tile < TILES; tile++) {
                int16x8_t both = vreinterpretq_s16_s32(vdupq_n_s32(pair_of(rows[tile], pair)));
                for (ptrdiff_t i = 0; i < 2; i++) {
                    int32x4_t *sum = &sums[tile][2 * i];
                    sum[0] = vmlal_s16(sum[0], vget_low_s16(both), vget_low_s16(weights.val[i]));
                    sum[1] = vmlal_high_s16(sum[1], both, weights.val[i]);
                }
            }
        }
        for (int tile = 0; tile < TILES; tile++)
            for (ptrdiff_t i = 0; i < 2; i++)
                vst1q_s32((int32_t *)&products[tile][c + 4 * i],
                          vpaddq_s32(sums[tile][2 * i], sums[tile][2 * i + 1]));
    }
}

#else

#define multiply_vector multiply_portable

#endif

TARGET_VECTOR static void run_vector(const GoInputs *inputs, Heads *heads) {
    run_layers(multiply_vector, inputs, heads);
}

void go_run_vector_layers(Instructions instructions, const GoInputs *inputs, Heads *heads) {
#if defined(__x86_64__)
    (instructions == INSTRUCTIONS_AVX512 ? run_avx512 : run_vector)(inputs, heads);
#else
    (void)instructions;
    run_vector(inputs, heads);
#endif
}
