#include "engine/games/go/network/network.h"

#include "engine/base/embed.h"
#include "engine/games/go/network/layers.h"

EMBED_FILE(go_weights, NETWORK_FOLDER "/weights.bin");

static const float POINT_LEAD = 0.1F; // of a point's own correction to the lead

void go_network_run(Instructions instructions, const GoInputs *inputs, double known_lead,
                    GoOutputs *outputs) {
    Heads heads;
    if (instructions == INSTRUCTIONS_PORTABLE)
        run_layers(multiply_portable, inputs, &heads);
    else
        go_run_vector_layers(instructions, inputs, &heads);
    outputs->lead = (float)known_lead + heads.board[HEAD_LEAD];
    for (int i = 0; i < inputs->size * inputs->size; i++) {
        outputs->policy[i] = heads.points[i][HEAD_POLICY];
        outputs->ownership[i] = 2 / (1 + expf(-2 * heads.points[i][HEAD_OWNERSHIP])) - 1;
        outputs->lead += outputs->ownership[i] + POINT_LEAD * heads.points[i][HEAD_LEAD];
    }
    outputs->pass = heads.board[HEAD_POLICY];
    outputs->steepness = expf(heads.board[HEAD_STEEPNESS] - 1);
}
