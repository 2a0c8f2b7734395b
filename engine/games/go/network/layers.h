// The network's layers, as plain loops over the channels. They are compiled once for each
// instruction set, around that set's own matrix product.
#pragma once

#include <stdalign.h>

#include "engine/games/go/network/network.h"

#define LAYER static inline __attribute__((always_inline))

enum {
    CHANNELS = 48,
    BLOCKS = 6,
    POOLS = BLOCKS / 2,
    HEAD_WIDTH = 4,
    ONE = 256,                // of an activation
    WEIGHT_BITS = 13,         // of a weight's fraction
    MOST_ACTIVATION = 8191,   // so that four add up in 16 bits
    TERMS = 16,               // of a tile, once transformed
    TILES = 5,                // at a time: their sums stay in registers
    STRIDE = GO_MAX_SIZE + 3, // a border, and room for the last tile of an odd size
};

enum { HEAD_POLICY, HEAD_OWNERSHIP, HEAD_LEAD, HEAD_STEEPNESS = HEAD_OWNERSHIP };

typedef int16_t Matrix[CHANNELS / 2][CHANNELS][2]; // by pair of inputs, by output

typedef struct {
    Matrix kernels[2 * BLOCKS][TERMS];
    int32_t biases[2 * BLOCKS][CHANNELS];
    float group_pools[POOLS][CHANNELS][CHANNELS], board_pools[POOLS][CHANNELS][CHANNELS];
    float point_head[CHANNELS][HEAD_WIDTH];
    float hidden[CHANNELS][CHANNELS], hidden_bias[CHANNELS];
    float board_head[CHANNELS][HEAD_WIDTH];
    int16_t rows[INPUT_ROWS][CHANNELS];
} GoWeights;

extern const GoWeights go_weights;

typedef int16_t Channels[CHANNELS];

// Sums wrap around: only the convolution's result has to fit.
typedef uint32_t Sums[CHANNELS];

// Multiplies TILES rows by a matrix.
typedef void Multiply(const Channels *rows, const Matrix *matrix, Sums *products);

static inline void multiply_portable(const Channels *rows, const Matrix *matrix, Sums *products) {
    for (int tile = 0; tile < TILES; tile++) {
        Sums sums = {0};
        for (ptrdiff_t pair = 0; pair < CHANNELS / 2; pair++)
            for (int c = 0; c < CHANNELS; c++)
                sums[c] += (uint32_t)(rows[tile][2 * pair] * (*matrix)[pair][c][0]) +
                           (uint32_t)(rows[tile][2 * pair + 1] * (*matrix)[pair][c][1]);
        memcpy(products[tile], sums, sizeof sums);
    }
}

// Before activation. All that is off the board stays 0.
typedef struct {
    alignas(64) Channels points[STRIDE * STRIDE];
} Plane;

LAYER int place_of(int size, int index) {
    return (index / size + 1) * STRIDE + index % size + 1;
}

LAYER int16_t activate(int16_t sum) {
    int16_t positive = (int16_t)(sum < 0 ? 0 : sum);
    return (int16_t)(positive > MOST_ACTIVATION ? MOST_ACTIVATION : positive);
}

LAYER int16_t saturate(int32_t sum) {
    return (int16_t)(sum < INT16_MIN ? INT16_MIN : sum > INT16_MAX ? INT16_MAX : sum);
}

LAYER void sum_inputs(const GoInputs *inputs, Plane *restrict trunk) {
    for (int i = 0; i < inputs->size * inputs->size; i++) {
        int16_t *point = trunk->points[place_of(inputs->size, i)];
        for (int c = 0; c < CHANNELS; c += 16) {
            int16_t __attribute__((vector_size(32))) sums = {0}, row;
            for (int slot = 0; slot < INPUT_SLOTS; slot++) {
                memcpy(&row, &go_weights.rows[inputs->rows[i][slot]][c], sizeof row);
                sums += row;
            }
            memcpy(&point[c], &sums, sizeof sums);
        }
    }
}

// Winograd's F(2x2, 3x3) (Lavin and Gray, 2016): four outputs take 16 products instead of 36. This
// turns the 4x4 inputs of a tile into its terms, which lie TILES rows apart.
LAYER void transform_inputs(const Channels *restrict corner, Channels *restrict terms) {
    for (int c = 0; c < CHANNELS; c++) {
        int16_t half[4][4];
        for (int x = 0; x < 4; x++) {
            int16_t a = activate(corner[x][c]), b = activate(corner[STRIDE + x][c]);
            int16_t d = activate(corner[2 * STRIDE + x][c]),
                    e = activate(corner[3 * STRIDE + x][c]);
            half[0][x] = (int16_t)(a - d);
            half[1][x] = (int16_t)(b + d);
            half[2][x] = (int16_t)(d - b);
            half[3][x] = (int16_t)(b - e);
        }
        for (ptrdiff_t y = 0; y < 4; y++) {
            terms[(4 * y + 0) * TILES][c] = (int16_t)(half[y][0] - half[y][2]);
            terms[(4 * y + 1) * TILES][c] = (int16_t)(half[y][1] + half[y][2]);
            terms[(4 * y + 2) * TILES][c] = (int16_t)(half[y][2] - half[y][1]);
            terms[(4 * y + 3) * TILES][c] = (int16_t)(half[y][1] - half[y][3]);
        }
    }
}

LAYER int16_t add_sum(int16_t old, uint32_t sum) {
    return saturate(old + ((int32_t)sum >> WEIGHT_BITS));
}

// Adds the 2x2 outputs of a tile to a plane.
LAYER void transform_outputs(const Sums *restrict terms, const int32_t *restrict biases,
                             Channels *restrict corner) {
    for (int c = 0; c < CHANNELS; c++) {
        uint32_t half[2][4], bias = (uint32_t)biases[c] + (1U << (WEIGHT_BITS - 1));
        for (ptrdiff_t x = 0; x < 4; x++) {
            uint32_t b = terms[(4 + x) * TILES][c], d = terms[(8 + x) * TILES][c];
            half[0][x] = terms[x * TILES][c] + b + d;
            half[1][x] = b - d - terms[(12 + x) * TILES][c];
        }
        for (ptrdiff_t y = 0; y < 2; y++) {
            const uint32_t *h = half[y];
            corner[y * STRIDE][c] = add_sum(corner[y * STRIDE][c], bias + h[0] + h[1] + h[2]);
            corner[y * STRIDE + 1][c] =
                add_sum(corner[y * STRIDE + 1][c], bias + h[1] - h[2] - h[3]);
        }
    }
}

// Adds a convolution of one plane's activations to another plane.
LAYER void convolve(Multiply *multiply, int layer, int size, const Plane *from, Plane *to) {
    int across = (size + 1) / 2, tile_count = across * across;
    alignas(64) Channels terms[TERMS][TILES];
    alignas(64) Sums products[TERMS][TILES];
    for (int first = 0; first < tile_count; first += TILES) {
        int corners[TILES];
        for (int i = 0; i < TILES; i++) {
            int tile = (first + i) % tile_count; // spare rows are worked out for nothing
            corners[i] = 2 * (tile / across * STRIDE + tile % across);
            transform_inputs(&from->points[corners[i]], terms[0] + i);
        }
        for (int term = 0; term < TERMS; term++)
            multiply(terms[term], &go_weights.kernels[layer][term], products[term]);
        for (int i = 0; i < TILES && first + i < tile_count; i++)
            transform_outputs(products[0] + i, go_weights.biases[layer],
                              &to->points[corners[i] + STRIDE + 1]);
    }
    for (int i = 1; i <= size + 1; i++) {
        memset(to->points[i * STRIDE + size + 1], 0, sizeof(Channels));
        memset(to->points[(size + 1) * STRIDE + i], 0, sizeof(Channels));
    }
}

// `scale` times the product of a row and a matrix.
LAYER void mix(const int32_t *restrict row, const float matrix[CHANNELS][CHANNELS], float scale,
               float *restrict product) {
    float sums[CHANNELS] = {0};
    for (int in = 0; in < CHANNELS; in++)
        for (int c = 0; c < CHANNELS; c++)
            sums[c] += (float)row[in] * matrix[in][c];
    for (int c = 0; c < CHANNELS; c++)
        product[c] = scale * sums[c];
}

LAYER void add_activations(const int16_t *restrict point, int32_t *restrict sums) {
    for (int c = 0; c < CHANNELS; c++)
        sums[c] += activate(point[c]);
}

// Group 0 is the empty points, which learn only of the board.
LAYER void pool(int index, const GoInputs *inputs, Plane *trunk) {
    int size = inputs->size, area = size * size, stones[GO_MAX_AREA] = {0};
    int32_t sums[GO_MAX_AREA][CHANNELS], total[CHANNELS] = {0};
    memset(sums, 0, (size_t)(inputs->group_count + 1) * sizeof *sums);
    for (int i = 0; i < area; i++) {
        add_activations(trunk->points[place_of(size, i)], sums[inputs->groups[i]]);
        add_activations(trunk->points[place_of(size, i)], total);
        stones[inputs->groups[i]]++;
    }
    float board[CHANNELS], own[CHANNELS] = {0};
    mix(total, go_weights.board_pools[index], 1 / (float)area, board);
    for (int group = 0; group <= inputs->group_count; group++) {
        if (group > 0)
            mix(sums[group], go_weights.group_pools[index], 1 / sqrtf((float)stones[group]), own);
        for (int c = 0; c < CHANNELS; c++)
            sums[group][c] = (int32_t)(board[c] + own[c] + copysignf(0.5F, board[c] + own[c]));
    }
    for (int i = 0; i < area; i++) {
        int16_t *point = trunk->points[place_of(size, i)];
        for (int c = 0; c < CHANNELS; c++)
            point[c] = saturate(point[c] + sums[inputs->groups[i]][c]);
    }
}

// The heads' last layers, before any curve.
typedef struct {
    float points[GO_MAX_AREA][HEAD_WIDTH];
    float board[HEAD_WIDTH];
} Heads;

// Four channels side by side, each with a sum of its own, make one vector.
LAYER void run_point_head(const int16_t *restrict point, float *restrict head) {
    float values[CHANNELS], sums[4][HEAD_WIDTH] = {{0}};
    for (int c = 0; c < CHANNELS; c++)
        values[c] = activate(point[c]);
    for (int c = 0; c < CHANNELS; c += 4)
        for (int i = 0; i < 4; i++)
            for (int out = 0; out < HEAD_WIDTH; out++)
                sums[i][out] += values[c + i] * go_weights.point_head[c + i][out];
    for (int out = 0; out < HEAD_WIDTH; out++)
        head[out] = (sums[0][out] + sums[1][out] + sums[2][out] + sums[3][out]) / ONE;
}

LAYER void run_heads(int size, const Plane *trunk, Heads *heads) {
    int32_t total[CHANNELS] = {0};
    for (int i = 0; i < size * size; i++) {
        run_point_head(trunk->points[place_of(size, i)], heads->points[i]);
        add_activations(trunk->points[place_of(size, i)], total);
    }
    float hidden[CHANNELS];
    mix(total, go_weights.hidden, 1 / (float)(ONE * size * size), hidden);
    memset(heads->board, 0, sizeof heads->board);
    for (int c = 0; c < CHANNELS; c++)
        for (int out = 0; out < HEAD_WIDTH; out++)
            heads->board[out] +=
                fmaxf(hidden[c] + go_weights.hidden_bias[c], 0) * go_weights.board_head[c][out];
}

LAYER void run_layers(Multiply *multiply, const GoInputs *inputs, Heads *heads) {
    Plane trunk, inner;
    size_t used = (size_t)(inputs->size + 3) * STRIDE * sizeof(Channels);
    memset(&trunk, 0, used);
    sum_inputs(inputs, &trunk);
    for (int block = 0; block < BLOCKS; block++) {
        memset(&inner, 0, used);
        convolve(multiply, 2 * block, inputs->size, &trunk, &inner);
        convolve(multiply, 2 * block + 1, inputs->size, &inner, &trunk);
        if (block % 2 == 0)
            pool(block / 2, inputs, &trunk);
    }
    run_heads(inputs->size, &trunk, heads);
}

// In kernels.c.
void go_run_vector_layers(Instructions instructions, const GoInputs *inputs, Heads *heads);
