// The sets of vector instructions that the networks have kernels for.
#pragma once

// A processor that has one has those before it too.
typedef enum {
    INSTRUCTIONS_PORTABLE,
    INSTRUCTIONS_VECTOR, // AVX2 or NEON
    INSTRUCTIONS_AVX512,
} Instructions;

#ifdef __x86_64__
#define TARGET_VECTOR __attribute__((target("avx2")))
#define TARGET_AVX512 __attribute__((target("avx512f,avx512bw,avx512vl,avx512vnni")))
#else
#define TARGET_VECTOR
#endif

static inline Instructions instructions_best(void) {
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx512vnni") && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512vl"))
        return INSTRUCTIONS_AVX512;
    return __builtin_cpu_supports("avx2") ? INSTRUCTIONS_VECTOR : INSTRUCTIONS_PORTABLE;
#elif defined(__aarch64__)
    return INSTRUCTIONS_VECTOR;
#else
    return INSTRUCTIONS_PORTABLE;
#endif
}
