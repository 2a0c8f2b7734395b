// Points of a square board, named by a column letter from the left and a row number from the
// bottom.
#pragma once

#include "engine/game.h"

enum { POINT_NAME_BYTES = 4 };

// Writes "h8", for a point of a board no larger than 26.
static inline void point_name(Point point, int size, char name[POINT_NAME_BYTES]) {
    int number = size - point.row;
    *name++ = (char)('a' + point.col);
    if (number >= 10)
        *name++ = (char)('0' + number / 10);
    *name++ = (char)('0' + number % 10);
    *name = '\0';
}

static inline bool point_is_on_board(Point point, int size) {
    return point.row >= 0 && point.row < size && point.col >= 0 && point.col < size;
}

// The same, with the reason.
bool point_check(Point point, int size, Fault *fault);

// Reads a letter in either case and every digit after it, and steps past them.
bool point_read(int size, const char **text, Point *point, Fault *fault);
