// As kernels.c, for Go's network: a digest for each set of kernels that the processor can run.
#include <inttypes.h>
#include <stdio.h>

#include "engine/games/go/network/network.h"
#include "tools/bench/bench.h"

// Only the logits: the other outputs pass through the C library's expf.
static uint64_t digest_sizes(Instructions instructions) {
    static GoInputs inputs;
    static GoOutputs outputs;
    Random random = {1};
    uint64_t digest = 0;
    for (inputs.size = GO_MIN_SIZE; inputs.size <= GO_MAX_SIZE; inputs.size++) {
        int area = inputs.size * inputs.size;
        for (int i = 0; i < area; i++) {
            inputs.groups[i] = (uint16_t)(i % 10);
            for (int slot = 0; slot < INPUT_SLOTS; slot++)
                inputs.rows[i][slot] = (uint16_t)random_below(&random, ROW_PATTERN);
        }
        inputs.group_count = area < 10 ? area - 1 : 9;
        go_network_run(instructions, &inputs, 0, &outputs);
        const unsigned char *logits = (const void *)outputs.policy;
        for (size_t i = 0; i < (size_t)area * sizeof *outputs.policy; i++)
            digest = random_mix(digest + logits[i]);
    }
    return digest;
}

int bench_go_kernels(int count, char **operands) {
    (void)count, (void)operands;
    for (Instructions instructions = INSTRUCTIONS_PORTABLE; instructions <= instructions_best();
         instructions++)
        printf("%016" PRIx64 "\n", digest_sizes(instructions));
    return 0;
}
