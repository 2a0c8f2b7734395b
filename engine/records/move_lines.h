// Follows a gomoku reader from line to line, so that two games never become one.
#pragma once

#include "engine/records/layout.h"
#include "engine/records/reader.h"

// Starts as all zeros.
typedef struct {
    MoveLine above, line; // the last two that have moves
    const char *last_move_end;
    bool is_noted;
} MoveLines;

// Counts the move that is `written` somewhere in `list`.
bool move_lines_add(MoveLines *lines, Reader *reader, Span list, Span written);

bool move_lines_end(MoveLines *lines, Reader *reader);
