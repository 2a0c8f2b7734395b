// Othello's rules on bitboards. Square 0 is a1, at the top left, and square 7 is h1.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#ifdef __AVX2__
#include <immintrin.h>
#endif

typedef uint64_t Bits;

// As the side to move sees them.
typedef struct {
    Bits own, other;
} Discs;

// The lines run east, south, south-east and south-west: steps of 1, 8, 9 and 7 squares.
enum { OTHELLO_SIZE = 8, OTHELLO_SQUARES = 64, OTHELLO_LINES = 4 };

#define BITS_CORNERS UINT64_C(0x8100000000000081)
#define BITS_EDGES UINT64_C(0xff818181818181ff)
#define BITS_INNER_COLUMNS UINT64_C(0x7e7e7e7e7e7e7e7e)
#define BITS_COLUMN_A UINT64_C(0x0101010101010101)
#define BITS_COLUMN_H UINT64_C(0x8080808080808080)

// The squares beyond one, along each line towards h8 and towards a1.
typedef struct {
    _Alignas(64) Bits onward[OTHELLO_LINES];
    Bits backward[OTHELLO_LINES];
} Rays;

extern const Rays OTHELLO_RAYS[OTHELLO_SQUARES];

static inline Bits bits_of(int square) {
    return (Bits)1 << square;
}

static inline int bits_count(Bits bits) {
    return __builtin_popcountll(bits);
}

static inline int bits_first(Bits bits) {
    return __builtin_ctzll(bits);
}

// The squares, and all that share a side or a corner with one of them.
static inline Bits bits_spread(Bits bits) {
    bits |= (bits << 1 & ~BITS_COLUMN_A) | (bits >> 1 & ~BITS_COLUMN_H);
    return bits | bits << 8 | bits >> 8;
}

static inline Bits discs_empty(Discs discs) {
    return ~(discs.own | discs.other);
}

static inline Discs discs_passed(Discs discs) {
    return (Discs){discs.other, discs.own};
}

static inline Discs discs_played(Discs discs, int square, Bits flips) {
    return (Discs){discs.other ^ flips, discs.own ^ flips ^ bits_of(square)};
}

// Of a finished game: the winner gets the empty squares.
static inline int discs_margin(Discs discs) {
    int own = bits_count(discs.own), other = bits_count(discs.other);
    return own > other ? OTHELLO_SQUARES - 2 * other : own < other ? 2 * own - OTHELLO_SQUARES : 0;
}

#ifdef __AVX2__

// One line in each lane.
static inline __m256i lanes_steps(void) {
    return _mm256_set_epi64x(7, 9, 8, 1);
}

static inline __m256i lanes_of(Bits bits) {
    return _mm256_set1_epi64x((long long)bits);
}

static inline Bits lanes_union(__m256i lanes) {
    __m128i pair = _mm256_castsi256_si128(lanes) | _mm256_extracti128_si256(lanes, 1);
    return (Bits)_mm_cvtsi128_si64(pair | _mm_unpackhi_epi64(pair, pair));
}

static inline Bits discs_moves(Discs discs) {
    const long long inner = BITS_INNER_COLUMNS;
    const __m256i step = lanes_steps(), leap = step + step, own = lanes_of(discs.own);
    __m256i other = lanes_of(discs.other) & _mm256_set_epi64x(inner, inner, -1, inner);
    __m256i pairs_on = other & _mm256_sllv_epi64(other, step);
    __m256i pairs_back = _mm256_srlv_epi64(pairs_on, step);
    __m256i on = other & _mm256_sllv_epi64(own, step), back = other & _mm256_srlv_epi64(own, step);
    on |= other & _mm256_sllv_epi64(on, step);
    back |= other & _mm256_srlv_epi64(back, step);
    for (int i = 0; i < 2; i++) {
        on |= pairs_on & _mm256_sllv_epi64(on, leap);
        back |= pairs_back & _mm256_srlv_epi64(back, leap);
    }
    return lanes_union(_mm256_sllv_epi64(on, step) | _mm256_srlv_epi64(back, step)) &
           discs_empty(discs);
}

static inline Bits discs_flips(Discs discs, int square) {
    const __m256i step = lanes_steps(), own = lanes_of(discs.own), other = lanes_of(discs.other);
    __m256i ray = _mm256_load_si256((const __m256i *)OTHELLO_RAYS[square].onward);
    __m256i stops = ray & ~other, before = _mm256_add_epi64(stops, lanes_of(~(Bits)0));
    __m256i open = _mm256_cmpeq_epi64(stops & own & ~before, _mm256_setzero_si256());
    __m256i flips = ray & other & before & ~open;

    ray = _mm256_load_si256((const __m256i *)OTHELLO_RAYS[square].backward);
    stops = ray & ~other;
    __m256i closed = _mm256_cmpgt_epi64(ray & own, stops & ~own);
    stops |= _mm256_srlv_epi64(stops, step);
    stops |= _mm256_srlv_epi64(stops, step + step);
    stops |= _mm256_srlv_epi64(stops, _mm256_slli_epi64(step, 2));
    return lanes_union(flips | (ray & closed & ~stops));
}

#else

// The squares just past each run of `other` that begins next to `own`, both ways along one line.
static inline Bits bits_past_runs(Bits own, Bits other, int step) {
    Bits pairs_on = other & other << step, pairs_back = pairs_on >> step;
    Bits on = other & own << step, back = other & own >> step;
    on |= other & on << step;
    back |= other & back >> step;
    for (int i = 0; i < 2; i++) {
        on |= pairs_on & on << 2 * step;
        back |= pairs_back & back >> 2 * step;
    }
    return on << step | back >> step;
}

// Where the side to move may place a disc.
static inline Bits discs_moves(Discs discs) {
    Bits inner = discs.other & BITS_INNER_COLUMNS;
    return (bits_past_runs(discs.own, inner, 1) | bits_past_runs(discs.own, discs.other, 8) |
            bits_past_runs(discs.own, inner, 9) | bits_past_runs(discs.own, inner, 7)) &
           discs_empty(discs);
}

// What a disc on an empty square would flip. A run ends at the nearest square of its ray that is
// not the other side's: the lowest bit going onward, the highest going backward.
static inline Bits discs_flips(Discs discs, int square) {
    Bits flips = 0;
    for (int line = 0; line < OTHELLO_LINES; line++) {
        Bits ray = OTHELLO_RAYS[square].onward[line], stops = ray & ~discs.other;
        Bits end = stops & -stops & discs.own;
        flips |= ray & (end - (end != 0));
        ray = OTHELLO_RAYS[square].backward[line];
        stops = ray & ~discs.other;
        end = bits_of(63 - __builtin_clzll(stops | 1)) & ray & discs.own;
        flips |= ray & -(end << 1);
    }
    return flips;
}

#endif

// The squares from which a walk in steps of `step` meets `bits`, both ways. `first` and `last` are
// the columns that a step onward and a step backward cannot land in.
static inline Bits bits_along(Bits bits, int step, Bits first, Bits last) {
    Bits on = bits, back = bits, on_land = ~first, back_land = ~last;
    for (int leap = step; leap <= 4 * step; leap *= 2) {
        on |= on_land & on << leap;
        back |= back_land & back >> leap;
        on_land &= on_land << leap;
        back_land &= back_land >> leap;
    }
    return on | back;
}

// Discs of `side` that can never flip: each of their four lines is full, or has the rim or another
// such disc next to them.
static inline Bits bits_stable(Bits side, Bits empty) {
    Bits across = ~bits_along(empty, 1, BITS_COLUMN_A, BITS_COLUMN_H) | ~BITS_INNER_COLUMNS;
    Bits down = ~bits_along(empty, 8, 0, 0) | UINT64_C(0xff000000000000ff);
    Bits falling = ~bits_along(empty, 9, BITS_COLUMN_A, BITS_COLUMN_H) | BITS_EDGES;
    Bits rising = ~bits_along(empty, 7, BITS_COLUMN_H, BITS_COLUMN_A) | BITS_EDGES;
    Bits stable = 0, known;
    do {
        known = stable;
        stable = side & (across | known << 1 | known >> 1) & (down | known << 8 | known >> 8) &
                 (falling | known << 9 | known >> 9) & (rising | known << 7 | known >> 7);
    } while (stable != known);
    return stable;
}
