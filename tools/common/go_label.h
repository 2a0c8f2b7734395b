// What a teacher says of a position of Go. tools/label.py has the format.
#pragma once

#include "engine/games/go/board.h"

typedef struct {
    double komi, win_rate, lead;
    uint8_t policy[GO_MAX_AREA + 1], ownership[GO_MAX_AREA];
} GoLabel;

// False unless `text`, which may be NULL, has a whole label for a board of that area.
bool go_label_read(const char *text, int area, GoLabel *label);
