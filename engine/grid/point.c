#include "engine/grid/point.h"

enum { NUMBER_CEILING = 1000 }; // off every board, and far from overflowing

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

bool point_check(Point point, int size, Fault *fault) {
    if (point_is_on_board(point, size))
        return true;
    return fault_set(fault, FAULT_MOVE, NULL, "the square is off the %dx%d board (a1 to %c%d)",
                     size, size, 'a' + size - 1, size);
}

bool point_read(int size, const char **text, Point *point, Fault *fault) {
    const char *at = *text;
    int col = (*at | ('a' ^ 'A')) - 'a';
    if (col < 0 || col > 'z' - 'a' || !is_digit(at[1]))
        return fault_set(fault, FAULT_UNREADABLE, NULL,
                         "a square is a column letter and a row number, such as c3");
    int number = 0;
    for (at++; is_digit(*at); at++)
        if (number < NUMBER_CEILING)
            number = number * 10 + (*at - '0');
    *text = at;
    *point = (Point){.row = size - number, .col = col};
    return point_check(*point, size, fault);
}
