#include "tools/train/backprop.h"

#include <math.h>
#include <string.h>

// Inlined into each processor's version of `backprop`.
#define STEP static inline __attribute__((always_inline))

// The policy's errors are many times the value's, and would crowd it out of the shared features.
static const float policy_weight = 0.2F;
static const float feature_max = (float)FEATURE_MAX / FEATURE_ONE;
static const float query_max = (float)QUERY_MAX / QUERY_ONE;

typedef struct {
    alignas(64) float features[BOARD_MAX_AREA][NETWORK_FEATURES];
    float inputs[NETWORK_FEATURES];
    float hidden[NETWORK_HIDDEN];
    float second[NETWORK_HIDDEN];
    float query[NETWORK_FEATURES];
    // The loss's gradients with respect to these:
    float d_hidden[NETWORK_HIDDEN];
    float d_sums[NETWORK_FEATURES];
    float d_logits[BOARD_MAX_AREA];
} Pass;

STEP float dot(const float *one, const float *other, int count) {
    float sum = 0;
    for (int i = 0; i < count; i++)
        sum += one[i] * other[i];
    return sum;
}

STEP void add_scaled(float *restrict sum, const float *restrict addend, float scale, int count) {
    for (int i = 0; i < count; i++)
        sum[i] += scale * addend[i];
}

STEP void layer(const float *inputs, int count, const void *weights, const float *bias, int width,
                float *restrict outputs) {
    memcpy(outputs, bias, (size_t)width * sizeof *outputs);
    for (int i = 0; i < count; i++)
        add_scaled(outputs, (const float *)weights + i * width, inputs[i], width);
}

// Adds to the gradients of the layer's weights, bias and inputs.
STEP void layer_back(const float *inputs, int count, const void *weights, const float *d_outputs,
                     int width, void *d_weights, float *d_bias, float *d_inputs) {
    add_scaled(d_bias, d_outputs, 1, width);
    for (int i = 0; i < count; i++) {
        add_scaled((float *)d_weights + i * width, d_outputs, inputs[i], width);
        d_inputs[i] += dot((const float *)weights + i * width, d_outputs, width);
    }
}

STEP void rectify(float *units) {
    for (int i = 0; i < NETWORK_HIDDEN; i++)
        units[i] = fmaxf(units[i], 0);
}

STEP void find_features(const Rows *rows, const SampleSquare *squares, int count,
                        Pass *restrict pass) {
    float sums[NETWORK_FEATURES] = {0};
    for (int n = 0; n < count; n++)
        for (int side = 0; side < 2; side++) {
            const uint16_t *ids = squares[n].patterns[side];
            const float *lines[] = {rows->patterns[ids[0]], rows->patterns[ids[1]],
                                    rows->patterns[ids[2]], rows->patterns[ids[3]]};
            const float *threats = rows->threats[squares[n].threats[side]];
            for (int i = 0, at = side * NETWORK_WIDTH; i < NETWORK_WIDTH; i++) {
                float sum = lines[0][i] + lines[1][i] + lines[2][i] + lines[3][i] + threats[i];
                float feature = fminf(fmaxf(sum, 0), feature_max);
                pass->features[n][at + i] = feature;
                sums[at + i] += feature;
            }
        }
    for (int i = 0; i < NETWORK_FEATURES; i++)
        pass->inputs[i] = sqrtf(sums[i] + NETWORK_SUM_FLOOR);
}

STEP void features_back(Rows *restrict d_rows, const Sample *sample, const SampleSquare *squares,
                        const Pass *pass) {
    for (int n = 0; n < sample->square_count; n++) {
        float d_logit = pass->d_logits[n];
        for (int side = 0; side < 2; side++) {
            Row d_row;
            for (int i = 0, at = side * NETWORK_WIDTH; i < NETWORK_WIDTH; i++) {
                float feature = pass->features[n][at + i];
                float d_feature = pass->d_sums[at + i] + d_logit * pass->query[at + i];
                d_row[i] = ((feature > 0) & (feature < feature_max)) ? d_feature : 0;
            }
            for (int direction = 0; direction < DIRECTIONS; direction++)
                add_scaled(d_rows->patterns[squares[n].patterns[side][direction]], d_row, 1,
                           NETWORK_WIDTH);
            add_scaled(d_rows->threats[squares[n].threats[side]], d_row, 1, NETWORK_WIDTH);
        }
    }
}

STEP float cross_entropy(float target, float guess) {
    const float tiny = 1e-6F;
    return -target * logf(guess + tiny) - (1 - target) * logf(1 - guess + tiny);
}

// Returns the gradient of the value's logit.
STEP float find_value(const Parameters *p, const Sample *sample, Pass *pass, Loss *loss) {
    layer(pass->hidden, NETWORK_HIDDEN, p->head.second, p->head.second_bias, NETWORK_HIDDEN,
          pass->second);
    rectify(pass->second);
    float logit = fminf(fmaxf(dot(pass->second, p->head.value, NETWORK_HIDDEN), -30), 30);
    float guess = 1 / (1 + expf(-logit));
    loss->positions++;
    loss->value +=
        cross_entropy(sample->win_rate, guess) - cross_entropy(sample->win_rate, sample->win_rate);
    return guess - sample->win_rate;
}

STEP void value_back(const Parameters *p, Parameters *g, float d_value, Pass *pass) {
    float d_second[NETWORK_HIDDEN];
    for (int i = 0; i < NETWORK_HIDDEN; i++)
        d_second[i] = pass->second[i] > 0 ? d_value * p->head.value[i] : 0;
    add_scaled(g->head.value, pass->second, d_value, NETWORK_HIDDEN);
    layer_back(pass->hidden, NETWORK_HIDDEN, p->head.second, d_second, NETWORK_HIDDEN,
               g->head.second, g->head.second_bias, pass->d_hidden);
}

STEP void find_policy(const Parameters *p, const Sample *sample, const SampleSquare *squares,
                      Pass *pass, Loss *loss) {
    const int count = sample->candidate_count;
    float *logits = pass->d_logits;
    float highest = -1e9F;
    for (int n = 0; n < count; n++) {
        logits[n] = dot(pass->query, pass->features[n], NETWORK_FEATURES) +
                    p->recent[0][squares[n].recent[0]] + p->recent[1][squares[n].recent[1]];
        highest = fmaxf(highest, logits[n]);
    }
    float gap = highest - logits[sample->best];
    float total = 0;
    for (int n = 0; n < count; n++) {
        logits[n] = expf(fmaxf(logits[n] - highest, -30));
        total += logits[n];
    }
    loss->choices++;
    loss->policy += gap + logf(total);
    loss->agreed += gap == 0;
    for (int n = 0; n < count; n++)
        pass->d_logits[n] = logits[n] * (policy_weight / total);
    pass->d_logits[sample->best] -= policy_weight;
}

STEP void policy_back(const Parameters *p, Parameters *g, const Sample *sample,
                      const SampleSquare *squares, Pass *pass) {
    float d_query[NETWORK_FEATURES] = {0};
    for (int n = 0; n < sample->candidate_count; n++) {
        add_scaled(d_query, pass->features[n], pass->d_logits[n], NETWORK_FEATURES);
        for (int age = 0; age < 2; age++)
            g->recent[age][squares[n].recent[age]] += pass->d_logits[n];
    }
    // At its limit a query is still free to come back.
    for (int i = 0; i < NETWORK_FEATURES; i++)
        if (fabsf(pass->query[i]) >= query_max && pass->query[i] * d_query[i] < 0)
            d_query[i] = 0;
    layer_back(pass->hidden, NETWORK_HIDDEN, p->head.query, d_query, NETWORK_FEATURES,
               g->head.query, g->head.query_bias, pass->d_hidden);
}

STEP void hidden_back(const Parameters *p, Parameters *g, int view, Pass *pass) {
    for (int i = 0; i < NETWORK_HIDDEN; i++)
        pass->d_hidden[i] = pass->hidden[i] > 0 ? pass->d_hidden[i] : 0;
    memset(pass->d_sums, 0, sizeof pass->d_sums);
    layer_back(pass->inputs, NETWORK_FEATURES, p->head.first, pass->d_hidden, NETWORK_HIDDEN,
               g->head.first, g->head.first_bias[view], pass->d_sums);
    for (int i = 0; i < NETWORK_FEATURES; i++)
        pass->d_sums[i] *= 0.5F / pass->inputs[i];
}

VECTORISED void backprop(Model *model, const Sample *sample, const SampleSquare *squares,
                         bool learn, Loss *loss) {
    const Parameters *p = &model->parameters;
    Pass pass;
    find_features(&model->rows, squares, sample->square_count, &pass);
    layer(pass.inputs, NETWORK_FEATURES, p->head.first, p->head.first_bias[sample->view],
          NETWORK_HIDDEN, pass.hidden);
    rectify(pass.hidden);
    layer(pass.hidden, NETWORK_HIDDEN, p->head.query, p->head.query_bias, NETWORK_FEATURES,
          pass.query);
    for (int i = 0; i < NETWORK_FEATURES; i++)
        pass.query[i] = fminf(fmaxf(pass.query[i], -query_max), query_max);
    float d_value = find_value(p, sample, &pass, loss);
    memset(pass.d_logits, 0, sizeof pass.d_logits);
    if (sample->best >= 0)
        find_policy(p, sample, squares, &pass, loss);
    if (!learn)
        return;
    memset(pass.d_hidden, 0, sizeof pass.d_hidden);
    value_back(p, &model->gradients, d_value, &pass);
    if (sample->best >= 0)
        policy_back(p, &model->gradients, sample, squares, &pass);
    hidden_back(p, &model->gradients, sample->view, &pass);
    features_back(&model->row_gradients, sample, squares, &pass);
}
