#include "engine/games/gomoku/network/evaluator.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "engine/base/score.h"

static const Kernels *const KERNELS[] = {
    [INSTRUCTIONS_PORTABLE] = &kernels_portable,
#if defined(__x86_64__) || defined(__aarch64__)
    [INSTRUCTIONS_VECTOR] = &kernels_vector,
#endif
#ifdef __x86_64__
    [INSTRUCTIONS_AVX512] = &kernels_avx512,
#endif
};

static inline int claim_slot(SquarePool *pool, int slot, Square square) {
    pool->slots[slot].square = (uint16_t)square;
    pool->slots[slot].previous = pool->slot_of[square];
    pool->slot_of[square] = (uint16_t)slot;
    return slot + 1;
}

static void clear_pool(SquarePool *pool, int size) {
    pool->line_count = network_line_count(size);
    for (int row = 0; row < size; row++)
        for (Square square = square_at(row, 0); square < square_at(row, size); square++)
            for (int direction = 0; direction < DIRECTIONS; direction++)
                pool->lines[square][direction] = (uint8_t)network_line(size, square, direction);
    memset(pool->slot_of, 0, sizeof pool->slot_of);
    pool->slots[0] = (Slot){0};
    pool->features[0] = (NetworkRow){0};
}

void evaluator_start(Evaluator *evaluator, Instructions instructions, const Board *board) {
    SquarePool *pool = &evaluator->pool;
    evaluator->kernels = KERNELS[instructions];
    evaluator->top = 0;
    clear_pool(pool, board->size);
    EvaluatorFrame *frame = &evaluator->frames[0];
    frame->stone_count = board->stone_count;
    frame->slot_end = 1;
    frame->valued_for = SIDE_NONE;
    frame->sums.squares = (NetworkRow){0};
    for (int line = 0; line < pool->line_count; line++)
        frame->sums.lines[line] = network_weights.empty_line;
    Square squares[BOARD_MAX_AREA];
    for (int i = 0, count = square_set_list(&board_state(board)->near, squares); i < count; i++)
        frame->slot_end = claim_slot(pool, frame->slot_end, squares[i]);
    evaluator->kernels->refresh(board, pool, 1, frame->slot_end, &frame->sums);
}

void evaluator_rewind(Evaluator *evaluator, const Board *board) {
    assert(evaluator->frames[0].stone_count <= board->stone_count);
    SquarePool *pool = &evaluator->pool;
    for (; evaluator->frames[evaluator->top].stone_count > board->stone_count; evaluator->top--) {
        const EvaluatorFrame *frame = &evaluator->frames[evaluator->top];
        for (int slot = frame[-1].slot_end, end = frame->slot_end; slot < end; slot++)
            pool->slot_of[pool->slots[slot].square] = pool->slots[slot].previous;
    }
}

// Claims a slot for each square that the stones past `known` took or changed. Returns their end.
static int claim_changes(SquarePool *pool, const Board *board, const EvaluatorFrame *known) {
    const int first = known->slot_end;
    int end = first;
    // Latest first, so that a square that was taken is never claimed as a neighbour.
    for (int stones = board->stone_count; stones > known->stone_count; stones--) {
        const BoardState *state = &board->states[stones];
        const Change *changes = &board->changes[state->first_change];
        end = claim_slot(pool, end, state->move);
        for (int i = 0, count = state->change_count; i < count; i++)
            if (pool->slot_of[changes[i].square] < first)
                end = claim_slot(pool, end, changes[i].square);
    }
    return end;
}

static EvaluatorFrame *catch_up(Evaluator *evaluator, const Board *board) {
    EvaluatorFrame *known = &evaluator->frames[evaluator->top];
    if (known->stone_count == board->stone_count)
        return known;
    assert(board->stone_count - evaluator->frames[0].stone_count <= EVALUATOR_MAX_PLIES);
    SquarePool *pool = &evaluator->pool;
    EvaluatorFrame *frame = &evaluator->frames[++evaluator->top];
    memcpy(&frame->sums, &known->sums, (size_t)(1 + pool->line_count) * sizeof(NetworkRow));
    frame->stone_count = board->stone_count;
    frame->valued_for = SIDE_NONE;
    frame->slot_end = claim_changes(pool, board, known);
    evaluator->kernels->refresh(board, pool, known->slot_end, frame->slot_end, &frame->sums);
    return frame;
}

static const EvaluatorFrame *valued_frame(Evaluator *evaluator, const Board *board, Side mover) {
    EvaluatorFrame *frame = catch_up(evaluator, board);
    if (frame->valued_for != mover)
        evaluator->kernels->run_head(&frame->sums, evaluator->pool.line_count, mover,
                                     network_view(board->rule, mover), &frame->head);
    frame->valued_for = mover;
    return frame;
}

static float output(Evaluator *evaluator, const Board *board, Side mover, NetworkOutput which) {
    return (float)valued_frame(evaluator, board, mover)->head.outputs[which] / OUTPUT_ONE;
}

int evaluator_score(Evaluator *evaluator, const Board *board, Side mover) {
    int score = (int)(SCORE_ONE * output(evaluator, board, mover, OUTPUT_VALUE));
    return score_clamp(score, -EVALUATOR_MAX_SCORE, EVALUATOR_MAX_SCORE);
}

float evaluator_spread(Evaluator *evaluator, const Board *board, Side mover) {
    return output(evaluator, board, mover, OUTPUT_SPREAD);
}

double evaluator_draw_share(Evaluator *evaluator, const Board *board, Side mover) {
    return 1 / (1 + exp(-(double)output(evaluator, board, mover, OUTPUT_DRAW)));
}

static const int16_t NO_BIASES[RECENT_REACH];

// The table of biases by square, for the move that was played `age` moves before the last.
static const int16_t *recent_biases(const Board *board, int age) {
    Square move = board_recent_move(board, age);
    return move ? &network_weights.recent[age][RECENT_REACH - (move - SQUARE_FIRST)] : NO_BIASES;
}

void evaluator_policy(Evaluator *evaluator, const Board *board, Side mover, const int16_t *biases,
                      Square *squares, int count, int32_t *logits) {
    const EvaluatorFrame *frame = valued_frame(evaluator, board, mover);
    for (int spare = 0; spare < POLICY_BATCH - 1; spare++)
        squares[count + spare] = SQUARE_FIRST;
    evaluator->kernels->policy(&evaluator->pool, &frame->sums, &frame->head, mover, squares, count,
                               logits);
    const int16_t *last = recent_biases(board, 0), *before = recent_biases(board, 1);
    const int16_t *own = biases ? biases + SQUARE_FIRST : NO_BIASES;
    for (int i = 0; i < count; i++) {
        ptrdiff_t place = squares[i] - SQUARE_FIRST;
        logits[i] += last[place] + before[place] + own[place];
    }
}
