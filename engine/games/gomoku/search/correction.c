#include "engine/games/gomoku/search/correction.h"

#include "engine/base/score.h"

enum { BY_MOVE, BY_TWO_MOVES, BY_OWN_STONES, BY_OTHER_STONES, KINDS };
enum { VALUE_ONE = 16, MAX_ERROR = 220, MAX_DEPTH = 8 };

// A value fades by this share of its rate, which keeps it below 1.5 * MAX_ERROR / FADE.
static const float FADE = 0.3F;

typedef struct {
    uint32_t index;
    uint16_t check;
} Key;

static Key key_of(const Board *board, Side mover, int kind) {
    const BoardState *state = board_state(board);
    uint32_t last = (uint32_t)board_recent_move(board, 0);
    uint32_t before = (uint32_t)board_recent_move(board, 1);
    const uint32_t stones[] = {state->black_hash, state->black_hash ^ (uint32_t)state->hash};
    const uint32_t traits[KINDS] = {[BY_MOVE] = last,
                                    [BY_TWO_MOVES] = last * SQUARE_LIMIT + before,
                                    [BY_OWN_STONES] = stones[mover],
                                    [BY_OTHER_STONES] = stones[side_other(mover)]};
    // Fibonacci hashing.
    uint64_t hash =
        (((uint64_t)traits[kind] * KINDS + (uint64_t)kind) * 2 + mover) * 0x9E3779B97F4A7C15U;
    return (Key){(uint32_t)(hash >> (64 - CORRECTION_INDEX_BITS)), (uint16_t)(hash >> 32)};
}

static int value_at(const Corrections *corrections, Key key) {
    Correction slot = corrections->slots[key.index];
    return slot.value * (slot.check == key.check);
}

int corrections_read(const Corrections *corrections, const Board *board, Side mover) {
    int sum = 0;
#pragma GCC unroll 4
    for (int kind = 0; kind < KINDS; kind++)
        sum += value_at(corrections, key_of(board, mover, kind));
    return sum / VALUE_ONE;
}

void corrections_learn(Corrections *corrections, const Board *board, Side mover,
                       const Tuning *tuning, int error, float depth) {
    const float rates[KINDS] = {tuning->move_correction, tuning->two_move_correction,
                                tuning->stones_correction, tuning->stones_correction};
    float weight = 0.5F + (depth < MAX_DEPTH ? depth / MAX_DEPTH : 1);
    float step = weight * (float)(score_clamp(error, -MAX_ERROR, MAX_ERROR) * VALUE_ONE);
#pragma GCC unroll 4
    for (int kind = 0; kind < KINDS; kind++) {
        Key key = key_of(board, mover, kind);
        float value = (float)value_at(corrections, key);
        value += rates[kind] * (step - FADE * value);
        corrections->slots[key.index] = (Correction){key.check, (int16_t)value};
    }
}
