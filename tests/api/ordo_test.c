// Ordo through every route.
#include <string.h>

#include "tests/api/calls.h"

API_SUITE(api_ordo);

#define VEE "'game': 'ordo', 'white': 'd4 e4', 'black': 'c7 d6 e5 f6 g7', 'to_move': 'white'"
#define RACE "'game': 'ordo', 'white': 'd4 e5', 'black': 'a8 b8', 'to_move': 'white'"

Test(api_ordo, the_start) {
    Reply reply = call(API_POSITION, "{'game': 'ordo'}");
    expect_answer(reply, "{'rule': 'classic', 'size': 10, 'to_move': 'white', 'state': null,"
                         " 'board.0': '..BB..BB..', 'board.5': 'WW..WW..WW', 'due': null,"
                         " 'cut_pieces': [], 'groups.1.side': 'black', 'assumed': []}");
    cr_expect_eq(count_at(reply, "board"), 8);
    cr_expect_eq(count_at(reply, "legal_moves"), 56);
}

Test(api_ordo, a_position_shows_its_groups) {
    expect_answer(call(API_POSITION, "{" VEE "}"), "{'cut_pieces': ['d6', 'e5', 'f6']}");
    expect_answer(call(API_POSITION, "{" VEE ", 'moves': ['e4-e5']}"),
                  "{'moves': ['e4xe5'], 'due': 'reconnect', 'legal_moves': ['c7-e7', 'g7-e7'],"
                  " 'groups.0.squares': ['d4', 'e5'], 'groups.1.squares': ['c7', 'd6'],"
                  " 'groups.2.squares': ['f6', 'g7'], 'counters.black_groups': 2}");
}

Test(api_ordo, moves_are_echoed_in_one_spelling) {
    expect_answer(call(API_POSITION, "{'game': 'ordo', 'moves': 'D2:C2-D3, c7:d7-c6'}"),
                  "{'moves': ['c2:d2-c3', 'c7:d7-c6']}");
    expect_answer(call(API_POSITION, "{" VEE ", 'rule': 'x', 'moves': 'e4xe5/d6'}"),
                  "{'moves': ['e4xe5/c7'], 'groups.1.squares': ['c7', 'd6'], 'due': null}");
}

Test(api_ordo, a_half_played_turn_is_in_the_state) {
    expect_answer(call(API_POSITION, "{" RACE ", 'rule': 'x', 'moves': 'd4-e4'}"),
                  "{'to_move': 'white', 'state': 'phase=forward', 'due': 'forward'}");
    expect_error(
        call(API_POSITION, "{" RACE ", 'rule': 'x', 'state': 'phase=forward', 'moves': 'd4-e4'}"),
        422, "illegal_move", "moves", "move 1 (d4-e4): after a sideways move");
}

Test(api_ordo, points_count_from_the_top_left_of_eight_rows) {
    const char *body = "{'game': 'ordo', 'white': [{'row': %d, 'col': 9}], 'black': ['a8']}";
    expect_answer(call(API_POSITION, body, 7), "{'groups.0.squares': ['j1']}");
    expect_error(call(API_POSITION, body, 8), 422, "illegal_position", "white", "10x8 board");
}

Test(api_ordo, errors) {
    expect_error(call(API_POSITION, "{'game': 'ordo', 'moves': 'a3-a5'}"), 422, "illegal_move",
                 "moves", "move 1 (a3-a5): a side's pieces must stay one group");
    expect_error(call(API_POSITION, "{'game': 'ordo', 'moves': 'a3:b3'}"), 400, "unreadable",
                 "moves", "d4:e4-d7");
    expect_error(call(API_POSITION, "{'game': 'ordo', 'rule': 'y'}"), 422, "unknown_value", "rule",
                 "diagonal");
    expect_error(call(API_SOLVE, "{'game': 'ordo'}"), 422, "unsupported", "game", "ordo");
}

Test(api_ordo, a_whole_turn_of_x_is_in_the_line) {
    Reply reply = call(API_ANALYZE, "{" RACE ", 'rule': 'x'}");
    expect_answer(reply, "{'forced_win': {'side': 'white', 'plies': 2, 'proved': true},"
                         " 'best_point': null, 'search.stopped_by': 'solved'}");
    cr_expect_eq(count_at(reply, "lines.0.pv"), 2);
}

Test(api_ordo, the_options_of_an_analysis) {
    Reply reply = call(API_ANALYZE, "{'game': 'ordo', 'depth': 2, 'multipv': 3}");
    expect_answer(reply, "{'search.depth': 2, 'search.stopped_by': 'depth'}");
    cr_expect_eq(count_at(reply, "lines"), 3);
    expect_answer(call(API_ANALYZE, "{'game': 'ordo', 'nodes': 500, 'only_moves': 'd2:c2-d3'}"),
                  "{'best_move': 'c2:d2-c3', 'search.stopped_by': 'nodes'}");
    expect_answer(call_on((Host){.tick_ms = 1}, API_ANALYZE, "{'game': 'ordo', 'time_ms': 5}"),
                  "{'search.stopped_by': 'time'}");
    reply = call(API_ANALYZE, "{'game': 'ordo', 'depth': 3, 'stream': true}");
    cr_expect_eq(cJSON_GetArraySize(reply.events), 3);
}

Test(api_ordo, a_seed_varies_a_weak_level_repeatably) {
    const char *body = "{'game': 'ordo', 'rule': 'diagonal', 'level': 2, 'seed': %d}";
    const char *first = text_at(call(API_ANALYZE, body, 1), "best_move");
    cr_expect_str_eq(text_at(call(API_ANALYZE, body, 1), "best_move"), first);
    bool varies = false;
    for (int seed = 2; seed < 8; seed++)
        varies |= strcmp(text_at(call(API_ANALYZE, body, seed), "best_move"), first) != 0;
    cr_expect(varies);
}

Test(api_ordo, a_review_finds_a_missed_win) {
    expect_answer(call(API_REVIEW, "{'game': 'ordo', 'white': 'd4 e4', 'black': 'a7 b7',"
                                   " 'to_move': 'white', 'moves': 'd4-d5 a7:b7-a1'}"),
                  "{'moves.0.verdict': 'missed_win', 'moves.0.best_move': 'd4:e4-d8',"
                  " 'moves.1.verdict': 'best', 'moves.1.counters.black_distance': 0}");
}

Test(api_ordo, a_batch) {
    expect_answer(call(API_BATCH, "{'requests': [{" RACE ", 'rule': 'diagonal'},"
                                  " {'game': 'ordo', 'moves': 'a3-a2'}]}"),
                  "{'results.0.forced_win.plies': 1, 'results.1.error.code': 'illegal_move'}");
}
