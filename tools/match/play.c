#include "tools/match/play.h"

#include <stdio.h>

const char *const ENDING_NAMES[ENDING_COUNT] = {
    [ENDING_NONE] = "unfinished",
    [ENDING_FIVE] = "five",
    [ENDING_FORBIDDEN] = "forbidden move",
    [ENDING_NO_MOVE] = "no move left",
    [ENDING_MOVE_LIMIT] = "move limit",
    [ENDING_ILLEGAL_MOVE] = "illegal move",
    [ENDING_TIME] = "out of time",
    [ENDING_CRASH] = "crash",
    [ENDING_ERROR] = "error",
};

static Result result_of(const Referee *referee) {
    Side winner = referee->turn.winner;
    if (referee->turn.side != SIDE_NONE)
        return (Result){ENDING_NONE, SIDE_NONE};
    Ending ending = referee->winning_row.length  ? ENDING_FIVE
                    : referee->foul != FOUL_NONE ? ENDING_FORBIDDEN
                                                 : ENDING_NO_MOVE;
    return (Result){ending, winner == SIDE_NONE ? SIDE_NONE : side_other(winner)};
}

bool play_opening(Referee *referee, const Record *game) {
    static const SquareSet no_stones[2];
    referee_set_up(referee, game->rule, game->size, no_stones, SIDE_FIRST, &(Fault){0});
    for (int i = 0; i < game->move_count && referee->turn.side != SIDE_NONE; i++)
        referee_play(referee, game->moves[i]);
    return referee->turn.side != SIDE_NONE;
}

Result play_turn(Referee *referee, Record *game, Player *player) {
    static const Ending forfeits[] = {
        [REPLY_LATE] = ENDING_TIME, [REPLY_CRASHED] = ENDING_CRASH, [REPLY_REFUSED] = ENDING_ERROR};
    int row, col;
    Reply reply = player_move(player, game, &row, &col);
    if (reply != REPLY_GIVEN)
        return (Result){forfeits[reply], referee->turn.side};
    if (row < 0 || col < 0 || row >= game->size || col >= game->size ||
        !board_is_empty(&referee->board, square_at(row, col))) {
        snprintf(player->trouble, sizeof player->trouble, "%d,%d is no empty square", col, row);
        player_quit(player);
        return (Result){ENDING_ILLEGAL_MOVE, referee->turn.side};
    }
    game->moves[game->move_count++] = square_at(row, col);
    referee_play(referee, square_at(row, col));
    return result_of(referee);
}

Result play_out(Referee *referee, Record *game, Player *const players[2], int draw_after) {
    while (game->move_count < draw_after) {
        Result result = play_turn(referee, game, players[referee->turn.side]);
        if (result.ending != ENDING_NONE)
            return result;
    }
    return (Result){ENDING_MOVE_LIMIT, SIDE_NONE};
}
