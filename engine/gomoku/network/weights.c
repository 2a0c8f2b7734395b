// Builds weights.bin into the binary.
#include "engine/embed.h"
#include "engine/gomoku/network/network.h"

EMBED_FILE(network_weights, WEIGHTS_PATH);
