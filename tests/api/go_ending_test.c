// How a game of Go is counted, on every route.
#include <string.h>

#include "tests/api/calls.h"

API_SUITE(go_ending);

// White's A3 is dead. Black has 10 points and that prisoner, and white has 5.
#define MOVES "C5 D5 C4 D4 C3 D3 C2 D2 C1 D1 pass A3 pass pass"
#define GAME "'game': 'go', 'size': 5, 'komi': 0.5, 'moves': '" MOVES "'"
#define STONES ";B[ca];W[da];B[cb];W[db];B[cc];W[dc];B[cd];W[dd];B[ce];W[de];B[];W[ac]"

static Reply read_game(const char *root, const char *end) {
    return call(API_POSITION,
                "{'game': 'go', 'record': '(;SZ[5]KM[0.5]RU[Japanese]%s" STONES "%s)'}", root, end);
}

Test(go_ending, every_route_removes_the_dead_stones) {
    static const ApiRoute routes[] = {API_POSITION, API_ANALYZE, API_REVIEW};
    for (int i = 0; i < 3; i++)
        expect_answer(call(routes[i], "{" GAME "%s}", i ? ", 'nodes': 50" : ""),
                      "{'winner': 'black', 'dead': ['A3']}");
    expect_answer(call(API_BATCH, "{'requests': [{" GAME "}]}"),
                  "{'results.0.dead': ['A3'], 'results.0.win_rate': 1}");
    expect_answer(call(API_REVIEW, "{" GAME ", 'nodes': 50}"), "{'moves.13.counters.lead': 4.5}");
}

Test(go_ending, each_rule_has_its_count) {
    const char *body = "{" GAME ", 'rule': '%s'}";
    expect_answer(call(API_ANALYZE, body, "area"),
                  "{'counters.black_area': 15, 'counters.white_area': 10, 'counters.lead': 4.5,"
                  " 'area.2': [1, 1, 1, -1, -1], 'ownership.2.0': 100}");
    expect_answer(call(API_ANALYZE, body, "territory"),
                  "{'counters.black_territory': 10, 'counters.black_prisoners': 1,"
                  " 'counters.lead': 5.5, 'explanation': 'A win for black: after two passes, with 1"
                  " dead stone removed, black has 11 in territory and prisoners and white 5, with"
                  " komi 0.5.'}");
    for (int i = 0; i < 2; i++)
        expect_answer(call(API_POSITION, body, i ? "stoical" : "tromp_taylor"),
                      "{'winner': 'white', 'dead': [], 'counters.lead': -6.5}");
}

Test(go_ending, only_a_judgement_waits_for_a_worker) {
    cr_expect_eq(call(API_POSITION, "{" GAME "}").steps, 1);
    cr_expect_eq(call(API_POSITION, "{" GAME ", 'rule': 'tromp_taylor'}").steps, 0);
    cr_expect_eq(call(API_POSITION, "{'game': 'go', 'moves': 'D4 pass pass Q16'}").steps, 0);
}

Test(go_ending, the_players_may_name_the_dead_stones) {
    const char *body = "{" GAME ", 'dead': %s}";
    expect_answer(call(API_POSITION, body, "[]"), "{'winner': 'white', 'dead': []}");
    expect_answer(call(API_ANALYZE, body, "'a3 D1'"),
                  "{'dead': ['D5', 'D4', 'A3', 'D3', 'D2', 'D1'], 'counters.lead': 24.5}");
    expect_answer(call(API_REVIEW, "{" GAME ", 'dead': [], 'nodes': 50}"),
                  "{'winner': 'white', 'moves.13.counters.lead': -6.5, 'moves.13.win_rate': 0}");
    expect_error(call(API_POSITION, body, "['B3']"), 422, "illegal_position", "dead", "no stone");
    expect_error(call(API_POSITION, body, "['F1']"), 422, "illegal_position", "dead", "off the");
    expect_error(call(API_POSITION, body, "'A3', 'rule': 'tromp_taylor'"), 422, "unsupported",
                 "dead", "every stone is alive");
    expect_error(call(API_POSITION, "{'dead': []}"), 400, "unknown_field", "dead", "dead");
    body = "{'game': 'go', 'moves': 'D4', 'dead': %s}";
    expect_answer(call(API_POSITION, body, "[]"), "{'status': 'ongoing', 'dead': []}");
    expect_error(call(API_POSITION, body, "'D4'"), 400, "conflicting_fields", "dead", "not over");
}

Test(go_ending, a_state_and_an_export_keep_the_players_choice) {
    static const char *const choices[] = {"null", "[]", "'A3 D1'"};
    for (int i = 0; i < 3; i++) {
        Reply game =
            call(API_POSITION, "{" GAME ", 'rule': 'territory', 'export': 'sgf', 'dead': %s}",
                 choices[i]);
        Reply copies[] = {
            call_as((Host){.query = "game=go"}, API_POSITION, text_at(game, "record")),
            call(API_POSITION,
                 "{'game': 'go', 'rule': 'territory', 'state': '%s',"
                 " 'board': '..XO./..XO./O.XO./..XO./..XO.'}",
                 text_at(game, "state"))};
        for (int copy = 0; copy < 2; copy++) {
            cr_expect(cJSON_Compare(at(copies[copy].json, "dead"), at(game.json, "dead"), true));
            cr_expect_eq(number_at(copies[copy], "counters.lead"),
                         number_at(game, "counters.lead"));
            expect_answer(copies[copy], "{'assumed': []}");
        }
    }
}

Test(go_ending, a_move_after_two_passes_resumes_the_game) {
    const char *body = "{'game': 'go', 'size': 5, 'moves': '" MOVES " %s'%s}";
    expect_answer(call(API_POSITION, body, "A2", ""), "{'to_move': 'white', 'dead': []}");
    expect_answer(call(API_POSITION, body, "A2 pass", ""), "{'to_move': 'black'}");
    expect_answer(call(API_POSITION, body, "pass", ""), "{'dead': ['A3']}");
    expect_answer(call(API_REVIEW, body, "pass A2", ", 'nodes': 50"),
                  "{'moves.14.side': 'black', 'moves.15.side': 'white', 'status': 'ongoing'}");
    expect_error(call(API_ANALYZE, body, "", ", 'only_moves': 'A2'"), 422, "illegal_move",
                 "only_moves", "the game is over");
    Reply ended = call(API_POSITION, "{'game': 'go', 'size': 2, 'moves': 'A1 pass pass'}");
    expect_answer(call(API_POSITION,
                       "{'game': 'go', 'board': '../X.', 'state': '%s', 'moves': 'B2'}",
                       text_at(ended, "state")),
                  "{'board': ['.O', 'X.']}");
}

Test(go_ending, the_files_result_never_decides) {
    static const char *const agreeing[] = {"", "RE[B+5.5]", "RE[B+R]", "RE[B+]", "RE[?]"};
    for (size_t i = 0; i < sizeof agreeing / sizeof *agreeing; i++)
        expect_answer(read_game(agreeing[i], ";B[];W[]"),
                      "{'winner': 'black', 'dead': ['A3'], 'counters.lead': 5.5, 'assumed': []}");
    static const char *const differing[] = {"RE[W+5.5]", "RE[B+4.5]", "RE[W+R]", "RE[0]"};
    for (size_t i = 0; i < sizeof differing / sizeof *differing; i++) {
        Reply reply = read_game(differing[i], ";B[];W[]");
        expect_answer(reply, "{'winner': 'black', 'counters.lead': 5.5}");
        cr_expect(strstr(text_at(reply, "assumed.0"), differing[i]), "%s", reply.text);
        cr_expect(strstr(text_at(reply, "assumed.0"), "the count gives B+5.5"));
    }
}

Test(go_ending, a_counted_game_that_lacks_its_passes_is_told_its_count) {
    expect_answer(read_game("RE[B+5.5]", ""),
                  "{'status': 'ongoing', 'assumed': ['the record stops before two passes, which"
                  " would end the game as B+5.5']}");
    expect_answer(read_game("RE[B+R]", ""), "{'status': 'ongoing', 'assumed': []}");
}

Test(go_ending, marked_territory_is_the_players_choice_until_a_stone_follows) {
    expect_answer(read_game("", ";B[];W[]TB[aa:be]TW[ea:ee]"), "{'dead': ['A3']}");
    expect_answer(read_game("", ";B[];W[];TW[ea:ee]"), "{'dead': [], 'winner': 'white'}");
    expect_answer(read_game("", "TW[ea:ee];B[bb];W[];B[]"), "{'dead': ['A3']}");
}
