#include "engine/games/go/network/opinion.h"

#include "engine/games/go/network/network.h"

// Turns the logits into chances. A point with a stone gets none.
static void soften(const GoInputs *inputs, GoOutputs *outputs) {
    int area = inputs->size * inputs->size;
    float highest = outputs->pass;
    for (int i = 0; i < area; i++)
        highest = !inputs->groups[i] && outputs->policy[i] > highest ? outputs->policy[i] : highest;
    float total = outputs->pass = expf(outputs->pass - highest);
    for (int i = 0; i < area; i++)
        total += outputs->policy[i] = inputs->groups[i] ? 0 : expf(outputs->policy[i] - highest);
    for (int i = 0; i < area; i++)
        outputs->policy[i] /= total;
    outputs->pass /= total;
}

void go_opinion_add(GoOpinion *opinion, const FastBoard *board, GoRule rule, double known_lead,
                    Symmetry symmetry) {
    GoInputs inputs;
    GoOutputs outputs;
    float sign = (float)side_sign(board->side), weight = 1 / (float)++opinion->count;
    go_inputs_write(&inputs, board, rule, symmetry);
    go_network_run(go_kernels_best(), &inputs, sign * known_lead, &outputs);
    soften(&inputs, &outputs);
    opinion->win_rate += weight * (0.5F + sign * (outputs.win_rate - 0.5F) - opinion->win_rate);
    opinion->lead += weight * (sign * outputs.lead - opinion->lead);
    opinion->pass += weight * (outputs.pass - opinion->pass);
    for (int i = 0; i < board->size * board->size; i++) {
        Point point = cell_point(inputs.cells[i]);
        int index = point.row * board->size + point.col;
        double *owner = &opinion->ownership.points[index];
        opinion->policy[index] += weight * (outputs.policy[i] - opinion->policy[index]);
        *owner += weight * (sign * outputs.ownership[i] - *owner);
    }
}
