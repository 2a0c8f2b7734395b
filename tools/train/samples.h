// Training positions, taken from self-play games.
#pragma once

#include "engine/gomoku/network/network.h"
#include "tools/selfplay/scored_game.h"

// Offsets from a recent move are told apart up to this distance, and up to symmetry.
enum { RECENT_DISTANCE = 5, RECENT_KINDS = (RECENT_DISTANCE + 1) * (RECENT_DISTANCE + 1) + 1 };

// An empty square near a stone. Its pairs hold the mover's view, then the other side's.
typedef struct {
    uint16_t patterns[2][DIRECTIONS];
    uint16_t threats[2]; // a row of Network.threats
    uint8_t recent[2];   // by age: the kind of its offset from that move
} SampleSquare;

typedef struct {
    size_t first_square;
    int square_count;
    int candidate_count; // the first squares: those that the search chooses among
    int best;            // which of them it chose; -1 when there is nothing to learn from that
    int view;
    float win_rate;
} Sample;

typedef struct {
    Sample *samples;
    SampleSquare *squares;
    size_t count, capacity;
    size_t square_count, square_capacity;
} Samples;

// Adds the positions of the game that the search would evaluate.
void samples_add_game(Samples *samples, const ScoredGame *game);

// The kind of an offset in the board's array: the last kind for any that is far.
int samples_recent_kind(int offset);
