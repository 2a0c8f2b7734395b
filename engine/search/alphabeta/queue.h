// A position's moves, handed out in the order that is likeliest to end the search there early.
#pragma once

#include "engine/search/alphabeta.h"

enum { HISTORY_BITS = 13 };

// How often each quiet move has been the best lately. Moves are opaque, so they are told apart by
// their tags, and a few share a slot.
typedef struct {
    int16_t merits[1 << HISTORY_BITS];
} History;

typedef struct {
    const AlphaBetaGame *hooks;
    Position *position;
    const History *history;
    Move killer;
} QueueHints;

typedef struct {
    QueueHints hints;
    int count;
    int taken;
    int unranked; // the stored move goes first and often suffices, so ranking waits for it
    Move moves[ALPHABETA_MAX_MOVES];
    int priorities[ALPHABETA_MAX_MOVES];
} MoveQueue;

// A move in the 16 bits that the hash table has for it; never 0.
static inline uint16_t move_tag(Move move) {
    uint16_t tag = (uint16_t)((move + 1) * 0x9e3779b97f4a7c15U >> 48);
    return tag ? tag : 1;
}

// The caller has filled `moves`. `stored` is the tag of the move to try first, or 0.
void queue_start(MoveQueue *queue, int count, uint16_t stored, QueueHints hints);

// MOVE_NONE after the last. A move is quiet if nothing but its history speaks for it.
Move queue_next(MoveQueue *queue, bool *quiet);

// Credits the latest move, and debits those that were tried before it in vain.
void queue_reward(const MoveQueue *queue, History *history, int depth);
