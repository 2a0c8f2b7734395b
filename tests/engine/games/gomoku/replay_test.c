// Tournament games, replayed under the referee to their recorded ends.
#include <criterion/criterion.h>
#include <string.h>

#include "engine/games/gomoku/referee.h"
#include "tests/engine/games/gomoku/boards.h"
#include "tests/support/data.h"

TestSuite(gomoku_replay, .timeout = 120);

static const char *field(const cJSON *game, const char *name) {
    return cJSON_GetObjectItem(game, name)->valuestring;
}

static void replay(const cJSON *game, Referee *referee) {
    static const SquareSet no_stones[2];
    Fault fault;
    cr_assert(referee_set_up(referee, boards_rule(field(game, "rule")),
                             cJSON_GetObjectItem(game, "size")->valueint, no_stones, NULL,
                             SIDE_NONE, &fault));
    const cJSON *move = NULL;
    cJSON_ArrayForEach(move, cJSON_GetObjectItem(game, "moves")) {
        Square square = boards_square(&referee->board, move->valuestring);
        if (referee->turn.side == SIDE_NONE || !board_is_empty(&referee->board, square))
            cr_assert_fail("%s: %s cannot be played", field(game, "id"), move->valuestring);
        referee_play(referee, square);
    }
}

static void check_end(const cJSON *game, Referee *referee) {
    static const char *const results[] = {"black", "white", "draw"}; // by Side
    const char *id = field(game, "id");
    const char *end = field(game, "end");
    if (strcmp(end, "move_limit") == 0) {
        cr_assert_neq(referee->turn.side, SIDE_NONE, "%s", id);
        return;
    }
    if (strcmp(end, "block_is_forbidden") == 0) {
        Square block = board_find(&referee->board, SIDE_SECOND, THREAT_FIVE);
        cr_assert(referee->turn.side == SIDE_FIRST && block != SQUARE_NONE, "%s", id);
        referee_play(referee, block);
        cr_assert_neq(referee->foul, FOUL_NONE, "%s", id);
    }
    cr_assert_eq(referee->turn.side, SIDE_NONE, "%s", id);
    cr_assert_str_eq(results[referee->turn.winner], field(game, "result"), "%s", id);
    cr_assert_eq(referee->winning_row.length >= 5, strcmp(end, "five") == 0, "%s", id);
}

Test(gomoku_replay, data_set_every_game_ends_as_recorded) {
    static Referee referee;
    cJSON *games = test_data_json_lines("games.jsonl");
    cr_assert_eq(cJSON_GetArraySize(games), 310);
    const cJSON *game = NULL;
    cJSON_ArrayForEach(game, games) {
        replay(game, &referee);
        check_end(game, &referee);
    }
    cJSON_Delete(games);
}
