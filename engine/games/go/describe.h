// What a Go position tells about itself.
#pragma once

#include "engine/games/go/board.h"

extern const GameTerm GO_COUNTERS[];

void go_describe(Go *go, unsigned topics, Writer *writer);
