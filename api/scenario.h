// The position that a request names, checked, in a form small enough to wait in a queue: where the
// game starts, and its moves. A board is built from it whenever one is needed.
#pragma once

#include "api/fields.h"
#include "api/json_writer.h"

typedef struct {
    Move move;
    Side side; // SIDE_NONE for a move of chance
} Ply;

typedef struct {
    const Game *game;
    Setup setup; // owns what it points to
    double own_fields[GAME_MAX_FIELDS];
    Ply *plies;
    int ply_count;
    int ply_capacity;
    Agreement *agreement; // NULL unless the request or its file tells of the ending
    Assumptions *assumed; // NULL when nothing was
} Scenario;

// Returns the position after the moves, for the caller to free; NULL on failure. Either way the
// scenario has to be released.
Position *scenario_read(Scenario *scenario, const Fields *fields, const ApiLimits *limits,
                        ApiError *error);

// Adds a ply that the rules allow, and plays it in `position`, which is that after all the others.
bool scenario_play(Scenario *scenario, Position *position, Move move, ApiError *error);

// The position after the first `ply_count` plies, for the caller to free. NULL when out of memory.
// Before a further ply, the game is never over.
Position *scenario_build(const Scenario *scenario, int ply_count);

// Turns the position before that ply into the one after it.
void scenario_advance(const Scenario *scenario, Position *position, int ply);

void scenario_release(Scenario *scenario);

// Starts an answer about `position` with what each such answer echoes: game, rule and size.
Json scenario_start_answer(const Scenario *scenario, const Position *position);

// Whether `scenario_write_standing`, or anything else that asks who has won, may take milliseconds.
bool scenario_is_slow(const Scenario *scenario, const Position *position);

// Writes `assumed`, and how the game stands: to_move, status, winner and the game's ending.
void scenario_write_standing(const Scenario *scenario, Position *position, Json *json);
