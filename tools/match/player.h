// One engine, as the manager's side of the Gomocup protocol sees it.
#pragma once

#include "engine/records/record.h"
#include "tools/match/options.h"
#include "tools/match/process.h"

typedef struct {
    int moves;
    double wall_ms, cpu_ms;
} TimeUsed;

typedef struct {
    TimeUsed all, long_moves;
    double longest_ms;
    double nodes, nodes_ms; // over the long moves for which the engine stated its speed
} Usage;

// The caller fills in the first two fields and zeroes the rest.
typedef struct {
    const Options *options;
    const EngineOptions *engine;
    Process process;
    bool cannot_restart;
    bool knows_board;
    double clock_ms;
    Usage usage;
    char trouble[200]; // why the latest call failed
} Player;

typedef enum { REPLY_GIVEN, REPLY_LATE, REPLY_CRASHED, REPLY_REFUSED } Reply;

// Readies the engine for a game, in the same process as the last one if that can be done.
bool player_new_game(Player *player, int game_number);

// Asks for the next move of a game in which the engine has been asked for each of its turns so far.
// The point may be off the board. Anything but REPLY_GIVEN has ended the process.
Reply player_move(Player *player, const Record *game, int *row, int *col);

void player_quit(Player *player);

void usage_add(Usage *total, const Usage *more);
