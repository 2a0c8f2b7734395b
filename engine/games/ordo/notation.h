// The names of Ordo's squares and moves: "d4-d6", "e4xe5", "e4xe5/d6" and "d4:e4-d7".
#pragma once

#include "engine/games/ordo/board.h"
#include "engine/grid/coordinates.h"

static const Coordinates ORDO_COORDINATES = {.rows = ORDO_RANKS, .cols = ORDO_FILES};

PointName ordo_spot_name(Spot spot);
MoveName ordo_move_name(OrdoMove move);

// Reads either case, and steps past the move. Every way to write a move gives the same value: a
// line from either end, a capture with a hyphen, and any square of the part that stays.
bool ordo_read_move(const OrdoBoard *board, const char **text, OrdoMove *move, Fault *fault);
