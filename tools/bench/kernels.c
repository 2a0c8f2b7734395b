// Prints a digest of the network's outputs along seeded walks, for each set of kernels that
// the processor runs. Every line on every processor must be the same: `.ci/run neon` compares x86
// with Arm, for which it builds this file alone as a program.
#include <inttypes.h>
#include <stdio.h>

#include "engine/base/random.h"
#include "engine/games/gomoku/network/evaluator.h"
#include "tools/bench/bench.h"

enum { WALKS = 54, STEPS = 100 };

static Board board;
static Evaluator evaluator;

static uint64_t add_opinion(uint64_t digest, Side mover) {
    Square squares[EVALUATOR_MAX_MOVES];
    int32_t logits[EVALUATOR_MAX_MOVES];
    int count = square_set_list(&board_state(&board)->near, squares);
    digest = random_mix(digest + (uint64_t)evaluator_score(&evaluator, &board, mover));
    evaluator_policy(&evaluator, &board, mover, NULL, squares, count, logits);
    for (int i = 0; i < count; i++)
        digest = random_mix(digest + (uint64_t)logits[i]);
    const HeadState *head = &evaluator.frames[evaluator.top].head;
    for (int i = 0; i < OUTPUT_COUNT; i++)
        digest = random_mix(digest + (uint64_t)head->outputs[i]);
    digest = random_mix(digest + (uint64_t)(evaluator.kernels->rank(logits, count) * 0x10000));
    for (int i = 0, rank = 1; i < count; i++)
        digest = random_mix(digest +
                            (uint64_t)(rank = evaluator.kernels->next_rank(logits, count, rank)));
    return digest;
}

static uint64_t digest_walks(Instructions instructions) {
    Random random = {1};
    uint64_t digest = 0;
    for (int walk = 0; walk < WALKS; walk++) {
        int size = BOARD_MIN_SIZE + walk / RULE_COUNT;
        board_init(&board, (Rule)(walk % RULE_COUNT), size);
        evaluator_start(&evaluator, instructions, &board);
        for (int step = 0; step < STEPS; step++) {
            int row = random_below(&random, size);
            Square square = square_at(row, random_below(&random, size));
            if (board_is_empty(&board, square)) {
                board_play(&board, (Side)(step % 2), square);
            } else {
                board_undo(&board);
                evaluator_rewind(&evaluator, &board);
            }
            digest = add_opinion(digest, (Side)random_below(&random, 2));
        }
    }
    return digest;
}

int bench_kernels(int count, char **operands) {
    (void)count, (void)operands;
    for (Instructions each = INSTRUCTIONS_PORTABLE; each <= instructions_best(); each++)
        printf("%016" PRIx64 "\n", digest_walks(each));
    return 0;
}
