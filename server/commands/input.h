// A controller's lines on standard input, which a search can look ahead in.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { INPUT_LINE_BYTES = 8 << 10, INPUT_HELD_BYTES = 256 << 10 };

// Starts as all zeros.
typedef struct {
    char held[INPUT_HELD_BYTES]; // what has arrived after `line`
    size_t held_length;
    bool closed;
    char line[INPUT_LINE_BYTES];
    size_t line_length;
    bool line_is_cut; // it was too long, and this is only its start
} Input;

// Makes `line` the next line as it came; false at the end.
bool input_read_line(Input *input);

// The next line that is not blank, trimmed, and good until the next call; NULL at the end.
char *input_next_line(Input *input);

// Adds to `held` whatever has arrived, without waiting, and returns that part of it.
const char *input_look_ahead(Input *input);

// Whether `held` has a whole line, or all that it can get of one.
bool input_has_line(const Input *input);
void input_await_line(Input *input);

// Whether the first thing in `text` is `word`, in either case.
bool input_begins_with(const char *text, const char *word);
