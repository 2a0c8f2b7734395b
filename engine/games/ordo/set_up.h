// Where a game of Ordo starts, and its `state`.
#pragma once

#include "engine/games/ordo/position.h"

bool ordo_set_up(Position *position, const Setup *setup, Fault *fault);

// NULL if there is nothing to say. The text is in `ordo`, and good until the next call.
const char *ordo_write_state(Ordo *ordo);
