// The commands that play a game, show it and count it.
#include "engine/games/go/go.h"
#include "engine/games/go/scoring.h"
#include "engine/registry.h"
#include "server/commands/gtp/command.h"

static bool on_play(Command *command) {
    Side side;
    Move move;
    return command_side(command, &side) && command_move(command, "illegal move", &move) &&
           (goban_play(&command->player->goban, side, move, &command->fault) ||
            command_fail(command, "illegal move"));
}

static bool on_undo(Command *command) {
    if (goban_undo(&command->player->goban))
        return true;
    fault_set(&command->fault, FAULT_MOVE, NULL, "no move has been played");
    return command_fail(command, "cannot undo");
}

typedef enum { GENERATE_ONLY, GENERATE_AND_PLAY, GENERATE_CLEAN_UP } Generate;

static bool generate(Command *command, Generate purpose) {
    Player *player = command->player;
    Side side;
    if (!command_side(command, &side))
        return false;
    Move move = player_choose(player, side, purpose == GENERATE_CLEAN_UP);
    fputs(player_name_choice(player, move).text, command->reply);
    return purpose == GENERATE_ONLY || player_play(player, side, move, &command->fault);
}

static bool on_genmove(Command *command) {
    return generate(command, GENERATE_AND_PLAY);
}

static bool on_reg_genmove(Command *command) {
    return generate(command, GENERATE_ONLY);
}

static bool on_genmove_cleanup(Command *command) {
    return generate(command, GENERATE_CLEAN_UP);
}

static void print_columns(const Goban *goban, FILE *reply) {
    fputs("\n  ", reply);
    for (int col = 0; col < goban->size; col++)
        fprintf(reply, " %c", goban_name(goban, cell_at(0, col)).text[0]);
}

static bool on_showboard(Command *command) {
    const Goban *goban = &command->player->goban;
    print_columns(goban, command->reply);
    for (int row = 0; row < goban->size; row++) {
        fprintf(command->reply, "\n%2d", goban->size - row);
        for (int col = 0; col < goban->size; col++) {
            Side side = go_stone_at(goban->position, (Point){row, col});
            fprintf(command->reply, " %c", side == SIDE_NONE ? '.' : GO.sides[side].letter);
        }
        fprintf(command->reply, " %d", goban->size - row);
    }
    print_columns(goban, command->reply);
    fprintf(command->reply, "\nblack has captured %d, white %d; komi %g",
            go_prisoners(goban->position, SIDE_FIRST), go_prisoners(goban->position, SIDE_SECOND),
            goban->terms.komi);
    return true;
}

static bool on_final_score(Command *command) {
    fputs(go_name_result(goban_final_lead(&command->player->goban)).text, command->reply);
    return true;
}

static void print_group(const Goban *goban, const CellList *stones, FILE *reply) {
    for (int i = 0; i < stones->count; i++)
        fprintf(reply, "%s%s", i ? " " : "", goban_name(goban, stones->cells[i]).text);
}

// A group to a line.
static bool on_final_status_list(Command *command) {
    enum { ALIVE, DEAD, SEKI };
    static const char *const names[] = {[ALIVE] = "alive", [DEAD] = "dead", [SEKI] = "seki", NULL};
    const Goban *goban = &command->player->goban;
    int asked, lines = 0;
    if (!command_word(command, names, &asked))
        return false;
    CellSet dead = go_count_final(go_in(goban->position)).dead;
    GoCleared cleared = go_clear(goban_grid(goban), &dead);
    CellSet seki = go_find_seki(&cleared);
    GoGroupWalk walk;
    for (Side side = SIDE_FIRST; side <= SIDE_SECOND; side++)
        for (go_walk_start(&walk, goban_grid(goban), side); go_walk_next(&walk);) {
            Cell stone = walk.group.members.cells[0];
            if (asked != (cell_set_has(&dead, stone)   ? DEAD
                          : cell_set_has(&seki, stone) ? SEKI
                                                       : ALIVE))
                continue;
            fputs(lines++ ? "\n" : "", command->reply);
            print_group(goban, &walk.group.members, command->reply);
        }
    return true;
}

const CommandSpec PLAY_COMMANDS[] = {
    {"play", on_play, 2, 2},
    {"genmove", on_genmove, 1, 1},
    {"reg_genmove", on_reg_genmove, 1, 1},
    {"kgs-genmove_cleanup", on_genmove_cleanup, 1, 1},
    {"undo", on_undo, 0, 0},
    {"showboard", on_showboard, 0, 0},
    {"final_score", on_final_score, 0, 0},
    {"final_status_list", on_final_status_list, 1, 1},
    {0},
};
