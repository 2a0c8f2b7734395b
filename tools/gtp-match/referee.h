// One game between two programs, each started afresh, by tengen's rules.
#pragma once

#include "engine/game.h"
#include "tools/gtp-match/options.h"

typedef enum {
    ENDING_NONE,
    ENDING_COUNTED,
    ENDING_RESIGNED,
    ENDING_MOVE_CAP,
    // Forfeits, from here on.
    ENDING_ILLEGAL_MOVE,
    ENDING_REFUSAL,
    ENDING_TIMEOUT,
    ENDING_CRASH,
    ENDINGS,
} Ending;

extern const char *const ENDING_NAMES[ENDINGS];

static inline bool ending_is_forfeit(Ending ending) {
    return ending >= ENDING_ILLEGAL_MOVE;
}

// Spent on `genmove`.
typedef struct {
    int moves;
    double wall_ms, cpu_ms, longest_ms;
} Usage;

typedef struct {
    int number; // from 1; the first engine has black in the odd games
    Ending ending;
    Side loser; // SIDE_NONE for a draw
    double margin;
    int moves;
    Usage usage[ENGINES];
    Fault trouble; // the cause of a forfeit
} PlayedGame;

static inline int played_game_engine(const PlayedGame *game, Side side) {
    return (game->number + 1 + (int)side) % ENGINES;
}

// Leaves the final position in `position`. False, with `trouble`, if the game could not begin.
bool referee_run(const Options *options, int number, Position *position, PlayedGame *game);
