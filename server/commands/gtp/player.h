// The player behind the protocol: its game, its clock, and how it chooses a move.
#pragma once

#include "server/commands/gtp/goban.h"
#include "server/commands/gtp/timer.h"
#include "server/commands/input.h"

enum { PLAYER_DEFAULT_MS = 1000 };

// From the command line. A budget of 0 is no limit.
typedef struct {
    const char *name;
    int nodes, time_ms, level;
    uint32_t seed;
    int resign_percent; // resigns with a lower chance than this
} PlayerSettings;

typedef struct {
    PlayerSettings settings;
    Goban goban;
    Timer timer;
    Workspace *workspace;
    Input input;
    double asked_ms; // when the command in hand arrived
    bool quitting;
} Player;

// The search for a move of that side, on its clock.
AnalysisRequest player_request(Player *player, Side side);

// The move to make after that search; MOVE_NONE resigns.
Move player_decide(const Player *player, Side side, const Analysis *analysis);

// Chooses without playing; MOVE_NONE resigns. With `clean_up` it does not pass while the opponent
// has dead stones.
Move player_choose(Player *player, Side side, bool clean_up);

MoveName player_name_choice(const Player *player, Move move);

// Plays the choice, unless it is to resign, and charges the time that it took.
bool player_play(Player *player, Side side, Move move, Fault *fault);
