// What an analysis promises in every game, whatever its level, budget or number of lines.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/registry.h"
#include "tests/api/calls.h"
#include "tests/support/effort.h"

API_SUITE(sound_figures);

typedef struct {
    char fields[1024];
} Spot;

// The fields of a request for the position after some seeded weak moves, or before the one
// that ends the game.
static Spot spot_after(const char *game, int plies) {
    char moves[900] = "";
    bool has_throws = strcmp(game, "senet") == 0;
    for (int ply = 0; ply <= plies; ply++) {
        Reply reply =
            call(API_ANALYZE, "{'game':'%s', 'moves':'%s', 'level':4, 'seed':5, 'nodes':300}", game,
                 moves);
        if (strcmp(text_at(reply, "status"), "ongoing") != 0)
            *strrchr(moves, ' ') = '\0';
        if (ply == plies || strcmp(text_at(reply, "status"), "ongoing") != 0)
            break;
        snprintf(moves + strlen(moves), sizeof moves - strlen(moves), " %s",
                 text_at(reply, has_throws ? "by_throw.1.best_move" : "best_move"));
    }
    Spot spot;
    snprintf(spot.fields, sizeof spot.fields, "'game':'%s', 'moves':'%s'%s", game, moves,
             has_throws ? ", 'throw':2" : "");
    return spot;
}

Test(sound_figures, a_weak_level_rates_its_move_as_full_strength_does) {
    for (const cJSON *game = first_game(); game; game = game->next) {
        const char *name = at(game, "name")->valuestring;
        Spot spot = spot_after(name, 6);
        for (int level = 1; level <= test_count(1, 3); level += 2) {
            Reply weak = call(API_ANALYZE, "{%s, 'level':%d, 'seed':9}", spot.fields, level);
            Reply full = call(API_ANALYZE, "{%s, 'only_moves':'%s'}", spot.fields,
                              text_at(weak, "best_move"));
            cr_expect_float_eq(number_at(weak, "win_rate"), number_at(full, "win_rate"), 0.1,
                               "%s at level %d", name, level);
        }
    }
}

Test(sound_figures, a_weak_level_of_go_names_no_wild_lead) {
    for (int seed = 1; seed <= 3; seed++) {
        Reply reply =
            call(API_ANALYZE, "{'game':'go', 'moves':'D4 R16', 'level':3, 'seed':%d}", seed);
        cr_expect_lt(fabs(number_at(reply, "score")), 2000, "%s", text_at(reply, "explanation"));
    }
}

Test(sound_figures, a_weak_level_still_errs_and_shows_what_its_error_costs) {
    int overlooked = 0;
    for (int seed = 1; seed <= 20; seed++) {
        Reply reply =
            call(API_ANALYZE, "{'moves':'h8h7i8a1j8', 'level':1, 'seed':%d, 'nodes':4000}", seed);
        const char *move = text_at(reply, "best_move");
        if (move[1] == '8')
            continue;
        overlooked++;
        expect_answer(reply, "{'win_rate':1, 'forced_win.side':'black'}");
    }
    cr_expect_gt(overlooked, 0);
}

Test(sound_figures, before_a_throw_a_weak_level_gives_the_mean_of_its_own_choices) {
    Reply reply = call(API_ANALYZE, "{'game':'senet', 'level':1, 'seed':3, 'multipv':2}");
    double mean = 0;
    for (const cJSON *each = at(reply.json, "by_throw")->child; each; each = each->next) {
        Reply full = call(API_ANALYZE, "{'game':'senet', 'only_moves':'%s'}",
                          at(each, "best_move")->valuestring);
        cr_expect_float_eq(at(each, "win_rate")->valuedouble, number_at(full, "win_rate"), 0.02);
        cr_expect_leq(cJSON_GetArraySize(at(each, "lines")), 2);
        mean += at(each, "probability")->valuedouble * at(each, "win_rate")->valuedouble;
    }
    cr_expect_float_eq(number_at(reply, "win_rate"), mean, 0.001);
}

Test(sound_figures, a_weak_level_of_kriegspiel_keeps_its_own_plan) {
    Reply weak = call(API_ANALYZE, "{'game':'kriegspiel', 'level':1, 'seed':2}");
    Reply full =
        call(API_ANALYZE, "{'game':'kriegspiel', 'only_moves':'%s'}", text_at(weak, "best_move"));
    cr_expect_lt(number_at(weak, "score"), number_at(full, "score"));
}

Test(sound_figures, time_is_spent_on_a_forced_move_too) {
    static const char *const forced[] = {
        "{'moves':'b2a2c2c3d2d4e2', 'time_ms':60}",
        "{'game':'othello', 'moves':'d3 c3 b3 b2 f5 a3 a1 c1', 'time_ms':60}",
        "{'game':'senet', 'x':[3], 'o':[20, 21, 22, 23, 24], 'throw':2, 'time_ms':60}",
    };
    for (size_t i = 0; i < sizeof forced / sizeof *forced; i++) {
        Reply reply = call_on((Host){.tick_ms = 1}, API_ANALYZE, forced[i]);
        expect_answer(reply, "{'search.stopped_by':'time'}");
        cr_expect_gt(number_at(reply, "search.depth"), 1);
    }
    expect_answer(call_on((Host){.tick_ms = 0.3}, API_ANALYZE,
                          "{'rule':'renju', 'time_ms':1000, 'moves':'h8h9i8g8g9f7e6f10f6g6e8e7d7c6"
                          "i10i7g7i9c8f5h5j8k9c5d5d6b4f4h6k7l6h7i5j4j5k5d4'}"),
                  "{'win_rate':0, 'forced_win.side':'white', 'search.stopped_by':'solved'}");
}

Test(sound_figures, further_lines_do_not_multiply_a_small_budget) {
    for (const cJSON *game = first_game(); game; game = game->next) {
        const char *name = at(game, "name")->valuestring;
        Spot spot = spot_after(name, strcmp(name, "kriegspiel") == 0 ? 60 : 10);
        Reply reply = call(API_ANALYZE, "{%s, 'nodes':600, 'multipv':32}", spot.fields);
        cr_expect_lt(number_at(reply, "search.nodes"), 1200, "%s", name);
        int legal = count_at(call(API_POSITION, "{%s}", spot.fields), "legal_moves");
        cr_expect_eq(count_at(reply, "lines"), legal < 32 ? legal : 32, "%s", name);
    }
}

Test(sound_figures, the_first_moves_are_near_the_centre) {
    Reply reply = call(API_ANALYZE, "{'multipv':9}");
    expect_answer(reply, "{'best_move':'h8', 'lines.0.mirror_of':null}");
    for (const cJSON *line = at(reply.json, "lines")->child; line; line = line->next) {
        const char *move = at(line, "move")->valuestring;
        cr_expect(abs(move[0] - 'h') <= 3 && labs(strtol(move + 1, NULL, 10) - 8) <= 3, "%s", move);
        cr_expect_leq(at(line, "score")->valueint, number_at(reply, "score"));
    }
    const char *reply_to_corner = text_at(call(API_ANALYZE, "{'moves':'a1'}"), "best_move");
    cr_expect(abs(reply_to_corner[0] - 'h') <= 2, "%s", reply_to_corner);
}

Test(sound_figures, a_draw_is_as_likely_as_the_board_makes_it) {
    cr_expect_lt(number_at(call(API_ANALYZE, "{'nodes':5000}"), "draw_rate"), 0.15);
    cr_expect_gt(
        number_at(call(API_ANALYZE, "{'size':6, 'moves':'c3d4', 'nodes':5000}"), "draw_rate"), 0.8);
    expect_answer(call(API_ANALYZE, "{'moves':'h8a1i8a3j8a5'}"), "{'win_rate':1, 'draw_rate':0}");
    expect_answer(call(API_ANALYZE, "{'board':'XXOOXOOXXOXXOOXOOXXOXXO..'}"), "{'draw_rate':1}");
    expect_answer(call(API_ANALYZE, "{'board':'XXOOXOOXXOXXOOXOOXXOXXOOX'}"), "{'draw_rate':1}");
    expect_answer(call(API_ANALYZE, "{'moves':'h8h9i8i9j8j9k8k9l8'}"), "{'draw_rate':0}");
}

Test(sound_figures, renju_opens_in_the_centre_whatever_the_seed) {
    int off_centre = 0;
    for (int seed = 1; seed <= 10; seed++) {
        static const char request[] = "{'rule':'%s', 'seed':%d, 'level':%d, 'nodes':200}";
        expect_answer(call(API_ANALYZE, request, "renju", seed, seed), "{'best_move':'h8'}");
        Reply free = call(API_ANALYZE, request, "freestyle", seed, seed);
        off_centre += strcmp(text_at(free, "best_move"), "h8") != 0;
    }
    cr_expect_gt(off_centre, 5);
}

Test(sound_figures, mirror_images_have_one_score_together_and_apart) {
    static const char request[] = "{'rule':'renju', 'moves':'h8i9j10g7', 'nodes':9000, %s}";
    Reply both = call(API_ANALYZE, request, "'only_moves':'j11 k10', 'multipv':2");
    expect_answer(both, "{'lines.0.move':'k10', 'lines.0.mirror_of':null, 'lines.1.move':'j11',"
                        " 'lines.1.mirror_of':'k10'}");
    cr_expect_eq(number_at(both, "lines.1.score"), number_at(both, "score"));
    Reply one = call(API_ANALYZE, request, "'only_moves':'j11'");
    cr_expect(cJSON_Compare(at(one.json, "lines.0.pv"), at(both.json, "lines.1.pv"), true));
    cr_expect_eq(number_at(one, "score"), number_at(both, "score"));
}

Test(sound_figures, a_win_is_proved_in_a_symmetric_position) {
    expect_answer(call(API_ANALYZE, "{'black':'g8h8i8', 'white':'h1a1o1', 'multipv':2}"),
                  "{'lines.0.forced_win':{'side':'black', 'plies':3, 'proved':true},"
                  " 'lines.1.move':'f8', 'lines.1.mirror_of':'j8', 'search.stopped_by':'solved'}");
}

Test(sound_figures, every_mirrored_line_can_be_played) {
    for (const cJSON *game = first_game(); game; game = game->next) {
        const char *name = at(game, "name")->valuestring;
        if (!game_find(name)->is_symmetric)
            continue;
        Reply reply = call(API_ANALYZE, "{'game':'%s', 'multipv':12, 'nodes':3000}", name);
        int mirrored = 0;
        for (const cJSON *line = at(reply.json, "lines")->child; line; line = line->next) {
            mirrored += cJSON_IsString(at(line, "mirror_of"));
            char *pv = cJSON_PrintUnformatted(at(line, "pv"));
            cr_expect_eq(call(API_POSITION, "{'game':'%s', 'moves':%s}", name, pv).status, 200,
                         "%s: %s", name, pv);
            free(pv);
        }
        // Ming Mang's start is a mirror image of itself only with the colours swapped.
        cr_expect_eq(mirrored > 2, strcmp(name, "ming_mang") != 0, "%s", name);
    }
}
