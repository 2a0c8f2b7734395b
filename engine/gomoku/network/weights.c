// Builds weights.bin into the binary.
#include <assert.h>

#include "engine/gomoku/network/network.h"

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "weights.bin is little-endian");

__asm__(".pushsection .rodata\n"
        ".balign 64\n"
        ".globl network_weights\n"
        ".type network_weights, %object\n"
        "network_weights:\n"
        ".incbin \"" WEIGHTS_PATH "\"\n"
        ".size network_weights, . - network_weights\n"
        ".popsection\n");
