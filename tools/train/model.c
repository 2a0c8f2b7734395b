#include "tools/train/model.h"

#include <math.h>
#include <string.h>

enum { HALVES_BEFORE_FULL = 40 }; // pattern halves that the edge cuts short

static uint32_t own_half(uint32_t half, uint32_t own_digit) {
    int squares = PATTERN_REACH;
    while (half_base(squares) > half)
        squares--;
    uint32_t digits = half - half_base(squares);
    uint32_t stones = 0;
    int open = 0;
    for (; open < squares && digits % 3 != 3 - own_digit; open++, digits /= 3)
        stones |= (uint32_t)(digits % 3 == own_digit) << open;
    return (1U << open) - 1 + stones;
}

static uint32_t own_line(uint32_t left, uint32_t right, uint32_t own_digit) {
    uint32_t one = own_half(left, own_digit);
    uint32_t other = own_half(right, own_digit);
    return one < other ? one * OWN_HALVES + other : other * OWN_HALVES + one;
}

static uint32_t shape_half(uint32_t half) {
    return half < HALVES_BEFORE_FULL ? half : half - HALVES_BEFORE_FULL + half_base(SHAPE_REACH);
}

static void find_shared_parts(Model *model) {
    for (uint32_t key = 0; key < PATTERN_KEYS; key++) {
        uint32_t left = key / PATTERN_HALVES;
        uint32_t right = key % PATTERN_HALVES;
        unsigned shapes =
            shape_table[RULE_FREESTYLE][shape_half(left) * SHAPE_HALVES + shape_half(right)];
        uint16_t *shared = model->shared[pattern_table[key][SIDE_FIRST]];
        shared[0] = (uint16_t)own_line(left, right, 1);
        shared[1] = (uint16_t)(OWN_LINES + own_line(left, right, 2));
        shared[2] = (uint16_t)(2 * OWN_LINES + (shapes & 15) * SHAPE_COUNT + (shapes >> 4));
    }
}

static void scatter(void *weights, size_t bytes, float reach, Random *random) {
    for (float *weight = weights, *end = weight + bytes / sizeof *weight; weight < end; weight++)
        *weight = reach * (float)(2 * random_unit(random) - 1);
}

void model_init(Model *model, Random *random) {
    memset(model, 0, sizeof *model);
    find_shared_parts(model);
    Parameters *p = &model->parameters;
    scatter(p->shared_parts, sizeof p->shared_parts, 0.04F, random);
    scatter(p->common_threats, sizeof p->common_threats, 0.1F, random);
    scatter(p->head.first, sizeof p->head.first, 0.1F, random);
    scatter(p->head.second, sizeof p->head.second, 0.25F, random);
    scatter(p->head.value, sizeof p->head.value, 0.2F, random);
    scatter(p->head.query, sizeof p->head.query, 0.05F, random);
    scatter(p->head.query_bias, sizeof p->head.query_bias, 0.3F, random);
    for (int view = 0; view < NETWORK_VIEWS; view++)
        for (int i = 0; i < NETWORK_HIDDEN; i++)
            p->head.first_bias[view][i] = 1;
}

VECTORISED void model_compose(Model *model) {
    const Parameters *p = &model->parameters;
    for (int id = 0; id < PATTERN_IDS; id++) {
        const float *one = p->shared_parts[model->shared[id][0]];
        const float *two = p->shared_parts[model->shared[id][1]];
        const float *three = p->shared_parts[model->shared[id][2]];
        float *restrict row = model->rows.patterns[id];
        for (int i = 0; i < NETWORK_WIDTH; i++)
            row[i] = p->own_parts[id][i] + one[i] + two[i] + three[i];
    }
    for (int row = 0; row < THREAT_ROWS; row++)
        for (int i = 0; i < NETWORK_WIDTH; i++)
            model->rows.threats[row][i] =
                p->view_threats[row][i] + p->common_threats[row % (THREAT_COUNT * THREAT_COUNT)][i];
}

static inline void add_row(float *restrict sum, const float *restrict row) {
    for (int i = 0; i < NETWORK_WIDTH; i++)
        sum[i] += row[i];
}

VECTORISED void model_decompose(Model *model) {
    Parameters *g = &model->gradients;
    Rows *rows = &model->row_gradients;
    memcpy(g->own_parts, rows->patterns, sizeof rows->patterns);
    memcpy(g->view_threats, rows->threats, sizeof rows->threats);
    for (int id = 0; id < PATTERN_IDS; id++)
        for (int part = 0; part < SHARED_PER_PATTERN; part++)
            add_row(g->shared_parts[model->shared[id][part]], rows->patterns[id]);
    for (int row = 0; row < THREAT_ROWS; row++)
        add_row(g->common_threats[row % (THREAT_COUNT * THREAT_COUNT)], rows->threats[row]);
    memset(rows, 0, sizeof *rows);
}

// Five rows at their limit still add up within 16 bits.
static void quantise_row(const float *row, int16_t *fixed, int offset) {
    const float limit = 6;
    for (int i = 0; i < NETWORK_WIDTH; i++)
        fixed[i] = (int16_t)(offset + lrintf(fminf(fmaxf(row[i], -limit), limit) *
                                             (FEATURE_ONE << ROW_SHIFT)));
}

void model_quantise(const Model *model, Network *network) {
    const Parameters *p = &model->parameters;
    memset(network, 0, sizeof *network);
    for (int id = 0; id < PATTERN_IDS; id++)
        quantise_row(model->rows.patterns[id], network->patterns[id], 0);
    // The offset makes the engine's shift round to the nearest.
    for (int row = 0; row < THREAT_ROWS; row++)
        quantise_row(model->rows.threats[row],
                     network->threats[row / THREAT_COUNT / THREAT_COUNT]
                                     [row / THREAT_COUNT % THREAT_COUNT][row % THREAT_COUNT],
                     1 << (ROW_SHIFT - 1));
    network->head = p->head;
    for (int age = 0; age < 2; age++)
        for (int i = 0; i < 2 * RECENT_REACH; i++)
            network->recent[age][i] =
                (int16_t)lrintf(POLICY_ONE * p->recent[age][samples_recent_kind(i - RECENT_REACH)]);
}
