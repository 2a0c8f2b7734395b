#include "tools/train/optimiser.h"

#include <math.h>
#include <stddef.h>

static const float momentum = 0.9F;
static const float smoothing = 0.998F;
// Gradients are summed over a batch. Well below this they are noise, as for a pattern seen once.
static const float quiet_gradient = 1e-3F;
// A pattern's own part learns slowly, and fades unless the games keep confirming it.
static const float own_part_rate = 0.3F;
static const float own_part_decay = 0.5F;
static const float general_decay = 0.01F;

VECTORISED static void update(Optimiser *optimiser, Model *model, size_t from_byte, size_t to_byte,
                              float step, float kept) {
    float *restrict weights = (float *)&model->parameters;
    float *restrict gradients = (float *)&model->gradients;
    float *restrict means = (float *)&optimiser->mean;
    float *restrict variances = (float *)&optimiser->variance;
    for (size_t i = from_byte / sizeof(float); i < to_byte / sizeof(float); i++) {
        float gradient = gradients[i];
        gradients[i] = 0;
        means[i] = momentum * means[i] + (1 - momentum) * gradient;
        variances[i] = smoothing * variances[i] + (1 - smoothing) * gradient * gradient;
        weights[i] = kept * weights[i] -
                     step * means[i] / sqrtf(variances[i] + quiet_gradient * quiet_gradient);
    }
}

void optimiser_step(Optimiser *optimiser, Model *model, float rate) {
    model_decompose(model);
    float steps = (float)++optimiser->steps;
    float step = rate * sqrtf(1 - powf(smoothing, steps)) / (1 - powf(momentum, steps));
    size_t own_end = offsetof(Parameters, shared_parts);
    update(optimiser, model, 0, own_end, step * own_part_rate, 1 - rate * own_part_decay);
    update(optimiser, model, own_end, sizeof(Parameters), step, 1 - rate * general_decay);
    model_compose(model);
}
