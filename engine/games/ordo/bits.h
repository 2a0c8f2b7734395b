// Ordo's squares, and sets of them in one word. Squares count up each file in turn, which is their
// alphabetical order, and a step off the board lands on a spare bit.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "engine/search/move.h"

enum { ORDO_FILES = 10, ORDO_RANKS = 8, ORDO_PIECES = 20, ORDO_LAST_RANK = ORDO_RANKS - 1 };
enum { STEP_RANK = 1, STEP_FILE = ORDO_RANKS + 1, SPOT_NONE = 0, SPOT_A1 = 2 * STEP_FILE };
enum { SPOT_LIMIT = 128 };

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

// By halves, since not every processor has an instruction for it.
static inline int bits_count(Bits bits) {
    uint64_t nibbles = 0;
    for (int shift = 0; shift <= 64; shift += 64) {
        uint64_t word = (uint64_t)(bits >> shift);
        word -= word >> 1 & 0x5555555555555555;
        nibbles += (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
    }
    uint64_t bytes = (nibbles & 0x0f0f0f0f0f0f0f0f) + (nibbles >> 4 & 0x0f0f0f0f0f0f0f0f);
    return (int)(bytes * 0x0101010101010101 >> 56);
}

static inline Bits bits_shift(Bits bits, int step) {
    return step > 0 ? bits << (step & 63) : bits >> (-step & 63);
}

// The squares and all that touch them, spare bits included.
static inline Bits bits_halo(Bits bits) {
    bits |= bits << STEP_RANK | bits >> STEP_RANK;
    return bits | bits << STEP_FILE | bits >> STEP_FILE;
}

// The group that holds `seed`, or as much of it as it takes to reach all of `enough`. This is the
// search's shortcut for groups.h.
static inline Bits bits_spread(Bits seed, Bits pieces, Bits enough) {
    for (Bits smaller = 0; seed != smaller && enough & ~seed; seed = bits_halo(seed) & pieces)
        smaller = seed;
    return seed;
}

static inline Bits bits_first_group(Bits pieces) {
    return bits_spread(pieces & -pieces, pieces, pieces);
}

// A part of what is left of one group without `gone`. Once the neighbours of `gone` are
// seen to meet, there is no need to look further.
static inline Bits bits_some_part(Bits rest, Bits gone) {
    Bits rim = bits_halo(gone) & rest, part = bits_spread(rim & -rim, rest, rim);
    return rim & ~part ? part : rest;
}

// Whether one group falls apart without a piece.
static inline bool bits_is_cut(Bits group, Bits piece) {
    return bits_some_part(group ^ piece, piece) != (group ^ piece);
}

static inline bool bits_are_split(Bits pieces) {
    return bits_first_group(pieces) != pieces;
}
