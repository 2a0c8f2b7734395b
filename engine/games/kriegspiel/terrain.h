// The map: 25 columns and 20 rows, with row 1 at the top.
#pragma once

#include "engine/grid/grid.h"

enum { MAP_ROWS = 20, MAP_COLS = 25, DIRECTIONS = ADJACENT_BY_SIDE_OR_CORNER };
static const Coordinates MAP_COORDINATES = {MAP_ROWS, MAP_COLS, .from_top = true};

// Each is its mark on a board.
enum {
    TERRAIN_PLAIN = '.',
    TERRAIN_MOUNTAIN = '#',
    TERRAIN_PASS = '=',
    TERRAIN_FORT = '+',
    TERRAIN_ARSENAL = '@',
};

// By cell. Mountains lie all round the board.
extern const char TERRAIN[GRID_CELLS + 1];

enum { ARSENAL_COUNT = 4, ARSENALS_A_SIDE = 2 };
extern const Cell ARSENALS[ARSENAL_COUNT]; // North's first

typedef enum { COVER_NONE, COVER_PASS, COVER_FORT, COVER_COUNT } Cover;

static inline bool terrain_is_open(Cell cell) {
    return TERRAIN[cell] != TERRAIN_MOUNTAIN;
}

static inline Cover terrain_cover(Cell cell) {
    return (Cover)((TERRAIN[cell] == TERRAIN_PASS) * COVER_PASS +
                   (TERRAIN[cell] == TERRAIN_FORT) * COVER_FORT);
}

static inline Side arsenal_side(int arsenal) {
    return arsenal < ARSENALS_A_SIDE ? SIDE_FIRST : SIDE_SECOND;
}

// A bit for each of a side's arsenals.
static inline unsigned arsenals_of(Side side) {
    return ((1U << ARSENALS_A_SIDE) - 1) << side * ARSENALS_A_SIDE;
}

// The bit of the arsenal on a cell; 0 if there is none.
unsigned arsenal_at(Cell cell);

// In steps of all eight directions, mountains or not.
int square_distance(Cell one, Cell other);

PointName square_name(Cell cell);
bool square_read(const char **text, Cell *cell, Fault *fault);
