// What a bot asks for: a clock, advice, an even move, and moves to leave out.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "tests/api/calls.h"

API_SUITE(playing);

#define FOUR "'moves':'h8g8i8i9j8h7k8'"      // white must block at l8
#define OPEN_FOUR "'moves':'h8a1i8a3j8a5k8'" // white has lost

static Reply on_a_clock(const char *game, const char *fields) {
    char body[256];
    snprintf(body, sizeof body, "{'game':'%s', %s}", game, fields);
    return call_on((Host){.tick_ms = 4}, API_ANALYZE, body);
}

Test(playing, a_move_takes_a_small_part_of_the_clock_in_every_game) {
    for (const cJSON *game = first_game(); game; game = game->next) {
        const char *name = at(game, "name")->valuestring;
        double ample = number_at(on_a_clock(name, "'time_left_ms':9000"), "search.time_ms");
        double short_of = number_at(on_a_clock(name, "'time_left_ms':0"), "search.time_ms");
        cr_expect(short_of <= ample && ample < 3000, "%s: %f, %f", name, short_of, ample);
        cr_expect_lt(short_of, 60, "%s", name);
    }
}

Test(playing, an_increment_is_spent_and_time_ms_caps_the_move) {
#define THINK(fields)                                                                              \
    number_at(on_a_clock("gomoku", "'moves':'h8h9h10', " fields), "search.time_ms")
    cr_expect_gt(THINK("'time_left_ms':4000, 'increment_ms':400"), THINK("'time_left_ms':4000"));
    cr_expect_gt(THINK("'time_left_ms':3000"), 30);
    cr_expect_lt(THINK("'time_left_ms':4000000, 'time_ms':100"), 130);
    cr_expect_lt(THINK("'time_left_ms':300, 'increment_ms':60000"), 150);
}

Test(playing, a_forced_move_comes_at_once_on_a_clock_only) {
    expect_answer(on_a_clock("gomoku", FOUR ", 'time_left_ms':60000"),
                  "{'best_move':'l8', 'search.depth':1}");
    expect_answer(on_a_clock("gomoku", FOUR ", 'time_left_ms':60000, 'level':5"),
                  "{'best_move':'l8', 'search.depth':1}");
    cr_expect_gt(number_at(on_a_clock("gomoku", FOUR ", 'time_ms':200"), "search.depth"), 1);
}

Test(playing, a_clock_is_checked) {
    expect_error(call(API_ANALYZE, "{'increment_ms':5}"), 400, "missing_field", "time_left_ms",
                 "needs time_left_ms");
    expect_error(call(API_ANALYZE, "{'time_left_ms':-1}"), 422, "out_of_range", "time_left_ms", "");
    expect_error(call(API_ANALYZE, "{'engine':'classic', 'time_left_ms':9}"), 400,
                 "conflicting_fields", "time_left_ms", "does not search");
}

Test(playing, advice_is_about_the_position_and_not_about_the_chosen_move) {
    expect_answer(call(API_ANALYZE, "{" OPEN_FOUR "}"), "{'advice':'resign'}");
    expect_answer(call(API_ANALYZE, "{" OPEN_FOUR ", 'level':1}"), "{'advice':'resign'}");
    expect_answer(call(API_ANALYZE, "{" FOUR ", 'only_moves':'a15', 'nodes':3000}"),
                  "{'advice':'play', 'forced_win.side':'black'}");
    expect_answer(call(API_ANALYZE, "{'moves':'h8a1i8a3j8a5k8a7'}"), "{'advice':'play'}");
    expect_answer(call(API_ANALYZE, "{'moves':'h8a1i8a3j8a5k8a7l8'}"), "{'advice':null}");
}

Test(playing, a_dead_draw_is_offered) {
    expect_answer(
        call(API_ANALYZE, "{'size':5, 'moves':'c3b2b4d2c2c4d4a3d3b3a2e4b1c5a5c1e2d5e1a4'}"),
        "{'advice':'offer_draw'}");
}

// Mean distances of the win rate from a half.
typedef struct {
    double reported;
    double confirmed; // by a search of the move alone, since the first chose it for its score
} Imbalance;

// In positions where black is far ahead.
static Imbalance imbalance(const char *fields) {
    static const char *const fourth_moves[] = {"e12", "d4", "l12", "c8", "m4", "f3", "k13", "d11"};
    enum { COUNT = sizeof fourth_moves / sizeof *fourth_moves };
    Imbalance mean = {0};
    for (int i = 0; i < COUNT; i++) {
        Reply first = call(API_ANALYZE, "{'moves':'h8h9i7%s', %s}", fourth_moves[i], fields);
        Reply again = call(API_ANALYZE, "{'moves':'h8h9i7%s', 'depth':%d, 'only_moves':'%s'}",
                           fourth_moves[i], (int)number_at(first, "search.depth"),
                           text_at(first, "best_move"));
        mean.reported += fabs(number_at(first, "win_rate") - 0.5) / COUNT;
        mean.confirmed += fabs(number_at(again, "win_rate") - 0.5) / COUNT;
    }
    return mean;
}

Test(playing, balance_finds_an_even_move_where_the_best_is_far_ahead) {
    cr_expect_gt(imbalance("'depth':9").confirmed, 0.35);
    static const char *const balanced[] = {"'depth':9, 'balance':true",
                                           "'nodes':60000, 'balance':true"};
    for (int i = 0; i < 2; i++) {
        Imbalance mean = imbalance(balanced[i]);
        cr_expect_lt(mean.reported, 0.07, "%s: %.3f", balanced[i], mean.reported);
        cr_expect_lt(mean.confirmed, 0.15, "%s: %.3f", balanced[i], mean.confirmed);
    }
}

Test(playing, balanced_lines_go_by_their_distance_from_a_half_in_every_game) {
    for (const cJSON *game = first_game(); game; game = game->next) {
        const char *name = at(game, "name")->valuestring;
        Reply reply = call(API_ANALYZE, "{'game':'%s', 'balance':true, 'multipv':4, 'depth':2%s}",
                           name, strcmp(name, "senet") == 0 ? ", 'throw':3" : "");
        double last = 0;
        for (const cJSON *line = at(reply.json, "lines")->child; line; line = line->next) {
            double gap = fabs(at(line, "win_rate")->valuedouble - 0.5);
            cr_expect_geq(gap, last - 1e-4, "%s", name);
            last = gap;
        }
    }
}

// Tablut's even game is not at a score of 0.
Test(playing, balance_follows_a_win_rate_that_has_a_bias) {
    static const char *const games[] = {"", "d1-d3"};
    for (int i = 0; i < 2; i++) {
        static const char format[] = "{'game':'tafl', 'rule':'tablut', 'moves':'%s', 'depth':1,"
                                     " 'balance':true, 'multipv':%d}";
        Reply one = call(API_ANALYZE, format, games[i], 1);
        Reply many = call(API_ANALYZE, format, games[i], 32);
        double least = fabs(number_at(one, "win_rate") - 0.5);
        for (const cJSON *line = at(many.json, "lines")->child; line; line = line->next) {
            double rate = at(line, "win_rate")->valuedouble;
            cr_expect_geq(fabs(rate - 0.5), least - 1e-4);
            cr_expect_float_eq(log(rate / (1 - rate)),
                               1.7 * at(line, "score")->valuedouble / 300 + 1.1, 0.02);
        }
    }
}

Test(playing, excluded_moves_are_never_chosen) {
    Reply reply = call(API_ANALYZE, "{" FOUR ", 'exclude_moves':'l8', 'multipv':3}");
    expect_answer(reply, "{'forced_win.side':'black', 'advice':'play'}");
    for (const cJSON *line = at(reply.json, "lines")->child; line; line = line->next)
        cr_expect_str_neq(at(line, "move")->valuestring, "l8");
    expect_answer(call(API_ANALYZE, "{" FOUR ", 'exclude_moves':[], 'depth':2}"),
                  "{'best_move':'l8'}");
    expect_answer(call(API_ANALYZE, "{'game':'othello', 'exclude_moves':'d3 c4 f5', 'depth':2}"),
                  "{'best_move':'e6'}");
}

Test(playing, excluded_moves_are_checked) {
    cr_expect_eq(
        call(API_ANALYZE,
             "{'rule':'renju', 'moves':'h8a1i8o1j9a15j10o15', 'exclude_moves':'j8', 'depth':1}")
            .status,
        200);
    expect_error(call(API_ANALYZE, "{'game':'othello', 'exclude_moves':'d3 c4 f5 e6'}"), 422,
                 "out_of_range", "exclude_moves", "no legal move");
    expect_error(call(API_ANALYZE, "{" FOUR ", 'exclude_moves':'h8'}"), 422, "illegal_move",
                 "exclude_moves", "taken");
    expect_error(call(API_ANALYZE, "{'exclude_moves':'h8', 'only_moves':'h9'}"), 400,
                 "conflicting_fields", "exclude_moves", "not both");
}
