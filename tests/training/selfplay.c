// Self-play, its line of text, and the calibration on it.
#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>

#include "engine/registry.h"
#include "tests/support/shell.h"
#include "tools/common/scored_game.h"

TestSuite(selfplay, .timeout = 120);

#define PLAY "selfplay --nodes 50 --games"

static void expect_same_line_again(const char *line) {
    static ScoredGame game;
    Fault fault;
    cr_assert(scored_game_read(&game, line, &fault), "%s\n%s", fault.message, line);
    char *again;
    size_t length;
    FILE *out = open_memstream(&again, &length);
    scored_game_write(&game, out);
    fclose(out);
    cr_expect(strncmp(again, line, length) == 0, "%s%s", again, line);
    free(again);
}

Test(selfplay, every_rule_of_every_game_is_read_as_it_was_written) {
    for (const Game *const *game = GAMES; *game; game++)
        for (const GameTerm *rule = (*game)->rules; rule->name; rule++) {
            ShellRun run =
                shell_run("selfplay --game %s --rule %s %s --nodes 20 --games 3 --thin 50 "
                          "--explore 30 --max-plies 40 games && cat games",
                          (*game)->name, rule->name, *game == &GO ? "--size 5" : "");
            cr_assert_eq(run.status, 0, "%s", run.err);
            int count = 0;
            for (char *line = strtok(strdupa(run.out), "\n"); line; line = strtok(NULL, "\n")) {
                char whole[4096];
                snprintf(whole, sizeof whole, "%s\n", line);
                expect_same_line_again(whole);
                count++;
            }
            cr_expect_eq(count, 3);
        }
}

Test(selfplay, a_name_may_have_the_marks_of_the_line) {
    expect_same_line_again("senet kendall 30 3:14-17/3:12-15:-35\n");
    expect_same_line_again("ordo classic 10 c2:d2-c4/b2-d4:10\n");
}

Test(selfplay, thinning_takes_pieces_off) {
    ShellRun run =
        shell_run(PLAY " 20 --game tafl --rule brandubh --thin 100 --max-plies 1 games && "
                       "cut -d' ' -f4 games | tr -d . | sort -u | grep -c 'board=.*K'");
    cr_expect_gt(strtol(run.out, NULL, 10), 5, "%s%s", run.out, run.err);
}

Test(selfplay, resumes_after_a_torn_line) {
    ShellRun run =
        shell_run(PLAY " 6 whole && " PLAY " 3 parts && printf 'renju 15 h' >>parts && " //
                  PLAY " 6 parts && cmp whole parts && sort -u parts | wc -l");
    cr_expect_eq(run.status, 0, "%s%s", run.out, run.err);
    cr_expect_str_eq(run.out, "6\n");
}

Test(selfplay, leaves_a_file_of_another_kind_alone) {
    ShellRun run = shell_run("printf notes >games; " PLAY " 1 games; cat games");
    EXPECT_TEXT(run.err, "games holds something other than games of gomoku");
    cr_expect_str_eq(run.out, "notes");
}

Test(selfplay, tuning_keeps_its_state_in_a_file) {
    ShellRun run = shell_run("echo 'leaf_fours 7' >state && " PLAY
                             " 2 --tune state --rate 0 games && cat state");
    EXPECT_TEXT(run.out, "leaf_fours 7.0000\n");
    run = shell_run(PLAY " 2 --tune still --rate 0 some && " PLAY
                         " 20 --tune moved --rate 37 more && "
                         "! cmp -s still moved");
    cr_expect_eq(run.status, 0, "%s", run.err);
}

// Black wins three games in four from one position, so its logit should be ln 3.
Test(selfplay, calibration_finds_the_slope_of_the_results) {
    ShellRun run = shell_run("printf 'freestyle 15 h8 i9:%%s\\n' -3000 -3000 -3000 3000 | "
                             "calibrate --every 1 --nodes 500");
    const char *slope = strstr(run.out, "slope"), *band = strstr(run.out, "observed");
    cr_assert(slope && band, "%s%s", run.out, run.err);
    char *observed;
    double rate = strtod(strchr(band, '\n'), &observed);
    cr_expect_float_eq(strtod(observed, NULL), 0.75, 1e-9);
    cr_expect_float_eq(strtod(slope + strlen("slope"), NULL) * log(rate / (1 - rate)), log(3),
                       0.02);
}

// From two positions, black wins three games in four and one in two. Two terms fit that exactly.
Test(selfplay, calibration_finds_a_bias) {
    ShellRun run = shell_run("{ printf 'freestyle 15 h8 i9:%%s\\n' -3000 -3000 -3000 3000;"
                             "  printf 'freestyle 15 a1 h8:%%s\\n' -3000 3000; } | "
                             "calibrate --every 1 --nodes 500");
    const char *fit = strstr(run.out, "with a bias"), *bands = strstr(run.out, "observed");
    cr_assert(fit && bands, "%s%s", run.out, run.err);
    double slope = strtod(strstr(fit, "slope") + strlen("slope"), NULL);
    double bias = strtod(strstr(fit, ", bias") + strlen(", bias"), NULL);
    for (int band = 0; band < 2; band++) {
        char *observed;
        bands = strchr(bands + 1, '\n');
        double rate = strtod(bands, &observed), logit = slope * log(rate / (1 - rate)) + bias;
        cr_expect_float_eq(1 / (1 + exp(-logit)), strtod(observed, NULL), 0.02, "%s", run.out);
    }
}

// These two are furthest off without their `win_rate_slope`.
Test(selfplay, a_lead_is_rated_about_as_often_as_it_wins) {
    static const char *const cases[][2] = {
        {"seega --games 60", "from ply 24"},
        {"ming_mang --thin 100 --max-plies 300 --games 40", "all"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ShellRun run = shell_run("rm -f games; selfplay --nodes 300 --explore 0 --game %s games && "
                                 "calibrate --nodes 300 --phase 24 <games",
                                 cases[i][0]);
        const char *row = strstr(run.out, cases[i][1]);
        cr_assert(row, "%s%s", run.out, run.err);
        double slope = strtod(strstr(row, "slope") + strlen("slope"), NULL);
        cr_expect(slope > 0.4 && slope < 2, "%s", run.out);
    }
}

Test(selfplay, bad_input_is_named) {
    static const Refusal lines[] = {
        {"'pente 15 h8'", "line 2 is not a self-play game: gomoku has no rule pente", 1},
        {"'renju 23 h8'", "line 2 is not", 1},
        {"'renju h8'", "no rule and size", 1},
        {"'renju 15 h8 h8:0'", "move 2: the square is taken", 1},
        {"'renju 15 p8:0'", "line 2 is not", 1},
        {"'renju 15 h8/h9'", "needs a score", 1},
        {"'renju 15 h8:99999'", "needs a score within", 1},
        {"'senet kendall 30 3'", "a throw has no move", 1},
        {"'othello standard 8'", "line 2 is not of the first line's game", 1},
    };
    EXPECT_REFUSALS("f() { printf 'renju 15 h8:0\\n%s\\n' \"$1\" | samples; }; f", lines);
    static const Refusal firsts[] = {
        {"kriegspiel standard 25", "kriegspiel has no weights to train", 1},
        {"ming_mang standard 17", "ming_mang has no network at this size", 1},
    };
    EXPECT_REFUSALS("f() { echo \"$@\" | samples --model; }; f", firsts);
    static const Refusal options[] = {
        {"--games many file", "--games must be a whole number", 2},
        {"--games 1", "name the file", 2},
        {"--game chess file", "chess is not a game", 2},
        {"--game go --tune state file", "only gomoku's search", 2},
        {"--game seega --size 6 file", "6", 1},
        {"--game othello --min-opening 99 --max-opening 99 file", "no opening of that length", 1},
        {"missing/file", "missing/file: No such file", 1},
        {"--tune junk file", "expected lines of a constant's name", 1},
    };
    EXPECT_REFUSALS("echo x >junk; selfplay", options);
}
