// The build gives this file, and no other, the instructions of AVX2 and BMI2.
#include "engine/games/othello/kernels.h"

#ifdef OTHELLO_HAS_AVX2
#include "engine/games/othello/solver.h"

const OthelloKernels OTHELLO_AVX2 = {discs_moves, discs_flips, discs_evaluate, promise, solve};
#endif
