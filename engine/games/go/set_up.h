// A Go position from a set-up, and the `state` that goes with its board.
#pragma once

#include "engine/games/go/board.h"

bool go_set_up(Go *go, const Setup *setup, Fault *fault);

// NULL when the board and the side to move say it all.
const char *go_write_state(Go *go);

// A multiple of a half, and no more than the largest board either way.
bool go_is_komi(double komi);

// Reads a number such as -6.5, whatever the locale, and steps past it.
bool go_take_decimal(const char **at, double *value);
