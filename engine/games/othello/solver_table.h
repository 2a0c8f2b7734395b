// What the solver has learnt. An entry holds its whole position, so no two are ever confused.
#pragma once

#include "engine/games/othello/kernels.h"

enum { SOLVED_BUCKET_SLOTS = 3 };

typedef struct {
    int8_t lowest, highest; // the margin is within these
    int8_t move;            // the one that gave `lowest`, or OTHELLO_PASS
    int8_t empties;
} Solved;

typedef struct {
    _Alignas(64) Discs positions[SOLVED_BUCKET_SLOTS];
    Solved results[SOLVED_BUCKET_SLOTS];
} SolvedBucket;

typedef struct {
    SolvedBucket *buckets;
    uint64_t bucket_count;
} SolvedTable;

static inline SolvedBucket *solved_bucket(const SolvedTable *table, Discs discs) {
    uint64_t key = discs.own * 0x9e3779b97f4a7c15U + __builtin_bswap64(discs.other);
    key = (key ^ key >> 32) * 0xbf58476d1ce4e5b9U;
    return &table->buckets[(key >> 32) * table->bucket_count >> 32];
}

// NULL if the position is not there.
static inline Solved *solved_find(SolvedBucket *bucket, Discs discs) {
    for (int slot = 0; slot < SOLVED_BUCKET_SLOTS; slot++)
        if (bucket->positions[slot].own == discs.own &&
            bucket->positions[slot].other == discs.other)
            return &bucket->results[slot];
    return NULL;
}

// The position's entry; a new one takes the place of that which is quickest to work out again.
static inline Solved *solved_claim(SolvedBucket *bucket, Discs discs, int empties) {
    Solved *found = solved_find(bucket, discs);
    if (found)
        return found;
    int victim = 0;
    for (int slot = 1; slot < SOLVED_BUCKET_SLOTS; slot++)
        victim = bucket->results[slot].empties < bucket->results[victim].empties ? slot : victim;
    bucket->positions[victim] = discs;
    bucket->results[victim] =
        (Solved){-OTHELLO_SQUARES, OTHELLO_SQUARES, OTHELLO_PASS, (int8_t)empties};
    return &bucket->results[victim];
}
