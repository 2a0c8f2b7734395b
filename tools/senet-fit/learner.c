#include "tools/senet-fit/learner.h"

#include <math.h>
#include <stdio.h>

static const float FIRST_SPREAD = 0.2F, FIRST_OUTPUT = 0.4F;

typedef struct {
    int count, inputs[SENET_MAX_ACTIVE_INPUTS];
    float units[SENET_UNITS];
} Activity;

void learner_start(Learner *learner, SenetRule rule, Random *random) {
    learner->rule = rule;
    for (int unit = 0; unit < SENET_UNITS; unit++) {
        learner->outputs[unit] = unit % 2 ? FIRST_OUTPUT : -FIRST_OUTPUT;
        for (int input = 0; input < SENET_INPUTS; input++)
            learner->inputs[input][unit] = FIRST_SPREAD * (float)(random_unit(random) - 0.5);
    }
}

static float run(const Learner *learner, Race race, Activity *activity) {
    float sums[SENET_UNITS] = {0}, logit = 0;
    activity->count = race_inputs(learner->rule, race, activity->inputs);
    for (int i = 0; i < activity->count; i++)
        for (int unit = 0; unit < SENET_UNITS; unit++)
            sums[unit] += learner->inputs[activity->inputs[i]][unit];
    for (int unit = 0; unit < SENET_UNITS; unit++)
        activity->units[unit] = sums[unit] > 0 ? sums[unit] : sums[unit] / SENET_LEAK;
    for (int unit = 0; unit < SENET_UNITS; unit++)
        logit += activity->units[unit] * learner->outputs[unit];
    return 1 / (1 + expf(-logit));
}

float learner_chance(const Learner *learner, Race race) {
    if (race_is_endgame(race))
        return SENET_ENDGAMES[learner->rule][endgame_index(race)];
    Activity activity;
    return run(learner, race, &activity);
}

float learner_train(Learner *learner, Race race, float target, float rate) {
    Activity activity;
    float error = fmaxf(0, fminf(target, 1)) - run(learner, race, &activity), steps[SENET_UNITS];
    for (int unit = 0; unit < SENET_UNITS; unit++) {
        steps[unit] =
            rate * error * learner->outputs[unit] / (activity.units[unit] > 0 ? 1 : SENET_LEAK);
        learner->outputs[unit] += rate * error * activity.units[unit];
    }
    for (int i = 0; i < activity.count; i++)
        for (int unit = 0; unit < SENET_UNITS; unit++)
            learner->inputs[activity.inputs[i]][unit] += steps[unit];
    return error;
}

static void print_row(const float *weights, const char *end) {
    for (int unit = 0; unit < SENET_UNITS; unit++)
        printf("%s%5ld", unit ? "," : "{", lroundf(weights[unit] * SENET_WEIGHT_SCALE));
    puts(end);
}

void learner_print(const Learner *learner) {
    puts("{{");
    for (int input = 0; input < SENET_INPUTS; input++)
        print_row(learner->inputs[input], "},");
    puts("},");
    print_row(learner->outputs, "}},");
}
