// The manager's lines on standard input, which a search can look ahead in.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { INPUT_LINE_BYTES = 8192 };

// Starts as all zeros.
typedef struct {
    char held[INPUT_LINE_BYTES];
    size_t held_length;
    bool closed, ending;
    char line[INPUT_LINE_BYTES];
} Input;

// The next line that is not blank, trimmed, and good until the next call; NULL at the end. Of an
// overlong line, only the start.
char *input_next_line(Input *input);

// Without waiting: whether the next line is YXSTOP, or an END has just arrived. An END that was
// there from the start waits for its turn, so that a piped script gets whole searches.
bool input_asks_to_stop(Input *input);
