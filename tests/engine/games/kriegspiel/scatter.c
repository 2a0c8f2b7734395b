#include "tests/engine/games/kriegspiel/scatter.h"

#include <string.h>

#include "engine/games/kriegspiel/battle.h"

Table scatter_open(Random *random) {
    char board[MAP_ROWS * MAP_COLS + 1] = {0};
    memset(board, '.', sizeof board - 1);
    int span = 6 + random_below(random, 8);
    int top = random_below(random, MAP_ROWS - span + 1);
    int left = random_below(random, MAP_COLS - span + 1);
    for (Unit unit = 0; unit < UNIT_COUNT; unit++) {
        int row = top + random_below(random, span), col = left + random_below(random, span);
        if (terrain_is_open(cell_at(row, col)))
            board[row * MAP_COLS + col] = unit_letter(unit);
    }
    return table_open((Scene){.game = "kriegspiel",
                              .board = board,
                              .to_move = random_below(random, 2) ? "north" : "south"});
}

// Attacks are few among the actions, so every other choice is among the last three.
bool scatter_random_action(const Table *table, Random *random, Move *action) {
    Move actions[MAX_ACTIONS];
    int count = table->game->legal_moves(table->position, actions);
    if (count > 0)
        *action = actions[count - 1 -
                          random_below(random, count > 3 && random_below(random, 2) ? 3 : count)];
    return count > 0;
}
