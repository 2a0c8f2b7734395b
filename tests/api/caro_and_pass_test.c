// Caro's blocked fives, and renju's pass.
#include <string.h>

#include "tests/api/calls.h"

API_SUITE(caro);
API_SUITE(renju_pass);

static Reply with_stones(ApiRoute route, const char *rule, const char *black, const char *white,
                         const char *fields) {
    return call(route, "{'rule':'%s', 'black':'%s', 'white':'%s', %s}", rule, black, white, fields);
}

static void expect_winner(const char *rule, const char *black, const char *white, const char *move,
                          const char *winner) {
    Reply reply = call(API_POSITION,
                       "{'rule':'%s', 'black':'%s', 'white':'%s', 'to_move':'black', 'moves':'%s'}",
                       rule, black, white, move);
    expect_answer(reply, winner);
    reply = call(API_POSITION, "{'rule':'%s', 'black':'%s %s', 'white':'%s', 'to_move':'white'}",
                 rule, black, move, white);
    expect_answer(reply, winner);
}

Test(caro, a_five_wins_unless_stones_block_both_ends) {
    const char *const won = "{'winner':'black'}", *const open =
                                                      "{'winner':null, 'to_move':'white'}";
    expect_winner("caro", "d8 e8 f8 g8", "c8", "h8", won);
    expect_winner("caro", "d8 e8 f8 g8", "c8 j8", "h8", won);
    expect_winner("caro", "d8 e8 f8 g8", "c8 i8", "h8", open);
    expect_winner("caro6", "d8 e8 f8 g8", "c8 i8", "h8", open);
    expect_winner("caro", "a8 b8 c8 d8", "f8", "e8", won);
    expect_winner("caro", "d8 e8 f8 h8 i8", "", "g8", open);
    expect_winner("caro6", "d8 e8 f8 h8 i8", "c8 j8", "g8", won);
}

Test(caro, a_four_that_is_closed_at_one_end_has_two_blocks) {
    Reply reply =
        with_stones(API_ANALYZE, "caro", "d8 e8 f8 g8", "c8 e9 f7", "'multipv':3, 'nodes':3000");
    expect_answer(reply, "{'lines.2.forced_win.plies':2}");
    for (int i = 0; i < 2; i++)
        cr_expect(strstr("h8 i8", text_at(reply, i ? "lines.1.move" : "lines.0.move")));
    reply =
        with_stones(API_ANALYZE, "caro", "d8 e8 f8", "c8 e9 f7", "'only_moves':'g8', 'depth':1");
    cr_expect(strstr(text_at(reply, "explanation"), "must block at h8 or i8"), "%s", reply.text);
}

Test(caro, one_stone_stops_an_open_four_with_a_stone_beyond_it) {
    expect_answer(with_stones(API_ANALYZE, "caro", "e8 f8 g8 h8", "c8 f9 g7", "'depth':2"),
                  "{'best_move':'i8', 'threats.0.kind':'four'}");
    expect_answer(with_stones(API_ANALYZE, "caro", "e8 f8 g8 h8", "c8 f9 g7", "'engine':'classic'"),
                  "{'best_move':'i8'}");
    const char *const vcf = "'method':'vcf'";
    expect_answer(with_stones(API_SOLVE, "standard", "f8 g8 h8", "c8 k8 a3", vcf),
                  "{'result':'win'}");
    expect_answer(with_stones(API_SOLVE, "caro", "f8 g8 h8", "c8 k8 a3", vcf), "{'result':'none'}");
}

Test(renju_pass, it_hands_over_the_turn_and_two_draw) {
    Reply reply = call(API_POSITION, "{'rule':'renju', 'moves':'h8 pass'}");
    expect_answer(reply, "{'to_move':'black', 'moves':['h8','pass'], 'state':'passes=1'}");
    cr_expect(holds(at(reply.json, "legal_moves"), "pass"));
    expect_answer(call(API_POSITION, "{'rule':'renju', 'moves':['h8','PASS','i9','j9','pass']}"),
                  "{'to_move':'white', 'status':'ongoing'}");
    expect_answer(call(API_POSITION, "{'rule':'renju', 'moves':'h8 pass pass'}"),
                  "{'status':'draw'}");
    expect_answer(with_stones(API_POSITION, "renju", "h8", "",
                              "'to_move':'black', 'state':'passes=1', 'moves':'pass'"),
                  "{'status':'draw'}");
    expect_answer(call(API_POSITION, "{'record':'(;GM[4]RU[Renju];B[hh];W[];B[ii];W[tt])'}"),
                  "{'moves':['h8','pass','i7','pass']}");
    expect_error(call(API_POSITION, "{'record':'(;B[hh];W[])'}"), 422, "illegal_move", "record",
                 "only renju");
    expect_error(call(API_POSITION, "{'moves':'h8 pass'}"), 422, "illegal_move", "moves",
                 "only renju");
}

Test(renju_pass, it_is_the_best_move_only_where_no_square_does_as_well) {
    expect_answer(
        call(API_ANALYZE, "{'rule':'renju', 'moves':'h8 a1 i8 a3 j8 a5 k8 pass', 'nodes':2000}"),
        "{'forced_win.side':'black', 'forced_win.plies':1}");
    expect_answer(
        call(API_ANALYZE, "{'rule':'renju', 'moves':'h8 a1 i8 a3 j8 a5 k8 a7 pass', 'nodes':2000}"),
        "{'best_move':'pass', 'best_point':null, 'win_rate':0.5, 'draw_rate':1, "
        "'advice':'offer_draw'}");
    expect_answer(call(API_ANALYZE,
                       "{'rule':'renju', 'moves':'h8 h9 i8', 'only_moves':'pass', 'nodes':2000}"),
                  "{'best_move':'pass', 'explanation':'pass gives black the turn.'}");
}

Test(renju_pass, a_loss_after_it_is_proved) {
    expect_answer(
        call(API_ANALYZE, "{'rule':'renju', 'moves':'h8 a1 i8 o1 j8 a15 k8', 'only_moves':'pass'}"),
        "{'forced_win':{'side':'black', 'plies':2, 'proved':true}}");
}

Test(renju_pass, black_passes_when_every_square_is_forbidden) {
    static const char *const board =
        "'rule':'renju', 'to_move':'black', "
        "'board':['XXX.XX','OOXXOO','XXOOXX','OOXXOO','XXOOXX','OOXOOO']";
    expect_answer(call(API_POSITION, "{%s}", board),
                  "{'legal_moves':['pass'], 'forbidden':['d6'], 'forbidden_reasons':['overline']}");
    expect_answer(call(API_ANALYZE, "{%s}", board), "{'best_move':'pass', 'win_rate':0.5}");
    expect_answer(call(API_ANALYZE, "{%s, 'level':1}", board), "{'best_move':'pass'}");
    expect_answer(call(API_ANALYZE, "{%s, 'engine':'classic'}", board), "{'best_move':'pass'}");
}

Test(renju_pass, an_export_keeps_it_or_refuses) {
    static const char *const game = "'rule':'renju', 'moves':'h8 pass i9 j9 pass'";
    Reply written = call(API_POSITION, "{%s, 'export':'sgf'}", game);
    expect_answer(call_as((Host){0}, API_POSITION, text_at(written, "record")),
                  "{'moves':['h8','pass','i9','j9','pass']}");
    cr_expect_eq(call(API_POSITION, "{%s, 'export':'psq'}", game).status, 422);
}

Test(renju_pass, a_review_judges_it) {
    Reply reply =
        call(API_REVIEW, "{'rule':'renju', 'moves':'h8 i9 j8 g8 j9 pass j7 j10', 'nodes':1000}");
    expect_answer(reply, "{'moves.5.move':'pass', 'moves.5.side':'white', 'moves.6.side':'black'}");
}

Test(renju_pass, each_forbidden_square_has_its_reason) {
    expect_answer(with_stones(API_POSITION, "renju",
                              "b14 c14 d14 f14 g14  f8 g8 h9 h10  l2 m2 n2 k3 k4 k5", "j2 k6",
                              "'to_move':'white'"),
                  "{'forbidden':['e14','h8','k2'], "
                  "'forbidden_reasons':['overline','double_three','double_four'], "
                  "'forbidden_stones':[['b14','c14','d14','f14','g14'], ['h10','h9','f8','g8'], "
                  "['k5','k4','k3','l2','m2','n2']]}");
}
