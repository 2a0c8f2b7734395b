// The commands that play a game, show it and count it.
#include <math.h>

#include "server/clock.h"
#include "server/commands/gtp/life.h"
#include "server/commands/gtp/order.h"

static bool on_play(Order *order) {
    Side side;
    Move move;
    return order_side(order, &side) && order_move(order, "illegal move", &move) &&
           (goban_play(&order->player->goban, side, move, &order->fault) ||
            order_fail(order, "illegal move"));
}

static bool on_undo(Order *order) {
    if (goban_undo(&order->player->goban))
        return true;
    fault_set(&order->fault, FAULT_MOVE, NULL, "no move has been played");
    return order_fail(order, "cannot undo");
}

typedef enum { GENERATE_ONLY, GENERATE_AND_PLAY, GENERATE_CLEAN_UP } Generate;

static bool generate(Order *order, Generate purpose) {
    Player *player = order->player;
    Side side;
    if (!order_side(order, &side))
        return false;
    Move move = player_choose(player, side, purpose == GENERATE_CLEAN_UP);
    fputs(move == MOVE_NONE ? "resign" : GO.name_move(player->goban.position, move).text,
          order->reply);
    if (purpose == GENERATE_ONLY || move == MOVE_NONE)
        return true;
    timer_charge(&player->timer, side, clock_now_ms() - player->asked_ms);
    return goban_play(&player->goban, side, move, &order->fault);
}

static bool on_genmove(Order *order) {
    return generate(order, GENERATE_AND_PLAY);
}

static bool on_reg_genmove(Order *order) {
    return generate(order, GENERATE_ONLY);
}

static bool on_genmove_cleanup(Order *order) {
    return generate(order, GENERATE_CLEAN_UP);
}

static void print_columns(const Goban *goban, FILE *reply) {
    fputs("\n  ", reply);
    for (int col = 0; col < goban->size; col++)
        fprintf(reply, " %c", goban_name(goban, cell_at(0, col)).text[0]);
}

static bool on_showboard(Order *order) {
    const Goban *goban = &order->player->goban;
    print_columns(goban, order->reply);
    for (int row = 0; row < goban->size; row++) {
        fprintf(order->reply, "\n%2d", goban->size - row);
        for (int col = 0; col < goban->size; col++) {
            Side side = go_stone_at(goban->position, (Point){row, col});
            fprintf(order->reply, " %c", side == SIDE_NONE ? '.' : GO.sides[side].letter);
        }
        fprintf(order->reply, " %d", goban->size - row);
    }
    print_columns(goban, order->reply);
    fprintf(order->reply, "\nblack has captured %d, white %d; komi %g",
            go_prisoners(goban->position, SIDE_FIRST), go_prisoners(goban->position, SIDE_SECOND),
            goban->komi);
    return true;
}

static bool on_final_score(Order *order) {
    LifeAndDeath life;
    life_judge(&order->player->goban, &life);
    if (life.lead != 0)
        fputs(life.lead > 0 ? "B+" : "W+", order->reply);
    fprintf(order->reply, "%g", fabs(life.lead));
    return true;
}

// A group to a line.
static bool on_final_status_list(Order *order) {
    static const char *const names[STATUS_COUNT + 1] = {
        [STATUS_ALIVE] = "alive", [STATUS_DEAD] = "dead", [STATUS_SEKI] = "seki"};
    Goban *goban = &order->player->goban;
    int status;
    if (!order_word(order, names, &status))
        return false;
    LifeAndDeath life;
    life_judge(goban, &life);
    const char *line_start = "";
    for (const JudgedGroup *group = life.groups; group < life.groups + life.group_count; group++) {
        if (group->status != (Status)status)
            continue;
        for (int i = 0; i < group->count; i++)
            fprintf(order->reply, "%s%s", i ? " " : line_start,
                    goban_name(goban, life.stones[group->first + i]).text);
        line_start = "\n";
    }
    return true;
}

const OrderKind PLAY_ORDERS[] = {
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
