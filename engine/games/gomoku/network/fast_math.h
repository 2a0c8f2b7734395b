// Approximations from a float's bits being nearly linear in its logarithm. They are faster than the
// C library's functions, and unlike those give the same bits on every machine.
#pragma once

#include <stdint.h>

typedef union {
    int32_t bits;
    float value;
} FloatBits;

enum { FAST_BITS_OF_ONE = 0x3f7a3c00, FAST_BITS_PER_NAT = 12102203 };

// e to the power of `numerator` / `denominator`, to within 4%.
static inline float fast_exp(int32_t numerator, int32_t denominator) {
    return (FloatBits){FAST_BITS_OF_ONE + numerator * (FAST_BITS_PER_NAT / denominator)}.value;
}

// To within 0.04.
static inline float fast_log(float value) {
    return (float)((FloatBits){.value = value}.bits - FAST_BITS_OF_ONE) / FAST_BITS_PER_NAT;
}
