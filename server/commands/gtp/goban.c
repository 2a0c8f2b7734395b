#include "server/commands/gtp/goban.h"

#include <math.h>

#include "engine/games/go/go.h"
#include "engine/registry.h"

// No game makes up for a komi beyond this, and the search's scores stay in range.
static const double DECISIVE_KOMI = GO_MAX_AREA + GAME_MAX_MOVES;

static bool set_up(Goban *goban, Fault *fault) {
    Setup setup = {.size = goban->size,
                   .to_move = goban->first_mover,
                   .pieces = goban->stones,
                   .piece_count = goban->stone_count};
    if (!GO.set_up(goban->position, &setup, fault))
        return false;
    GoTerms *terms = &go_of(goban->position)->terms;
    *terms = goban->terms;
    terms->komi = fmax(-DECISIVE_KOMI, fmin(terms->komi, DECISIVE_KOMI));
    if (goban->has_kgs_rules)
        terms->handicap = goban->handicap;
    return true;
}

void goban_turn_to(Goban *goban, Side side) {
    if (GO.turn(goban->position).side != side)
        go_resume(goban->position, side);
}

static bool apply(Goban *goban, Play play, Fault *fault) {
    goban_turn_to(goban, play.side);
    if (!GO.check_move(goban->position, play.move, fault))
        return false;
    GO.play(goban->position, play.move);
    return true;
}

bool goban_rebuild(Goban *goban, Fault *fault) {
    if (!set_up(goban, fault))
        return false;
    for (int i = 0; i < goban->play_count; i++) {
        Fault cause;
        if (!apply(goban, goban->plays[i], &cause))
            return fault_set(fault, cause.kind, NULL, "move %d: %s", i + 1, cause.message);
    }
    return true;
}

bool goban_replace(Goban *goban, Goban *changed, Fault *fault) {
    if (goban_rebuild(changed, fault)) {
        *goban = *changed;
        return true;
    }
    goban_rebuild(goban, &(Fault){0});
    return false;
}

bool goban_load(Goban *goban, const Record *record, GoTerms terms, Fault *fault) {
    Goban loaded = {.size = record->setup.size,
                    .terms = terms,
                    .asked_rules = goban->asked_rules,
                    .has_kgs_rules = goban->has_kgs_rules,
                    .position = goban->position};
    if (goban->has_kgs_rules)
        loaded.terms.rules = goban->asked_rules;
    Side side = loaded.first_mover =
        record->setup.to_move == SIDE_SECOND ? SIDE_SECOND : SIDE_FIRST;
    bool is_handicap = side == SIDE_SECOND;
    for (; loaded.stone_count < record->setup.piece_count; loaded.stone_count++) {
        loaded.stones[loaded.stone_count] = record->pieces[loaded.stone_count];
        is_handicap &= record->pieces[loaded.stone_count].side == SIDE_FIRST;
    }
    loaded.handicap = is_handicap ? loaded.stone_count : 0;
    for (; loaded.play_count < record->move_count; loaded.play_count++, side = side_other(side))
        loaded.plays[loaded.play_count] = (Play){side, record->moves[loaded.play_count]};
    return goban_replace(goban, &loaded, fault);
}

void goban_clear(Goban *goban) {
    goban->terms.rules = goban->asked_rules ? goban->asked_rules : &GO_RULE_SETS[GO_RULE_AREA];
    goban->terms.handicap = goban->handicap = goban->stone_count = goban->play_count = 0;
    goban->first_mover = SIDE_FIRST;
    goban_rebuild(goban, &(Fault){0});
}

bool goban_check_room(const Goban *goban, Fault *fault) {
    return goban->play_count < GAME_MAX_MOVES ||
           fault_set(fault, FAULT_MOVE, NULL, "a game has at most %d moves", GAME_MAX_MOVES);
}

bool goban_play(Goban *goban, Side side, Move move, Fault *fault) {
    if (!goban_check_room(goban, fault))
        return false;
    Play play = {side, move};
    if (!apply(goban, play, fault)) {
        goban_rebuild(goban, &(Fault){0});
        return false;
    }
    goban->plays[goban->play_count++] = play;
    return true;
}

// By replay, because the game cannot take back a change of turn.
bool goban_undo(Goban *goban) {
    if (goban->play_count == 0)
        return false;
    goban->play_count--;
    return goban_rebuild(goban, &(Fault){0});
}

double goban_true_lead(const Goban *goban, double lead) {
    return lead + go_in(goban->position)->terms.komi - goban->terms.komi;
}

double goban_final_lead(const Goban *goban) {
    return goban_true_lead(goban, go_count_final(go_in(goban->position)).lead);
}

MoveName goban_name(const Goban *goban, Cell cell) {
    return GO.name_move(goban->position, (Move)cell);
}
