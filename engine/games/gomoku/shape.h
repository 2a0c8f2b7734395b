// What a stone would make on an empty square: a shape in each line, and a threat from all four.
#pragma once

#include <stdint.h>

#include "engine/games/gomoku/rule.h"

// Each shape looks at one line only, and counts only fives that the new stone is part of. An "open
// four" is a straight four or two fours. A solid three stands in an unbroken run of three or more.
typedef enum {
    SHAPE_NONE,
    SHAPE_OVERLINE,     // six or more where that does not win, or a five between its caps
    SHAPE_CLOSED_TWO,   // one stone short of a closed three
    SHAPE_OPEN_TWO,     // one stone short of an open four's three, of any kind
    SHAPE_CLOSED_THREE, // one stone short of a four
    SHAPE_SPLIT_FORK,   // one stone short of two fours but not of a straight four: XX.*..XX
    SHAPE_SOLID_FORK,
    SHAPE_SPLIT_THREE, // one stone short of a straight four
    SHAPE_SOLID_THREE,
    SHAPE_FOUR,          // a square would make a five, and one opposing stone can prevent that
    SHAPE_TWO_FOURS,     // no one stone can, but it is no straight four: X.X*X.X
    SHAPE_STRAIGHT_FOUR, // four in a row with such a square at each end
    SHAPE_FIVE,          // a winning row
    SHAPE_COUNT,
} Shape;

// For black in renju a fork counts as a closed three, and any threat from THREAT_DOUBLE_THREE up
// to THREAT_OPEN_FOUR may be forbidden or rest on a false three: see renju.h.
typedef enum {
    THREAT_NONE,
    THREAT_TWO, // an open two
    THREAT_DOUBLE_TWO,
    THREAT_CLOSED_THREE,
    THREAT_CLOSED_THREE_PLUS, // "plus": with a closed three or an open two in another line
    THREAT_THREE,
    THREAT_THREE_PLUS,
    THREAT_FORBIDDEN, // black's overline or double four in renju
    THREAT_DOUBLE_THREE,
    THREAT_FOUR,
    THREAT_FOUR_PLUS,
    THREAT_FOUR_THREE,
    THREAT_OPEN_FOUR, // an open four, or fours in two lines
    THREAT_FIVE,
    THREAT_COUNT,
} Threat;

// These tables map a line's neighbourhood to its shape. generate/ writes them at build time.
//
// One half of a line, seen outwards from a square, is a number: half_base(n), where n squares come
// before the edge, plus a base-3 digit for each of them (0 empty, 1 black, 2 white; the nearest is
// the lowest). So a new stone changes a neighbour's key by one addition. Cell.lines holds two keys:
// the shape key sees five squares each way, to tell overlines, and the pattern key sees four.
enum {
    SHAPE_REACH = 5,
    SHAPE_HALVES = 364,
    SHAPE_KEYS = SHAPE_HALVES * SHAPE_HALVES,
    SHAPE_KEY_BITS = 18,
    PATTERN_REACH = 4,
    PATTERN_HALVES = 121,
    PATTERN_KEYS = PATTERN_HALVES * PATTERN_HALVES,
    // A pattern and its mirror image share an id.
    PATTERN_IDS = PATTERN_HALVES * (PATTERN_HALVES + 1) / 2,
    SHAPE_COMBINATIONS = 1 << 16,
};

static inline uint32_t half_base(int squares) {
    static const uint8_t bases[SHAPE_REACH + 1] = {0, 1, 4, 13, 40, 121};
    return bases[squares];
}

static inline uint32_t line_shape_key(uint32_t line) {
    return line & ((1U << SHAPE_KEY_BITS) - 1);
}

static inline uint32_t line_pattern_key(uint32_t line) {
    return line >> SHAPE_KEY_BITS;
}

// By rule and shape key: black's Shape in the low four bits, white's in the high four.
extern const uint8_t shape_table[RULE_COUNT][SHAPE_KEYS];

// By whether the side has fouls, and by its four shapes as SquareInfo packs them: a Threat.
extern const uint8_t threat_table[2][SHAPE_COMBINATIONS];

// By side and pattern key: the pattern's id, for white with the colours swapped.
extern const uint16_t pattern_table[2][PATTERN_KEYS];
