// The network's inner loops: layers.h, compiled for each set of instructions. All give the same
// bits, since the integer work is exact and a square root is correctly rounded.
#pragma once

#include "engine/base/instructions.h"
#include "engine/games/gomoku/board.h"
#include "engine/games/gomoku/network/network.h"

enum {
    EVALUATOR_MAX_PLIES = 128, // beyond the board that it started on
    EVALUATOR_SLOTS = 1 + BOARD_MAX_AREA + EVALUATOR_MAX_PLIES * (BOARD_MAX_NEIGHBOURS + 1),
    POLICY_BATCH = 4,
    RANKING_BATCH = 16,
    RANKING_INDICES = 512,
};

// One square at one time.
typedef struct {
    uint16_t square;
    uint16_t previous; // the slot that it had before
    uint16_t patterns[DIRECTIONS];
} Slot;

// The features of the squares, and those that they had earlier on the way to the position.
typedef struct {
    int line_count;
    uint8_t lines[SQUARE_LIMIT][DIRECTIONS]; // through each square
    uint16_t slot_of[SQUARE_LIMIT];          // slot 0 has no features
    Slot slots[EVALUATOR_SLOTS];
    NetworkRow features[EVALUATOR_SLOTS];
} SquarePool;

typedef struct {
    NetworkRow squares;
    NetworkRow lines[NETWORK_MAX_LINES];
} FeatureSums;

// What the head makes of a position.
typedef struct {
    alignas(64) int16_t hidden[NETWORK_FIRST];
    int32_t outputs[OUTPUT_COUNT]; // OUTPUT_ONE for 1.0
} HeadState;

enum { OUTPUT_ONE = UNIT_ONE << WEIGHT_BITS };

typedef int32_t Batch __attribute__((vector_size(POLICY_BATCH * sizeof(int32_t))));

typedef struct {
    // Fills the slots from `first` up to `end`, whose `square` and `previous` are set, and moves
    // the sums from the previous features to these.
    void (*refresh)(const Board *board, SquarePool *pool, int first, int end, FeatureSums *sums);
    void (*run_head)(const FeatureSums *sums, int line_count, Side mover, int view,
                     HeadState *head);
    // Both arrays have room for `count` rounded up to a POLICY_BATCH, and the spare squares are on
    // the board.
    void (*policy)(const SquarePool *pool, const FeatureSums *sums, const HeadState *head,
                   Side mover, const Square *squares, int count, int32_t *logits);
    // Turns each logit into a rank: minus its index, and RANKING_INDICES times its gap to the best.
    // Returns the sum of their exponentials over the best's. Here and in `next_rank`, there is room
    // for `count` rounded up to a RANKING_BATCH.
    float (*rank)(int32_t *logits, int count);
    // The highest rank below `rank`.
    int32_t (*next_rank)(const int32_t *ranks, int count, int32_t rank);
} Kernels;

// Only those of the processor's own family exist. The vector ones are AVX2 or NEON.
extern const Kernels kernels_portable, kernels_vector, kernels_avx512;

static inline uint16_t kernels_pattern(const Cell *cell, int direction) {
    return pattern_table[SIDE_FIRST][line_pattern_key(cell->lines[direction])];
}
