// Go through the API's routes.
#include <stdio.h>

#include <string.h>

#include "tests/api/calls.h"

API_SUITE(go);

#define KO                                                                                         \
    "'game': 'go', 'size': 5, 'black': 'A3 B2 B4', 'white': 'B3 C2 C4 D3', 'to_move': 'black'"
#define NINE "'game': 'go', 'size': 9, 'moves': 'E5 C4'"
// White's stone at B4 is dead. Without it, black has 28 points and white 21.
#define DEAD_STONE                                                                                 \
    "'game': 'go', 'board': '...XO../...XO../XXXXOOO/.O.XO../XXXXOOO/...XO../...XO..'"

Test(go, a_position_shows_its_groups_its_area_and_where_not_to_play) {
    Reply reply = call(API_POSITION, "{" KO ", 'moves': [{'row': 2, 'col': 2}]}");
    expect_answer(reply,
                  "{'rule': 'area', 'to_move': 'white', 'moves': ['C3'], 'board.2': 'X.XO.',"
                  " 'forbidden': ['B3'], 'area.2': [1, 1, 1, -1, 0], 'groups.2.side': 'black',"
                  " 'groups.2.stones': ['C3'], 'groups.2.liberties': ['B3'],"
                  " 'counters.black_prisoners': 1, 'counters.komi': 7.5}");
    cr_expect_eq(count_at(reply, "groups"), 7);
    cr_expect(holds(at(reply.json, "legal_moves"), "pass"));
    cr_expect_not(holds(at(reply.json, "legal_moves"), "B3"));
    expect_answer(call(API_POSITION, "{'game': 'go'}"),
                  "{'size': 19, 'state': null, 'groups': []}");
}

Test(go, komi_decides_a_finished_game) {
    const char *body =
        "{'game': 'go', 'size': 3, 'moves': 'b2 pass pass', 'state': 'komi=20', 'komi': %s}";
    expect_answer(call(API_POSITION, body, "8.5"), "{'winner': 'black', 'counters.lead': 0.5}");
    expect_answer(call(API_POSITION, body, "9"), "{'status': 'draw', 'legal_moves': []}");
    expect_answer(call(API_ANALYZE, body, "null"),
                  "{'winner': 'white', 'win_rate': 0, 'best_move': null,"
                  " 'ownership.0': [100, 100, 100]}");
    expect_error(call(API_POSITION, body, "6.25"), 422, "out_of_range", "komi", "steps of 0.5");
}

Test(go, errors_name_the_rule) {
    expect_error(call(API_POSITION, "{" KO ", 'moves': 'C3 B3'}"), 422, "illegal_move", "moves",
                 "move 2 (B3): ko");
    expect_error(
        call(API_ANALYZE, "{" KO ", 'rule': 'stoical', 'moves': 'C3', 'only_moves': 'B3'}"), 422,
        "illegal_move", "only_moves", "stoical rule");
    expect_error(
        call(API_POSITION, "{'game': 'go', 'rule': 'tromp_taylor', 'moves': 'pass pass D4'}"), 422,
        "illegal_move", "moves", "the game is over");
    expect_error(call(API_POSITION, "{'game': 'go', 'board': ['OX', 'X.']}"), 422,
                 "illegal_position", "board", "no liberty");
    expect_error(call(API_POSITION, "{'game': 'go', 'black': 'I3'}"), 422, "illegal_position",
                 "black", "no column I");
    expect_error(call(API_POSITION, "{'game': 'go', 'size': 20}"), 422, "out_of_range", "size",
                 "19");
    expect_error(call(API_SOLVE, "{'game': 'go'}"), 422, "unsupported", "game", "go");
}

Test(go, an_analysis_sees_whose_the_points_will_be) {
    Reply reply =
        call(API_ANALYZE, "{" DEAD_STONE ", 'rule': 'tromp_taylor', 'komi': 2.5, 'nodes': 500}");
    expect_answer(reply, "{'area.3.1': -1, 'search.nodes': 500, 'forced_win': null}");
    cr_expect_gt(number_at(reply, "ownership.3.1"), 90);
    cr_expect_lt(number_at(reply, "ownership.3.6"), -90);
    cr_expect_gt(number_at(reply, "win_rate"), 0.9);
    cr_expect(
        strstr(text_at(reply, "explanation"), "puts B4 in atari; the search puts black ahead"));
}

Test(go, lines_and_only_moves) {
    Reply reply = call(API_ANALYZE, "{" NINE ", 'nodes': 600, 'multipv': 4}");
    cr_expect_eq(count_at(reply, "lines"), 4);
    cr_expect_str_eq(text_at(reply, "best_move"), text_at(reply, "lines.0.move"));
    expect_answer(
        call(API_ANALYZE, "{" NINE ", 'nodes': 600, 'multipv': 9, 'only_moves': 'a1 e3 pass'}"),
        "{'best_move': 'E3', 'best_point': {'row': 6, 'col': 4}}");
}

Test(go, a_seed_varies_the_answer_repeatably) {
    const char *body = "{" NINE ", 'level': 5, 'seed': %d}";
    Reply reply = call(API_ANALYZE, body, 1);
    expect_answer(reply, "{'search.nodes': 1532, 'search.stopped_by': 'nodes'}");
    cr_expect_str_eq(reply.text, call(API_ANALYZE, body, 1).text);
    cr_expect_str_neq(reply.text, call(API_ANALYZE, body, 3).text);
}

Test(go, depth_time_and_streams) {
    Reply reply = call(API_ANALYZE, "{'game': 'go', 'depth': 2, 'stream': true}");
    expect_answer(reply, "{'search.depth': 2, 'search.nodes': 320, 'search.stopped_by': 'depth'}");
    cr_expect_eq(cJSON_GetArraySize(reply.events), 2);
    expect_answer(call_on((Host){.tick_ms = 1}, API_ANALYZE, "{" NINE ", 'time_ms': 10}"),
                  "{'search.stopped_by': 'time'}");
}

Test(go, a_review_blames_a_pass_that_leaves_a_dead_stone) {
    expect_answer(
        call(API_REVIEW,
             "{" DEAD_STONE
             ", 'rule': 'tromp_taylor', 'komi': 6.5, 'moves': 'pass pass', 'nodes': 600}"),
        "{'winner': 'white', 'turning_point': 1, 'moves.0.verdict': 'blunder',"
        " 'moves.1.verdict': 'best', 'moves.1.counters.lead': -3.5}");
}

Test(go, a_review_compares_moves_by_win_rate_and_not_by_margin) {
    Reply review = call(API_REVIEW, "{'game': 'go', 'size': 7, 'nodes': 100, 'moves': 'D4 D3 E3 C3 "
                                    "C4 E2 F2 B4 B5 B3 E5 F3 E4 D2 F4 F1 G2 A5 B6 E1'}");
    for (int i = 0; i < 20; i++) {
        char played[32], best[32];
        (void)snprintf(played, sizeof played, "moves.%d.win_rate", i);
        (void)snprintf(best, sizeof best, "moves.%d.best_win_rate", i);
        cr_expect_geq((number_at(review, best) - number_at(review, played)) * (i % 2 ? -1 : 1), 0,
                      "move %d", i + 1);
    }
}

Test(go, a_batch) {
    expect_answer(
        call(API_BATCH, "{'requests': [{" NINE ", 'nodes': 50}, {" KO ", 'moves': 'A3'}]}"),
        "{'results.0.game': 'go', 'results.1.error.code': 'illegal_move'}");
}
