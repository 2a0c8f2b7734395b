#include <criterion/criterion.h>

#include "tests/support/shell.h"

TestSuite(gtp_referee, .timeout = 120);

#define ENGINE(name, script)                                                                       \
    " --engine \"$SOURCE/tests/match/scripted-gtp-engine " script "\" --name '" name "'"

Test(gtp_referee, alternates_colours_counts_area_and_saves_the_games) {
    ShellRun run = shell_run("gtp-match --size 3 --sgf games" ENGINE("one]", "chatty b2")
                                 ENGINE("two", "idle") " && cat games/1.sgf && tengen review "
                                                       "--game go --nodes 10 games/2.sgf >review");
    cr_expect_eq(run.status, 0, "%s", run.err);
    EXPECT_TEXT(run.out, "game 1: one] wins as black, B+1.5, counted after 3 moves\n"
                         "game 2: one] wins as white, W+16.5, counted after 4 moves\n");
    EXPECT_TEXT(run.out, "Score     +2 =0 -0, 100.0% (95%: 5.0 to 100.0); black won 1, white 1\n");
    EXPECT_TEXT(run.out, "counted              2     0     0\n");
    EXPECT_TEXT(run.out, "PB[one\\]]PW[two]");
    EXPECT_TEXT(run.out, "RE[B+1.5]");
    EXPECT_TEXT(run.out, ";B[bb]");
}

Test(gtp_referee, numbers_each_game_and_relays_the_moves) {
    ShellRun run = shell_run("gtp-match --skip 4 --games 4 --concurrency 2 --komi 0" ENGINE(
        "a", "a{game}-{game} j9") ENGINE("b", "b{game} a1") " >&2; cat b5.log; ls a*");
    cr_expect_str_eq(run.out, "boardsize 9\nclear_board\nkomi 0\nplay black J9\ngenmove white\n"
                              "play black pass\ngenmove white\nquit\n"
                              "a5-5.log\na6-6.log\na7-7.log\na8-8.log\n");
    EXPECT_TEXT(run.err, "game 8: a draws as white, 0, counted");
    EXPECT_TEXT(run.err, "Score     +0 =4 -0, 50.0%");
}

Test(gtp_referee, a_resignation_loses_and_the_move_cap_draws) {
    ShellRun run = shell_run("gtp-match" ENGINE("a", "a a1 resign") ENGINE("b", "b b1 b2"));
    cr_expect_eq(run.status, 0);
    EXPECT_TEXT(run.out, "game 1: a loses as black, W+R, resigned after 2 moves");
    EXPECT_TEXT(run.out, "Score     +0 =0 -2");
    EXPECT_TEXT(run.out, "resigned             0     0     2\n");
    run = shell_run("gtp-match --max-moves 2" ENGINE("a", "a a1 a2") ENGINE("b", "b b1 b2"));
    EXPECT_TEXT(run.out, "Score     +0 =2 -0");
    EXPECT_TEXT(run.out, "move cap             0     2     0\n");
}

Test(gtp_referee, forfeits_are_told_apart_and_score_nothing) {
    static const struct {
        const char *script, *line, *row;
    } cases[] = {
        {"crash", "B+F, crash after 1 moves (genmove white: no reply)", "crash                2"},
        {"b c3 c3", "B+F, illegal move after 3 moves (c3: ", "illegal move         2"},
        {"b c3c4", "B+F, illegal move after 1 moves (c3c4: ", "illegal move         2"},
        {"refuse", "refused command after 1 moves (play black A1: no)", "refused command      2"},
        {"silent' --timeout-ms '1500", "B+F, timeout after 1 moves", "timeout              2"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ShellRun run =
            shell_run("gtp-match" ENGINE(
                          "a", "a a1 a2") " --engine $SOURCE'/tests/match/scripted-gtp-engine %s'",
                      cases[i].script);
        cr_expect_eq(run.status, 1, "%s", cases[i].script);
        EXPECT_TEXT(run.out, cases[i].line);
        EXPECT_TEXT(run.out, cases[i].row);
        EXPECT_TEXT(run.out, "Score     +0 =0 -0; black won 0, white 0\nForfeits  2");
    }
}

Test(gtp_referee, tengen_finishes_its_games) {
    ShellRun run = shell_run("gtp-match --size 5 --engine 'tengen gtp --nodes 100 --seed {game}' "
                             "--engine 'tengen gtp --nodes 10'");
    cr_expect_eq(run.status, 0, "%s", run.out);
    EXPECT_TEXT(run.out, "move cap             0     0     0\n");
}

Test(gtp_referee, refuses_what_it_cannot_hold) {
    static const Refusal refusals[] = {
        {"--engine true", "exactly two --engine", 2},
        {"--name x --engine true --engine true", "--name comes after its --engine", 2},
        {"--games 3 --engine true --engine true", "--games must be even", 2},
        {"--komi 0.3 --engine true --engine true", "komi", 1},
        {"--sgf a/b --engine true --engine true", "a/b: No such file", 1},
        {"--engine true --engine true", "true: boardsize 9: no reply", 1},
        {ENGINE("a", "a") ENGINE("b", "small"), "b: boardsize 9: no", 1},
    };
    EXPECT_REFUSALS("gtp-match", refusals);
}
