// The game as a GTP controller sees it: either colour may move at any time, also after two passes.
#pragma once

#include "engine/games/go/go.h"

typedef struct {
    Side side;
    Move move;
} Play;

// `position` is always what the rest leads to.
typedef struct {
    int size;
    GoTerms terms;                // the komi may be any number
    const GoRuleSet *asked_rules; // by --rule or kgs-rules; NULL leaves the choice to a game file
    bool has_kgs_rules;           // which also give white its points for a handicap
    int handicap;                 // also where `terms` gives nothing for it
    Piece stones[GO_MAX_AREA];    // the set-up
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

// Keeps the size, the komi and the rules that were asked for. Nothing may be wrong with those.
void goban_clear(Goban *goban);

// Takes on a game file's size, terms, stones and moves, or else stays as it was.
bool goban_load(Goban *goban, const Record *record, GoTerms terms, Fault *fault);

// Gives `side` the move in `position`, until the next goban_rebuild.
void goban_turn_to(Goban *goban, Side side);

// Whether the game can take another move.
bool goban_check_room(const Goban *goban, Fault *fault);

// A move that is refused changes nothing.
bool goban_play(Goban *goban, Side side, Move move, Fault *fault);
bool goban_undo(Goban *goban);

static inline const Grid *goban_grid(const Goban *goban) {
    return &go_in(goban->position)->grid;
}

// Black's lead under the komi that was set, from one in `position`, whose komi is kept in range.
double goban_true_lead(const Goban *goban, double lead);

// Black's, without the dead stones.
double goban_final_lead(const Goban *goban);

MoveName goban_name(const Goban *goban, Cell cell);
