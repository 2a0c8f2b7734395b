// The two armies. Each unit has a number that tells its side and its arm, and a set of units is a
// word with a bit for each.
#pragma once

#include "engine/games/kriegspiel/terrain.h"

typedef enum {
    ARM_INFANTRY,
    ARM_CAVALRY,
    ARM_FOOT_ARTILLERY,
    ARM_HORSE_ARTILLERY,
    ARM_RELAY,
    ARM_SWIFT_RELAY,
    ARM_COUNT,
} Arm;

typedef int Unit;
typedef uint64_t Units;

enum { ARMY_UNITS = 17, UNIT_COUNT = 2 * ARMY_UNITS, UNIT_NONE = -1 };
enum { MAX_SPEED = 2, MAX_RANGE = 3, CHARGE_ATTACK = 7 };

typedef struct {
    const char *name;
    char letters[2]; // by side
    int number, speed, range, attack;
    int defence[COVER_COUNT];
} ArmTraits;

// clang-format off
static const ArmTraits ARMS[ARM_COUNT] = {
    [ARM_INFANTRY]        = {"infantry",        {'I', 'i'}, 9, 1, 2, 4, {6,  8, 10}},
    [ARM_CAVALRY]         = {"cavalry",         {'C', 'c'}, 4, 2, 2, 4, {5,  5,  5}},
    [ARM_FOOT_ARTILLERY]  = {"foot artillery",  {'G', 'g'}, 1, 1, 3, 5, {8, 10, 12}},
    [ARM_HORSE_ARTILLERY] = {"horse artillery", {'H', 'h'}, 1, 2, 3, 5, {8, 10, 12}},
    [ARM_RELAY]           = {"relay",           {'R', 'r'}, 1, 1, 2, 0, {1,  1,  1}},
    [ARM_SWIFT_RELAY]     = {"swift relay",     {'S', 's'}, 1, 2, 2, 0, {1,  1,  1}},
};

// Each army is numbered in the order of the arms.
static const uint8_t UNIT_ARMS[UNIT_COUNT] = {
    0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 3, 4, 5,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 3, 4, 5,
};
// clang-format on

#define IN_BOTH_ARMIES(bits) ((Units)(bits) | (Units)(bits) << ARMY_UNITS)
static const Units INFANTRY = IN_BOTH_ARMIES(0x001ff), CAVALRY = IN_BOTH_ARMIES(0x01e00),
                   ARTILLERY = IN_BOTH_ARMIES(0x06000), RELAYS = IN_BOTH_ARMIES(0x18000),
                   COMBAT_UNITS = IN_BOTH_ARMIES(0x07fff), SWIFT_UNITS = IN_BOTH_ARMIES(0x15e00);

static inline Units army_of(Side side) {
    return (((Units)1 << ARMY_UNITS) - 1) << side * ARMY_UNITS;
}

static inline Side unit_side(Unit unit) {
    return unit < ARMY_UNITS ? SIDE_FIRST : SIDE_SECOND;
}

static inline const ArmTraits *unit_traits(Unit unit) {
    return &ARMS[UNIT_ARMS[unit]];
}

static inline char unit_letter(Unit unit) {
    return unit_traits(unit)->letters[unit_side(unit)];
}

static inline Units unit_bit(Unit unit) {
    return (Units)1 << unit;
}

static inline bool units_have(Units units, Unit unit) {
    return units >> unit & 1;
}

static inline int units_count(Units units) {
    return __builtin_popcountll(units);
}

// These two need a set that is not empty.
static inline Unit units_first(Units units) {
    return __builtin_ctzll(units);
}

static inline Unit units_pop(Units *units) {
    Unit unit = units_first(*units);
    *units &= *units - 1;
    return unit;
}
