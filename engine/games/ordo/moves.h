// Ordo's legal moves, listed quickly. referee.h states the same rules plainly.
#pragma once

#include "engine/games/ordo/board.h"

enum { ORDO_MAX_MOVES = 2048 };

// White's steps, which black takes in reverse: forward (straight first), sideways, then backward.
enum { ORDO_FORWARD_STEPS = 3, ORDO_USUAL_STEPS = 5, ORDO_ALL_STEPS = 8 };
static const int ORDO_STEPS[ORDO_ALL_STEPS] = {
    STEP_RANK,  STEP_RANK + STEP_FILE,  STEP_RANK - STEP_FILE, STEP_FILE, -STEP_FILE,
    -STEP_RANK, -STEP_RANK - STEP_FILE, STEP_FILE - STEP_RANK};

// These are for the side to move, and do not ask whether the game is over.
int ordo_moves(const OrdoBoard *board, Move *moves);
bool ordo_can_move(const OrdoBoard *board);
int ordo_sharp_moves(const OrdoBoard *board, Move *moves); // captures, and moves to the far rank

// Whether a move is a sideways one of Ordo X that no forward move could follow.
bool ordo_is_dead_end(const OrdoBoard *board, OrdoMove move);
