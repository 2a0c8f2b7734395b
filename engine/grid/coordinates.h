// The names of a rectangular board's points: a column letter from the left and a row number.
#pragma once

#include "engine/grid/point.h"

typedef struct {
    int rows, cols;
    bool from_top; // row 1 is the top one, not the bottom one
    bool skips_i;  // column j follows column h
    bool in_capitals;
} Coordinates;

typedef struct {
    char text[POINT_NAME_BYTES];
} PointName;

// For a point of the board.
PointName coordinates_name(Coordinates board, Point point);

// Refuses a point that is off the board.
bool coordinates_check(Coordinates board, Point point, Fault *fault);

// Reads a letter in either case and every digit after it, and steps past them.
bool coordinates_read(Coordinates board, const char **text, Point *point, Fault *fault);
