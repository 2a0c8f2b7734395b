// Ordo's squares, and sets of them in one word. Squares count up each file in turn, which is their
// alphabetical order, and a step off the board lands on a spare bit.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "engine/search/move.h"

enum { ORDO_FILES = 10, ORDO_RANKS = 8, ORDO_PIECES = 20, ORDO_LAST_RANK = ORDO_RANKS - 1 };
enum { STEP_RANK = 1, STEP_FILE = ORDO_RANKS + 1, SPOT_NONE = 0, SPOT_A1 = 2 * STEP_FILE };

typedef int Spot;
typedef unsigned __int128 Bits;

// The sum of a geometric series: one bit in every file.
#define BITS_RANK_1                                                                                \
    (((((Bits)1 << STEP_FILE * ORDO_FILES) - 1) / ((1 << STEP_FILE) - 1)) << SPOT_A1)
#define BITS_BOARD (BITS_RANK_1 * ((1 << ORDO_RANKS) - 1))

// Files and ranks count from 0 at a1.
static inline Spot spot_at(int file, int rank) {
    return SPOT_A1 + file * STEP_FILE + rank;
}

static inline int spot_file(Spot spot) {
    return (spot - SPOT_A1) / STEP_FILE;
}

static inline int spot_rank(Spot spot) {
    return spot % STEP_FILE;
}

// Turns a rank into the number of ranks from a side's home, and back.
static inline int rank_for(Side side, int rank) {
    return side == SIDE_FIRST ? rank : ORDO_LAST_RANK - rank;
}

static inline Bits bits_of(Spot spot) {
    return (Bits)1 << spot;
}

// The rank that lies `advance` ranks from a side's home.
static inline Bits bits_rank(Side side, int advance) {
    return BITS_RANK_1 << rank_for(side, advance);
}

// Of a set that is not empty.
static inline Spot bits_first(Bits bits) {
    uint64_t low = (uint64_t)bits;
    return low ? __builtin_ctzll(low) : 64 + __builtin_ctzll((uint64_t)(bits >> 64));
}

static inline int bits_count(Bits bits) {
    return __builtin_popcountll((uint64_t)bits) + __builtin_popcountll((uint64_t)(bits >> 64));
}

static inline Bits bits_shift(Bits bits, int step) {
    return step > 0 ? bits << (step & 63) : bits >> (-step & 63);
}

// The squares and all that touch them, spare bits included.
static inline Bits bits_halo(Bits bits) {
    bits |= bits << STEP_RANK | bits >> STEP_RANK;
    return bits | bits << STEP_FILE | bits >> STEP_FILE;
}

// The group of the first of `pieces`. This is the search's shortcut for groups.h.
static inline Bits bits_first_group(Bits pieces) {
    Bits group = pieces & -pieces, smaller = 0;
    while (group != smaller && group != pieces) {
        smaller = group;
        group = bits_halo(group) & pieces;
    }
    return group;
}

static inline bool bits_are_split(Bits pieces) {
    return bits_first_group(pieces) != pieces;
}
