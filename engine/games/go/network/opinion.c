#include "engine/games/go/network/opinion.h"

#include "engine/games/go/network/network.h"

// In logits, for a lead of a point for each line of the board. The teacher's own win rate goes flat
// on lopsided boards.
static const float LEAST_STEEPNESS = 1.6F;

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
    go_network_run(instructions_best(), &inputs, sign * known_lead, &outputs);
    soften(&inputs, &outputs);
    float size = (float)board->size, known = (float)known_lead;
    float lead = fmaxf(known - size * size, fminf(sign * outputs.lead, known + size * size));
    float steepness = fmaxf(outputs.steepness, LEAST_STEEPNESS / size);
    opinion->win_rate += weight * (1 / (1 + expf(-steepness * lead)) - opinion->win_rate);
    opinion->lead += weight * (lead - opinion->lead);
    opinion->pass += weight * (outputs.pass - opinion->pass);
    for (int i = 0; i < board->size * board->size; i++) {
        Point point = cell_point(inputs.cells[i]);
        int index = point.row * board->size + point.col;
        double *owner = &opinion->ownership.points[index];
        opinion->policy[index] += weight * (outputs.policy[i] - opinion->policy[index]);
        *owner += weight * (sign * outputs.ownership[i] - *owner);
    }
}
