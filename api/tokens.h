// What lists of moves and lists of squares share: separators, points, and quoting an entry.
#pragma once

#include <cjson/cJSON.h>

#include "engine/game.h"

const char *tokens_skip_separators(const char *text);

// Reads {"row": 7, "col": 7}, which may lie off the board.
bool tokens_read_point(const cJSON *object, Point *point, Fault *fault);

// The text that a reader stepped over, or else the word at which it stopped.
MoveName tokens_quote_text(const char *start, const char *stop);

MoveName tokens_quote_point(Point point);
