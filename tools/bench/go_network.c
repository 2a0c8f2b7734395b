// Times Go's network on a board that is a third full: its inputs, and each set of kernels.
#include <stdio.h>

#include "engine/base/score.h"
#include "engine/games/go/network/network.h"
#include "system/clock.h"
#include "tools/bench/bench.h"

enum { ROUNDS = 20, RUNS = 20, ONLY_INPUTS = -1 };

// The best of several rounds, in microseconds a run.
static double time_of(const FastBoard *board, int instructions) {
    GoInputs inputs;
    GoOutputs outputs;
    go_inputs_write(&inputs, board, GO_RULE_AREA, 0);
    double least_ms = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        double start_ms = clock_now_ms();
        for (int run = 0; run < RUNS; run++)
            if (instructions == ONLY_INPUTS)
                go_inputs_write(&inputs, board, GO_RULE_AREA, 0);
            else
                go_network_run((Instructions)instructions, &inputs, 0, &outputs);
        least_ms = fmin(least_ms, clock_now_ms() - start_ms);
    }
    return 1000 * least_ms / RUNS;
}

int bench_go_network(int count, char **operands) {
    static const char *const names[] = {"portable", "AVX2 or NEON", "AVX-512"};
    int size = bench_number(count, operands, 0, GO_MAX_SIZE);
    size = score_max(GO_MIN_SIZE, score_min(size, GO_MAX_SIZE));
    Grid grid;
    FastBoard board;
    Random random = {1};
    grid_clear(&grid, size, size);
    fast_board_lay_out(&board, &grid);
    for (int ply = 0; ply < size * size / 3; ply++) {
        Cell cell = board.empties[random_below(&random, board.empty_count)];
        fast_board_play(&board, fast_board_is_legal(&board, cell) ? cell : GO_PASS);
    }
    printf("%dx%d\n%-13s %6.0f us\n", size, size, "inputs", time_of(&board, ONLY_INPUTS));
    for (int instructions = 0;
         instructions <= INSTRUCTIONS_AVX512 && instructions <= (int)instructions_best();
         instructions++)
        printf("%-13s %6.0f us\n", names[instructions], time_of(&board, instructions));
    return EXIT_SUCCESS;
}
