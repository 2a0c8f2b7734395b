// What a game of Ordo tells about itself: its board, its groups and its counters.
#pragma once

#include "engine/game.h"

extern const GameTerm ORDO_COUNTERS[];

void ordo_describe(Position *position, unsigned topics, Writer *writer);
