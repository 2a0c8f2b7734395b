#include "server/commands/gtp/goban.h"

static double compensation(const Goban *goban) {
    if (goban->handicap == 0 || goban->compensation == COMPENSATE_NONE)
        return 0;
    return goban->handicap - (goban->compensation == COMPENSATE_ALL_BUT_ONE);
}

static bool set_up(Goban *goban, Fault *fault) {
    Setup setup = {.rule = goban->rule,
                   .size = goban->size,
                   .to_move = goban->first_mover,
                   .pieces = goban->stones,
                   .piece_count = goban->stone_count};
    double komi = goban->komi + compensation(goban);
    return GO.set_up(goban->position, &setup, fault) &&
           GO.apply_fields(goban->position, &komi, fault);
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

bool goban_load(Goban *goban, const GameRecord *record, Fault *fault) {
    if (!GO.set_up(goban->position, &record->setup, fault)) {
        goban_rebuild(goban, &(Fault){0});
        return false;
    }
    Goban loaded = {.rule = goban->rule,
                    .size = GO.size(goban->position),
                    .komi = go_komi(goban->position),
                    .compensation = goban->compensation,
                    .position = goban->position};
    Side side = loaded.first_mover = GO.turn(goban->position).side;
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
    goban->handicap = goban->stone_count = goban->play_count = 0;
    goban->first_mover = SIDE_FIRST;
    goban_rebuild(goban, &(Fault){0});
}

bool goban_play(Goban *goban, Side side, Move move, Fault *fault) {
    if (goban->play_count == GAME_MAX_MOVES)
        return fault_set(fault, FAULT_MOVE, NULL, "a game has at most %d moves", GAME_MAX_MOVES);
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

MoveName goban_name(const Goban *goban, Cell cell) {
    return GO.name_move(goban->position, (Move)cell);
}
