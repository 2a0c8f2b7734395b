// Games of Go in Smart Game Format, read and written.
#pragma once

#include "engine/games/go/board.h"

enum { GO_SGF_LEAST_HUNDREDTHS = 225 }; // of a KM with no decimal point

// These two are Game's `read_record` and `write_record`.
bool go_read_sgf(const GameFile *file, GameRecord *record, Assumptions *assumed, Fault *fault);
int go_write_sgf(const Go *go, char *text, size_t capacity, Fault *fault);
