#include "engine/games/othello/solver.h"

const OthelloKernels OTHELLO_PORTABLE = {discs_moves, discs_flips, discs_evaluate, promise, solve};

const OthelloKernels *othello_best_kernels(void) {
#ifdef OTHELLO_HAS_AVX2
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
        __builtin_cpu_supports("bmi2"))
        return &OTHELLO_AVX2;
#endif
    return &OTHELLO_PORTABLE;
}
