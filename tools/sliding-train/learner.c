#include "tools/sliding-train/learner.h"

#include <math.h>

enum { BATCH = 512 };

static const float RATE = 0.001F, DECAY = 0.4F;
static const float MOMENTUM = 0.9F, VARIANCE_MEMORY = 0.998F, SMOOTHING = 0.003F;
// Gradients are summed over a batch. Well below this they are noise, as for an input seen once.
static const float QUIET_GRADIENT = 0.02F;
static const float MAX_WEIGHT = (float)NET_MAX_WEIGHT / NET_ONE, MAX_WORTH = 16;

static float spread(Random *random, float most) {
    return most * (2 * (float)random_unit(random) - 1);
}

void learner_start(Learner *learner) {
    for (int row = 0; row < learner->row_count; row++)
        for (int unit = 1; unit < NET_UNITS; unit++)
            learner->rows[row].weights[unit] = row == NET_OUTPUT_ROW
                                                   ? (unit % 2 ? 0.2F : -0.2F)
                                                   : 0.004F + spread(&learner->random, 0.03F);
    LearnerRow *output = &learner->rows[NET_OUTPUT_ROW];
    output->weights[0] = output->smoothed[0] = 1;
}

// Adds the gradient of the cross-entropy.
static void take_sample(Learner *learner, const Sample *sample) {
    const NetInputs *inputs = &sample->inputs;
    LearnerRow *output = &learner->rows[NET_OUTPUT_ROW];
    float sums[NET_UNITS] = {0}, units[NET_UNITS], slopes[NET_UNITS], logit = 0;
    for (int i = 0; i < inputs->count; i++)
        for (int unit = 0; unit < NET_UNITS; unit++)
            sums[unit] += learner->rows[inputs->active[i]].weights[unit];
    for (int unit = 0; unit < NET_UNITS; unit++) {
        float clipped = fminf(fmaxf(sums[unit], 0), 1);
        units[unit] = clipped * clipped;
        slopes[unit] = clipped < 1 ? 2 * clipped * output->weights[unit] : 0;
    }
    units[0] = (float)inputs->guess / (float)inputs->logit_score;
    slopes[0] = 1;
    for (int unit = 0; unit < NET_UNITS; unit++)
        logit += units[unit] * output->weights[unit];
    float error = (1 + tanhf((logit + sums[0]) / 2)) / 2 - sample->target;
    for (int unit = 0; unit < NET_UNITS; unit++) {
        output->gradients[unit] += error * units[unit];
        slopes[unit] *= error;
    }
    for (int i = 0; i < inputs->count; i++)
        for (int unit = 0; unit < NET_UNITS; unit++)
            learner->rows[inputs->active[i]].gradients[unit] += slopes[unit];
}

static void update_row(LearnerRow *row, float step, float kept, float most) {
    for (int unit = 0; unit < NET_UNITS; unit++) {
        float gradient = row->gradients[unit];
        row->gradients[unit] = 0;
        row->means[unit] += (1 - MOMENTUM) * (gradient - row->means[unit]);
        row->variances[unit] +=
            (1 - VARIANCE_MEMORY) * (gradient * gradient - row->variances[unit]);
        float weight =
            kept * row->weights[unit] -
            step * row->means[unit] / sqrtf(row->variances[unit] + QUIET_GRADIENT * QUIET_GRADIENT);
        row->weights[unit] = fminf(fmaxf(weight, -most), most);
        row->smoothed[unit] += SMOOTHING * (row->weights[unit] - row->smoothed[unit]);
    }
}

static void update(Learner *learner) {
    float steps = (float)++learner->steps;
    float step = RATE * sqrtf(1 - powf(VARIANCE_MEMORY, steps)) / (1 - powf(MOMENTUM, steps));
    update_row(&learner->rows[NET_OUTPUT_ROW], step, 1, MAX_WORTH);
    for (int row = NET_FIRST_INPUT; row < learner->row_count; row++)
        update_row(&learner->rows[row], step, 1 - RATE * DECAY, MAX_WEIGHT);
}

void learner_learn(Learner *learner, const Memory *memory, int latest, int64_t count) {
    for (; count > 0; count -= BATCH) {
        Sample batch[BATCH]; // gathered first, so that the cache misses overlap
        for (int i = 0; i < BATCH; i++)
            batch[i] = *memory_at(memory, random_below(&learner->random, latest));
        for (int i = 0; i < BATCH; i++)
            take_sample(learner, &batch[i]);
        update(learner);
    }
}

void learner_export(const Learner *learner, NetRow *rows) {
    for (int row = 0; row < learner->row_count; row++)
        for (int unit = 0; unit < NET_UNITS; unit++)
            rows[row].weights[unit] = (int16_t)lrintf(NET_ONE * learner->rows[row].smoothed[unit]);
}
