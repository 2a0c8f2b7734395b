// The game as a GTP controller sees it: either colour may move at any time, also after two passes.
#pragma once

#include "engine/games/go/board.h"
#include "engine/games/go/go.h"

// What white is given for handicap stones, which area scoring would count for black.
typedef enum { COMPENSATE_NONE, COMPENSATE_ALL_BUT_ONE, COMPENSATE_ALL } Compensation;

typedef struct {
    Side side;
    Move move;
} Play;

// `position` is always what the rest leads to.
typedef struct {
    int rule, size;
    double komi;
    Compensation compensation;
    int handicap;
    Piece stones[GO_MAX_AREA]; // the set-up
    int stone_count;
    Side first_mover;
    Play plays[GAME_MAX_MOVES];
    int play_count;
    Position *position;
} Goban;

// Makes `position` anew, after a change to it or to the rest.
bool goban_rebuild(Goban *goban, Fault *fault);

// Takes on `changed` if that is a possible game, and otherwise stays as it was.
bool goban_replace(Goban *goban, Goban *changed, Fault *fault);

// Keeps the size and the komi. Nothing may be wrong with those.
void goban_clear(Goban *goban);

// Takes on a game file's size, komi, stones and moves, or else stays as it was.
bool goban_load(Goban *goban, const GameRecord *record, Fault *fault);

// Gives `side` the move in `position`, until the next goban_rebuild.
void goban_turn_to(Goban *goban, Side side);

// A move that is refused changes nothing.
bool goban_play(Goban *goban, Side side, Move move, Fault *fault);
bool goban_undo(Goban *goban);

static inline const Grid *goban_grid(const Goban *goban) {
    return &go_in(goban->position)->grid;
}

MoveName goban_name(const Goban *goban, Cell cell);
