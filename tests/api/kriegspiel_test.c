// Kriegspiel through every route.
#include <string.h>

#include "tests/api/calls.h"

API_SUITE(api_kriegspiel);

#define GAME "'game': 'kriegspiel'"
#define CHARGE GAME ", 'to_move': 'north', 'board': 'Rh8 Ch12 Ch14 ih15 ik11 rw19'"

Test(api_kriegspiel, the_start) {
    Reply reply = call(API_POSITION, "{" GAME "}");
    expect_answer(reply, "{'rule': 'standard', 'size': 25, 'to_move': 'north', 'state': null,"
                         " 'board.3': '..R....@.#...............', 'assumed': [], 'offline': [],"
                         " 'terrain.5': '.........=...............', 'moved': [], 'targets': [],"
                         " 'retreat': null, 'arsenals.2.square': 'c20', 'lit.3.7': 1}");
    cr_expect_eq(count_at(reply, "board"), 20);
    cr_expect_eq(count_at(reply, "legal_moves"), 123);
}

Test(api_kriegspiel, a_position_shows_supply_and_targets) {
    expect_answer(call(API_POSITION, "{" CHARGE "}"),
                  "{'offline': ['k11'], 'targets.0.square': 'h14', 'targets.0.result': 'none',"
                  " 'targets.1': {'side': 'south', 'square': 'h15', 'attack': 7, 'defence': 6,"
                  " 'result': 'retreat'}, 'lit.14.7': 2, 'lit.19.7': 2, 'lit.0.1': 0,"
                  " 'rays.3': {'side': 'north', 'from': 'h4', 'to': 'h14', 'cut_by': 'h15'}}");
    expect_answer(call(API_POSITION, "{" CHARGE ", 'moves': 'h12h13'}"),
                  "{'moves': ['h12-h13'], 'moved': ['h13'], 'counters.south_in_danger': 1,"
                  " 'counters.moves_left': 4, 'to_move': 'north'}");
    expect_answer(call(API_POSITION, "{" CHARGE ", 'moves': ['attack H15']}"),
                  "{'moves': ['xh15'], 'retreat': 'h15', 'to_move': 'south'}");
    expect_answer(call(API_POSITION, "{" GAME ", 'state': 'destroyed=o2'}"),
                  "{'arsenals.1.status': 'destroyed', 'terrain.1': '.......+.................'}");
}

Test(api_kriegspiel, lists_of_squares_are_infantry) {
    expect_answer(call(API_POSITION, "{" GAME ", 'north': [{'row': 9, 'col': 7}], 'south': 'y20',"
                                     " 'to_move': 'south'}"),
                  "{'board.9': '.......I.................', 'counters.south_online': 1}");
}

Test(api_kriegspiel, errors) {
    expect_error(call(API_POSITION, "{" GAME ", 'moves': 'c4-c5 i7-j7'}"), 422, "illegal_move",
                 "moves", "move 2 (i7-j7): j7 is a mountain");
    expect_error(call(API_POSITION, "{" GAME ", 'moves': 'c4xc5'}"), 400, "unreadable", "moves",
                 "move 1 (c4xc5)");
    expect_error(call(API_POSITION, "{" GAME ", 'board': 'Ij3'}"), 422, "illegal_position", "board",
                 "mountain");
    expect_error(call(API_POSITION, "{" GAME ", 'state': 'moved=a1'}"), 422, "unsupported", "state",
                 "moved=");
    expect_error(call(API_POSITION, "{" GAME ", 'size': 20}"), 422, "out_of_range", "size", "25");
    expect_error(call(API_SOLVE, "{" GAME "}"), 422, "unsupported", "game", "kriegspiel");
}

Test(api_kriegspiel, the_line_is_the_whole_turn) {
    Reply reply = call(API_ANALYZE, "{" GAME ", 'board': 'Rh8 Ch12 Ch14 ih15 rw19'}");
    expect_answer(reply, "{'lines.0.pv': ['h12-h13', 'xh15'], 'best_point': null, 'win_rate': 1,"
                         " 'forced_win': {'side': 'north', 'plies': 2, 'proved': true},"
                         " 'search.stopped_by': 'solved'}");
    cr_expect_str_eq(text_at(reply, "explanation"),
                     "h12-h13 is the first action of a plan that destroys the infantry on h15 (14 "
                     "against 6), and wins: the other side has no combat unit.");
}

Test(api_kriegspiel, multipv_and_only_moves) {
    Reply reply = call(API_ANALYZE, "{" CHARGE ", 'multipv': 3, 'only_moves': 'end xh15'}");
    expect_answer(reply, "{'lines.0.pv': ['xh15'], 'lines.1.pv': ['end']}");
    cr_expect_eq(count_at(reply, "lines"), 2);
    expect_answer(call(API_ANALYZE, "{" CHARGE ", 'only_moves': 'h8-h9'}"),
                  "{'best_move': 'h8-h9'}");
}

Test(api_kriegspiel, budgets) {
    expect_answer(call(API_ANALYZE, "{" GAME ", 'nodes': 3000}"),
                  "{'search.nodes': 3000, 'search.stopped_by': 'nodes'}");
    Reply reply = call(API_ANALYZE, "{" GAME ", 'depth': 3, 'stream': true}");
    expect_answer(reply, "{'search.depth': 3, 'search.stopped_by': 'depth'}");
    cr_expect_eq(cJSON_GetArraySize(reply.events), 3);
    expect_answer(call_on((Host){.tick_ms = 1}, API_ANALYZE, "{" GAME ", 'time_ms': 10}"),
                  "{'search.stopped_by': 'time'}");
}

Test(api_kriegspiel, a_level_and_a_seed_vary_play_repeatably) {
    const char *body = "{" GAME ", 'level': 2, 'seed': %d}";
    Reply one = call(API_ANALYZE, body, 1), other = call(API_ANALYZE, body, 2);
    cr_expect_lt(number_at(one, "search.nodes"), 15000, "less than the default budget");
    cr_expect_str_eq(one.text, call(API_ANALYZE, body, 1).text);
    cr_expect_not(cJSON_Compare(at(one.json, "lines.0.pv"), at(other.json, "lines.0.pv"), true));
}

Test(api_kriegspiel, a_review_judges_each_action) {
    Reply reply =
        call(API_REVIEW, "{" GAME ", 'board': 'Rg15 Ce18 cf4 rf20', 'moves': 'g15-h15 end',"
                         " 'state': 'destroyed=o2,w20'}");
    expect_answer(reply, "{'moves.0.verdict': 'best', 'moves.1.verdict': 'missed_win',"
                         " 'moves.1.side': 'north', 'moves.1.best_move': 'e18-c20'}");
}

Test(api_kriegspiel, a_batch) {
    expect_answer(call(API_BATCH, "{'requests': [{" GAME ", 'moves': 'end end end end'},"
                                  " {" GAME ", 'moves': 'xh15'}]}"),
                  "{'results.0.status': 'draw', 'results.1.error.code': 'illegal_move'}");
}
