// The body of each kernels_*.c. That file first defines TARGET, the attributes of its functions;
// the vectors Words of int16_t and Sums of uint32_t, of one size; and these operations:
//
//   greater, lesser    of two Words, lane by lane
//   scaled             their products, divided by 2^15 and rounded
//   multiply_pairs     their products, each added to its neighbour's
//   add_across         each of POLICY_BATCH Sums added up, as a Batch
//
// The weights are limited so that a sum of real positions fits its lane. Any other wraps around,
// on every processor alike.
#pragma once

#include <math.h>
#include <string.h>

#include "engine/base/score.h"
#include "engine/games/gomoku/network/fast_math.h"
#include "engine/games/gomoku/network/kernels.h"

#define INLINE TARGET static inline __attribute__((always_inline))

typedef uint16_t Wrapping __attribute__((vector_size(sizeof(Words))));

enum {
    PARTS = sizeof(NetworkRow) / sizeof(Words),
    SUM_LANES = sizeof(Sums) / sizeof(int32_t),
    QUERY_BITS = 9, // for squares; for lines two more, so that the products have one scale
    PRODUCT_SHIFT = 11,
};

_Static_assert(FEATURE_ONE == 4 * LINE_ONE, "the query's two halves are two bits apart");
_Static_assert(FEATURE_ONE << QUERY_BITS == POLICY_ONE << PRODUCT_SHIFT, "the policy's scale");

INLINE Words part_of(const void *vectors, int part) {
    Words words;
    memcpy(&words, (const Words *)vectors + part, sizeof words);
    return words;
}

INLINE void put_part(NetworkRow *row, int part, Words words) {
    memcpy((Words *)row + part, &words, sizeof words);
}

INLINE Words plus(Words one, Words other) {
    return (Words)((Wrapping)one + (Wrapping)other);
}

INLINE Words minus(Words one, Words other) {
    return (Words)((Wrapping)one - (Wrapping)other);
}

INLINE Words all(int16_t value) {
    return (Words){0} + value;
}

INLINE void refresh_slot(const Board *board, SquarePool *pool, int index, FeatureSums *sums,
                         Words totals[PARTS]) {
    Slot *slot = &pool->slots[index];
    const size_t square = slot->square, previous = slot->previous;
    const Cell *cell = &board->cells[square];
    const NetworkRow *threats =
        &network_weights.threats[board->rule][cell->info.threats[0]][cell->info.threats[1]];
    const Words most = all((int16_t)(board_is_empty(board, slot->square) * FEATURE_MAX));
    uint8_t lines[DIRECTIONS];
    uint16_t old_patterns[DIRECTIONS];
    memcpy(lines, pool->lines[square], sizeof lines);
    memcpy(old_patterns, pool->slots[previous].patterns, sizeof old_patterns);
    const PatternRows *rows[DIRECTIONS];
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        slot->patterns[direction] = kernels_pattern(cell, direction);
        rows[direction] = &network_weights.patterns[slot->patterns[direction]];
    }
    Words fresh[PARTS], old[PARTS];
    for (int part = 0; part < PARTS; part++) {
        Words sum = part_of(threats, part);
        for (int direction = 0; direction < DIRECTIONS; direction++)
            sum = plus(sum, part_of(&rows[direction]->features, part));
        fresh[part] = lesser(greater(sum, all(0)), most);
        old[part] = part_of(&pool->features[previous], part);
        put_part(&pool->features[index], part, fresh[part]);
        const Words shrink = all((SUM_ONE << 15) / FEATURE_ONE);
        totals[part] =
            plus(totals[part], minus(scaled(fresh[part], shrink), scaled(old[part], shrink)));
    }
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        const PatternRows *old_rows = &network_weights.patterns[old_patterns[direction]];
        NetworkRow *line = &sums->lines[lines[direction]];
        for (int part = 0; part < PARTS; part++) {
            Words change = minus(scaled(fresh[part], part_of(&rows[direction]->gates, part)),
                                 scaled(old[part], part_of(&old_rows->gates, part)));
            put_part(line, part, plus(part_of(line, part), change));
        }
    }
}

TARGET static void refresh(const Board *board, SquarePool *pool, int first, int end,
                           FeatureSums *sums) {
    Words totals[PARTS];
    for (int part = 0; part < PARTS; part++)
        totals[part] = part_of(&sums->squares, part);
    for (int index = first; index < end; index++)
        refresh_slot(board, pool, index, sums, totals);
    for (int part = 0; part < PARTS; part++)
        put_part(&sums->squares, part, totals[part]);
}

INLINE Words active_line(const FeatureSums *sums, int line, int part) {
    return greater(part_of(&sums->lines[line], part), all(0));
}

// The sum over the lines of each channel's square.
INLINE void pool_lines(const FeatureSums *sums, int line_count, int32_t *squares) {
    Sums even[PARTS] = {0}, both[PARTS] = {0};
    for (int line = 0; line < line_count; line++)
        for (int part = 0; part < PARTS; part++) {
            Words active = active_line(sums, line, part);
            even[part] += multiply_pairs(active, (Words)((Sums)active & 0xffff));
            both[part] += multiply_pairs(active, active);
        }
    uint32_t evens[NETWORK_WIDTH / 2], pairs[NETWORK_WIDTH / 2];
    memcpy(evens, even, sizeof evens);
    memcpy(pairs, both, sizeof pairs);
    for (int i = 0; i < NETWORK_WIDTH / 2; i++) {
        squares[2 * i] = (int32_t)(evens[i] / 2);
        squares[2 * i + 1] = (int32_t)((pairs[i] - evens[i]) / 2);
    }
}

INLINE int16_t saturated(int32_t value, int32_t least) {
    return (int16_t)score_clamp(value, least, INT16_MAX);
}

INLINE int32_t rounded(int32_t value, int shift) {
    return ((value >> (shift - 1)) + 1) >> 1;
}

// Copies a row with the mover's view first, or back.
INLINE void swap_views(int16_t *to, const int16_t *from, Side mover) {
    enum { BYTES = NETWORK_CHANNELS * sizeof *to };
    memcpy(to, from + NETWORK_CHANNELS * mover, BYTES);
    memcpy(to + NETWORK_CHANNELS, from + NETWORK_CHANNELS * !mover, BYTES);
}

INLINE void take_roots(const int32_t *sums, float one, Side mover, int16_t *inputs) {
    int16_t roots[NETWORK_WIDTH];
    for (int i = 0; i < NETWORK_WIDTH; i++) {
        float root = sqrtf((float)sums[i] * (1 / one) + NETWORK_SUM_FLOOR);
        roots[i] = saturated(rounded((int32_t)(root * 2 * UNIT_ONE), 1), 0);
    }
    swap_views(inputs, roots, mover);
}

INLINE void layer(const int16_t *inputs, int count, const void *matrix, const int32_t *bias,
                  int width, int32_t *outputs) {
    const int vectors = width / SUM_LANES;
    Sums sums[NETWORK_FIRST / SUM_LANES];
    for (int j = 0; j < vectors; j++)
        sums[j] = (Sums)part_of(bias, j);
    for (int pair = 0; pair < count / 2; pair++) {
        uint32_t both;
        memcpy(&both, inputs + 2 * pair, sizeof both);
        for (int j = 0; j < vectors; j++)
            sums[j] +=
                multiply_pairs((Words)((Sums){0} + both), part_of(matrix, pair * vectors + j));
    }
    for (int j = 0; j < vectors; j++)
        memcpy(outputs + j * SUM_LANES, &sums[j], sizeof(Sums));
}

INLINE void rectify(const int32_t *restrict sums, int count, int16_t *restrict units) {
    for (int i = 0; i < count; i++)
        units[i] = saturated(rounded(sums[i], WEIGHT_BITS), 0);
}

TARGET static void run_head(const FeatureSums *sums, int line_count, Side mover, int view,
                            HeadState *state) {
    const NetworkHead *head = &network_weights.head;
    alignas(64) int32_t wide[NETWORK_FIRST];
    alignas(64) int16_t inputs[NETWORK_INPUTS], second[NETWORK_SECOND];
    for (int i = 0; i < NETWORK_WIDTH; i++)
        wide[i] = (uint16_t)sums->squares.of[i];
    take_roots(wide, SUM_ONE, mover, inputs);
    pool_lines(sums, line_count, wide);
    take_roots(wide, LINE_ONE * LINE_ONE / 2.0F, mover, inputs + NETWORK_WIDTH);
    for (int i = 0; i < NETWORK_INPUTS; i++)
        inputs[i] = (int16_t)(inputs[i] - head->centre[i]);
    layer(inputs, NETWORK_INPUTS, head->first, head->first_bias[view], NETWORK_FIRST, wide);
    rectify(wide, NETWORK_FIRST, state->hidden);
    layer(state->hidden, NETWORK_FIRST, head->second, head->second_bias, NETWORK_SECOND, wide);
    rectify(wide, NETWORK_SECOND, second);
    Sums outputs[POLICY_BATCH] = {0};
    for (int i = 0; i < OUTPUT_COUNT; i++)
        for (int part = 0; part < NETWORK_SECOND / (2 * SUM_LANES); part++)
            outputs[i] += multiply_pairs(part_of(second, part), part_of(head->outputs[i], part));
    Batch batch = add_across(outputs);
    memcpy(state->outputs, &batch, sizeof state->outputs);
}

// What multiplies a square's features, and then its lines.
INLINE void find_query(const HeadState *state, Side mover, NetworkRow query[2]) {
    const NetworkHead *head = &network_weights.head;
    alignas(64) int32_t wide[NETWORK_INPUTS];
    layer(state->hidden, NETWORK_FIRST, head->query, head->query_bias, NETWORK_INPUTS, wide);
    for (int half = 0; half < 2; half++) {
        const int shift = __builtin_ctz(OUTPUT_ONE) - QUERY_BITS - 2 * half;
        int16_t words[NETWORK_WIDTH];
        for (int i = 0; i < NETWORK_WIDTH; i++)
            words[i] = saturated(rounded(wide[half * NETWORK_WIDTH + i], shift), -INT16_MAX);
        swap_views(query[half].of, words, mover);
    }
}

INLINE Sums match(const SquarePool *pool, const FeatureSums *sums, const NetworkRow query[2],
                  Square square) {
    Sums products = {0};
    for (int part = 0; part < PARTS; part++) {
        Words lines = {0};
        for (int direction = 0; direction < DIRECTIONS; direction++)
            lines = plus(lines, active_line(sums, pool->lines[square][direction], part));
        Words features = part_of(&pool->features[pool->slot_of[square]], part);
        products += multiply_pairs(features, part_of(&query[0], part)) +
                    multiply_pairs(lines, part_of(&query[1], part));
    }
    return products;
}

TARGET static void policy(const SquarePool *pool, const FeatureSums *sums, const HeadState *head,
                          Side mover, const Square *squares, int count, int32_t *logits) {
    NetworkRow query[2];
    find_query(head, mover, query);
    for (int first = 0; first < count; first += POLICY_BATCH) {
        Sums products[POLICY_BATCH];
#pragma GCC unroll 4
        for (int i = 0; i < POLICY_BATCH; i++)
            products[i] = match(pool, sums, query, squares[first + i]);
        Batch batch = add_across(products) >> (int)PRODUCT_SHIFT;
        memcpy(logits + first, &batch, sizeof batch);
    }
}

INLINE int whole_batches(int count) {
    return (count + RANKING_BATCH - 1) & -RANKING_BATCH;
}

// The sum is of integers, so that its order does not matter.
TARGET static float rank(int32_t *logits, int count) {
    enum { LOWEST = -(1 << 21), NEGLIGIBLE = -16 * POLICY_ONE, TOTAL_ONE = 1 << 16 };
    for (int i = 0; i < RANKING_BATCH; i++)
        logits[count + i] = LOWEST;
    int32_t best = LOWEST, total = 0;
    for (int i = 0; i < whole_batches(count); i++)
        best = score_max(best, logits[i]);
    for (int i = 0; i < whole_batches(count); i++) {
        total +=
            (int32_t)(fast_exp(score_max(logits[i] - best, NEGLIGIBLE), POLICY_ONE) * TOTAL_ONE);
        logits[i] = score_max(logits[i] - best, LOWEST) * RANKING_INDICES - i;
    }
    return (float)total / TOTAL_ONE;
}

// Unsigned, a rank that is not below `rank` is further from it than all that are.
TARGET static int32_t next_rank(const int32_t *ranks, int count, int32_t rank) {
    uint32_t least = UINT32_MAX;
    for (int i = 0; i < whole_batches(count); i++) {
        uint32_t gap = (uint32_t)(rank - 1 - ranks[i]);
        least = gap < least ? gap : least;
    }
    return rank - 1 - (int32_t)least;
}
