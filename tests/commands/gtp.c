#include <criterion/criterion.h>
#include <stdio.h>

#include "tests/support/shell.h"

TestSuite(gtp, .timeout = 120);

// The lines of the replies to `commands`; both are joined by '|'. `before` is a shell command.
static ShellRun converse(const char *before, const char *flags, const char *commands) {
    return shell_run(
        "%s\ntr '|' '\\n' <<<'%s' | tengen gtp %s | sed '/^$/d; s/ $//' | tr '\\n' '|'", before,
        commands, flags);
}

static const char *replies(const char *commands) {
    return converse("", "--nodes 300", commands).out;
}

#define EXPECT_REPLIES(commands, expected) cr_expect_str_eq(replies(commands), expected)

// The replies to what follows the loading of a game file.
static const char *replies_after(const char *sgf, const char *flags, const char *commands) {
    char before[1024], all[1024];
    snprintf(before, sizeof before, "echo '%s' >game.sgf", sgf);
    snprintf(all, sizeof all, "loadsgf game.sgf|%s", commands);
    const char *out = converse(before, flags, all).out;
    cr_assert(strncmp(out, "=|", 2) == 0, "%s", out);
    return out + 2;
}

#define EXPECT_AFTER(sgf, commands, expected)                                                      \
    cr_expect_str_eq(replies_after(sgf, "--nodes 300", commands), expected)

// . X X O .
// X X X O O
// O . X O .    White's A3 is dead. Black leads by 5 without it, and by 2 as the board stands.
// X X X O O
// . X X O .
#define ONE_DEAD_STONE "(;GM[1]SZ[5]KM[0.5]AB[ba:bb][ab][ca:ce][ad][bd:be]AW[da:de][eb][ed][ac])"
// . O . X .
// O O X X X    Whoever fills C5 is captured.
// O O O X X
// O O O X X
// O O O X X
#define SEKI "(;GM[1]SZ[5]KM[0]AB[da:de][cb][eb:ee]AW[ba:be][ab:ae][cc:ce])"
// Black's C3 takes B3, and white's B3 would take it back.
#define KO "(;GM[1]SZ[5]AB[ac][bb][bd]AW[bc][cb][cd][dc]PL[B])"

Test(gtp, replies_are_framed_as_the_protocol_says) {
    cr_expect_str_eq(shell_run("printf 'protocol_version\\n7 name\\n8 dance\\nclear_board\\n"
                               "9 quit\\nname\\n' | tengen gtp")
                         .out,
                     "= 2\n\n=7 tengen\n\n?8 unknown command\n\n= \n\n=9 \n\n");
    cr_expect_str_eq(converse("", "--name KataGo", "name").out, "= KataGo|");
    EXPECT_REPLIES("version|12|NAME",
                   "= " TENGEN_VERSION "|?12 unknown command|? unknown command|");
}

Test(gtp, comments_control_characters_and_blank_lines_are_dropped) {
    ShellRun run =
        shell_run("printf '# hello\\r\\n\\r\\n \\t\\n1\\tna\\001m\\000e\\177 # who?\\r\\n"
                  "  2   known_command\\tplay#\\nname' | tengen gtp");
    cr_expect_str_eq(run.out, "=1 tengen\n\n=2 true\n\n= tengen\n\n");
    cr_expect_eq(run.status, 0);
}

Test(gtp, an_overlong_line_is_refused_unless_the_excess_is_a_comment) {
    cr_expect_str_eq(
        shell_run("printf '1 komi 1%%9000s\\n2 name #%%9000s\\n%%9000s\\n3 name\\n' 2 x name |"
                  "tengen gtp")
            .out,
        "?1 the line is longer than 8190 bytes\n\n=2 tengen\n\n"
        "? the line is longer than 8190 bytes\n\n=3 tengen\n\n");
}

Test(gtp, lists_what_it_knows_and_the_manual_has_it_all) {
    EXPECT_REPLIES("known_command genmove|known_command dance", "= true|= false|");
    ShellRun run = shell_run("for name in $(echo list_commands | tengen gtp | tr -d =); do\n"
                             "  echo known_command $name | tengen gtp | grep -q true &&\n"
                             "  grep -q \"\\`$name[ \\`]\" $SOURCE/docs/gtp.md && echo $name\n"
                             "done | tr '\\n' ' '");
    cr_expect_str_eq(run.out, "protocol_version name version known_command list_commands quit "
                              "gogui-interrupt boardsize clear_board komi kgs-rules fixed_handicap "
                              "place_free_handicap set_free_handicap loadsgf time_settings "
                              "kgs-time_settings time_left play genmove "
                              "reg_genmove kgs-genmove_cleanup undo showboard final_score "
                              "final_status_list lz-analyze kata-analyze lz-genmove_analyze "
                              "kata-genmove_analyze ");
}

Test(gtp, failures_use_the_standard_phrase_and_give_the_cause_apart) {
    static const struct {
        const char *command, *phrase, *cause;
    } cases[] = {
        {"boardsize 20", "unacceptable size", "the sizes are 2 to 19"},
        {"boardsize 1", "unacceptable size", "the sizes are 2 to 19"},
        {"boardsize 9x", "syntax error", "expected a whole number, not '9x'"},
        {"boardsize", "syntax error", "too few arguments"},
        {"clear_board now", "syntax error", "too many arguments"},
        {"komi nan", "syntax error", "expected a number"},
        {"play red a1", "syntax error", "one of black, white, b, w, not 'red'"},
        {"play b 11", "syntax error", "play: "},
        {"play b a1b2", "syntax error", "play: "},
        {"play b a20", "illegal move", "play: "},
        {"genmove", "syntax error", "too few"},
        {"undo", "cannot undo", "no move has been played"},
        {"fixed_handicap 10", "invalid number of stones", "2 to 9"},
        {"place_free_handicap 1", "invalid number of stones", "2 to 360"},
        {"set_free_handicap d4", "bad vertex list", "2 to 360"},
        {"set_free_handicap d4 D4", "bad vertex list", "D4 is not a free point"},
        {"set_free_handicap d4 pass", "bad vertex list", "pass is not a free point"},
        {"lz-analyze blue", "syntax error", "one of black, white"},
        {"lz-analyze b 1.5", "syntax error", "expected a whole number, not '1.5'"},
        {"lz-analyze 10 b", "syntax error", "pvEdgeVisits, noResultValue, not 'b'"},
        {"lz-analyze ownership true", "syntax error", "ownership needs kata-analyze"},
        {"kata-analyze ownership yes", "syntax error", "one of false, true"},
        {"kata-analyze avoid b d4", "syntax error", "too few arguments after avoid"},
        {"kata-analyze avoid b d4,d5x 1", "syntax error", "kata-analyze: "},
        {"lz-genmove_analyze allow b a20 1", "syntax error", "lz-genmove_analyze: "},
        {"final_status_list ill", "syntax error", "one of alive, dead, seki"},
        {"kgs-time_settings byoyomi 1", "syntax error", "are 3, not 1"},
        {"time_left b soon 0", "syntax error", "not 'soon'"},
        {"loadsgf missing.sgf", "cannot load file", "missing.sgf: No such file"},
        {"loadsgf .", "cannot load file", "is not a file"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ShellRun run = converse("", "", cases[i].command);
        char expected[64];
        snprintf(expected, sizeof expected, "? %s|", cases[i].phrase);
        cr_expect_str_eq(run.out, expected, "%s: %s", cases[i].command, run.out);
        EXPECT_TEXT(run.err, cases[i].cause);
    }
}

Test(gtp, shows_the_board_with_no_column_i) {
    EXPECT_REPLIES("boardsize 3|komi -2|play W a1|play Black A2|play b B1|play w c3|showboard",
                   "=|=|=|=|=|=|=|   A B C| 3 . . O 3| 2 X . . 2| 1 . X . 1|   A B C|"
                   "black has captured 1, white 0; komi -2|");
    const char *out = replies("boardsize 10|play b i1|play b j10|showboard");
    EXPECT_TEXT(out, "=|? ");
    EXPECT_TEXT(out, "   A B C D E F G H J K|10 . . . . . . . . X . 10|");
}

Test(gtp, refuses_taken_points_suicide_and_ko) {
    EXPECT_REPLIES("boardsize 5|play b a2|play w a2|play b b1|play w a1|play b a1",
                   "=|=|? illegal move|=|? illegal move|=|");
    EXPECT_AFTER(KO, "play b c3|play w b3|play w e5|play b e1|play w b3",
                 "=|? illegal move|=|=|=|");
}

Test(gtp, play_resumes_after_two_passes_and_superko_remembers) {
    EXPECT_AFTER(KO, "play b c3|play w pass|play b PASS|play w b3|play w pass|play w e5|play w b3",
                 "=|=|=|? illegal move|=|=|=|");
    EXPECT_NO_TEXT(replies("boardsize 9|play b pass|play w pass|genmove b|genmove b"), "pass");
}

Test(gtp, the_stoical_rule_bars_a_capture_after_a_capture) {
    static const char sgf[] = "(;GM[1]SZ[5]AB[ad][ea]AW[ae][eb]PL[B])";
    static const char commands[] = "play b b1|play w d5";
    cr_expect_str_eq(replies_after(sgf, "--rule area", commands), "=|=|");
    cr_expect_str_eq(replies_after(sgf, "--rule stoical", commands), "=|? illegal move|");
}

Test(gtp, undo_takes_back_one_command_whoever_moved) {
    EXPECT_REPLIES("boardsize 2|play w a1|play b a2|play b b1|play b pass|play w pass|undo|undo|"
                   "undo|showboard|undo|undo|undo",
                   "=|=|=|=|=|=|=|=|=|=|   A B| 2 X . 2| 1 O . 1|   A B|"
                   "black has captured 0, white 0; komi 7.5|=|=|? cannot undo|");
    EXPECT_REPLIES("play b a1|clear_board|undo|fixed_handicap 2|undo",
                   "=|=|? cannot undo|= D4 Q16|? cannot undo|");
}

Test(gtp, genmove_plays_and_reg_genmove_does_not) {
    cr_expect_str_eq(replies_after(ONE_DEAD_STONE, "--nodes 300 --rule tromp_taylor",
                                   "reg_genmove b|undo|genmove b|play w b3|undo|undo"),
                     "= B3|? cannot undo|= B3|? illegal move|=|? cannot undo|");
}

Test(gtp, plays_a_whole_game_repeatably_and_the_seed_varies_it) {
    ShellRun run =
        shell_run("game() { { echo boardsize 8; yes $'genmove b\\ngenmove w' | head -200; } |\n"
                  "  tengen gtp --nodes 50 --seed $1 | tr -d '\\n'; }\n"
                  "game 1 >one; game 1 | cmp - one && ! game 4294967295 | cmp -s - one && cat one");
    cr_expect_eq(run.status, 0);
    EXPECT_TEXT(run.out, "= pass= pass");
    EXPECT_NO_TEXT(run.out, "?");
    EXPECT_NO_TEXT(run.out, "resign");
}

Test(gtp, resigns_only_when_asked_to) {
    static const char commands[] = "komi 30|genmove b|undo";
    EXPECT_NO_TEXT(replies_after(ONE_DEAD_STONE, "--nodes 300", commands), "resign");
    cr_expect_str_eq(replies_after(ONE_DEAD_STONE, "--nodes 300 --resign 5", commands),
                     "=|= resign|? cannot undo|");
    EXPECT_NO_TEXT(replies_after(ONE_DEAD_STONE, "--nodes 300 --resign 5", "komi 30|genmove w"),
                   "resign");
}

Test(gtp, counts_without_the_dead_stones) {
    EXPECT_AFTER(ONE_DEAD_STONE,
                 "play b pass|play w pass|final_score|final_status_list dead|"
                 "final_status_list seki|komi 5|final_score|komi 12|final_score|play w a3",
                 "=|=|= B+4.5|= A3|=|=|= 0|=|= W+7|? illegal move|");
    const char *alive = replies_after(ONE_DEAD_STONE, "", "final_status_list alive");
    cr_expect_eq(strlen(alive), strlen("= ") + 18 * strlen("A1 "), "%s", alive);
    EXPECT_TEXT(alive, "|D5 ");
    EXPECT_REPLIES("final_score|final_status_list alive", "= W+7.5|=|");
}

Test(gtp, counts_and_passes_by_its_rule) {
    static const char commands[] = "final_score|final_status_list dead|play w pass|genmove b";
    cr_expect_str_eq(replies_after(ONE_DEAD_STONE, "--nodes 300 --rule territory", commands),
                     "= B+1.5|= A3|=|= pass|");
    cr_expect_str_eq(replies_after(ONE_DEAD_STONE, "--nodes 300 --rule tromp_taylor", commands),
                     "= B+1.5|=|=|= B3|");
    EXPECT_AFTER("(;SZ[3]KM[0]RU[Japanese]AB[ba:bc])",
                 "final_score|kgs-rules chinese|final_score|kgs-rules japanese|final_score",
                 "= B+6|=|= B+9|=|= B+6|");
}

Test(gtp, a_seki_is_neither_alive_nor_dead) {
    EXPECT_AFTER(SEKI, "final_status_list dead|final_status_list alive|final_score", "=|=|= W+2|");
    EXPECT_TEXT(replies_after(SEKI, "", "final_status_list seki"), "|B5 ");
}

Test(gtp, cleans_up_before_it_passes) {
    const char *out = replies_after(ONE_DEAD_STONE, "--nodes 300",
                                    "play w pass|kgs-genmove_cleanup b|play w pass|"
                                    "kgs-genmove_cleanup b|final_status_list dead");
    cr_expect_str_eq(out, "=|= B3|=|= pass|=|");
}

Test(gtp, fixed_handicaps_are_those_of_the_protocol) {
    EXPECT_REPLIES("fixed_handicap 3|fixed_handicap 2|clear_board|fixed_handicap 5|clear_board|"
                   "fixed_handicap 6|clear_board|fixed_handicap 7|clear_board|fixed_handicap 9",
                   "= D4 Q16 D16|? board not empty|=|= D4 Q16 D16 Q4 K10|=|"
                   "= D4 Q16 D16 Q4 D10 Q10|=|= D4 Q16 D16 Q4 D10 Q10 K10|=|"
                   "= D4 Q16 D16 Q4 D10 Q10 K4 K16 K10|");
    EXPECT_REPLIES("boardsize 9|fixed_handicap 8|boardsize 13|fixed_handicap 2|boardsize 12|"
                   "fixed_handicap 5|fixed_handicap 2|boardsize 7|fixed_handicap 5|boardsize 6|"
                   "fixed_handicap 2",
                   "=|= C3 G7 C7 G3 C5 G5 E3 E7|=|= D4 K10|=|? invalid number of stones|= C3 K10|=|"
                   "? invalid number of stones|=|? invalid number of stones|");
}

Test(gtp, free_handicaps_may_fill_all_but_one_point) {
    ShellRun run = shell_run("printf 'place_free_handicap 361\\nplace_free_handicap 360\\n' |"
                             "tengen gtp | grep = | tr ' ' '\\n' | sort -u | grep -c '[0-9]'");
    cr_expect_str_eq(run.out, "360\n");
    EXPECT_REPLIES("boardsize 5|place_free_handicap 2|set_free_handicap a1 b1|play w c3",
                   "=|= C3 B4|? board not empty|? illegal move|");
    EXPECT_REPLIES("boardsize 2|set_free_handicap a1 b1 a2 b2|set_free_handicap a1 c1|"
                   "set_free_handicap a1 b2|play w a1",
                   "=|? bad vertex list|? bad vertex list|=|? illegal move|");
}

Test(gtp, kgs_rules_give_white_points_for_the_handicap) {
    EXPECT_REPLIES("boardsize 3|komi 0|set_free_handicap a2 b2 c2 b1 b3|final_score|"
                   "kgs-rules chinese|final_score|kgs-rules aga|final_score|kgs-rules japanese|"
                   "kgs-rules new_zealand|final_score",
                   "=|=|=|= B+9|=|= B+4|=|= B+5|=|=|= B+9|");
}

Test(gtp, the_komi_may_be_any_number) {
    EXPECT_REPLIES(
        "boardsize 5|komi 6.25|final_score|komi -1000.1|final_score|komi 1e30|final_score|"
        "genmove b|undo|komi 0.3|play b c3|final_score",
        "=|=|= W+6.25|=|= B+1000.1|=|= W+1e+30|= C3|=|=|=|= B+24.7|");
}

Test(gtp, a_file_without_a_komi_leaves_it_as_it_was) {
    EXPECT_AFTER("(;SZ[5])", "komi 3.25|loadsgf game.sgf|final_score", "=|=|= W+3.25|");
    EXPECT_AFTER("(;SZ[5]KM[7.5])", "komi 3|loadsgf game.sgf|final_score", "=|=|= W+7.5|");
}

Test(gtp, loadsgf_numbers_the_moves_as_the_file_does) {
    static const char *const files[] = {"(;SZ[5]HA[2];B[aa];B[ca];W[ea];B[ba])",
                                        "(;SZ[5];B[aa];B[ca];W[ea];B[ba])"};
    static const char *const rows[] = {" 5 . . . . . 5", " 5 X . . . . 5", " 5 X . X . . 5",
                                       " 5 X . X . O 5", " 5 X X X . O 5"};
    for (int i = 0; i < 10; i++) {
        char commands[64];
        snprintf(commands, sizeof commands, "loadsgf game.sgf %d|showboard", i % 5 + 1);
        EXPECT_TEXT(replies_after(files[i / 5], "", commands), rows[i % 5]);
    }
}

Test(gtp, loads_a_game_up_to_a_move) {
    static const char sgf[] = "(;GM[1]SZ[3]KM[2]HA[2]AB[aa][cc];W[bb];B[ba];W[])";
    EXPECT_AFTER(sgf, "showboard|undo|undo|undo|undo",
                 "=|   A B C| 3 X X . 3| 2 . O . 2| 1 . . X 1|   A B C|"
                 "black has captured 0, white 0; komi 2|=|=|=|? cannot undo|");
    EXPECT_TEXT(replies_after(sgf, "", "loadsgf game.sgf 2|showboard"), " 3 X . . 3| 2 . O . 2|");
    EXPECT_TEXT(replies_after(sgf, "", "loadsgf game.sgf 1|showboard"), " 3 X . . 3| 2 . . . 2|");
    EXPECT_TEXT(replies_after(sgf, "", "loadsgf game.sgf 99|showboard"), " 3 X X . 3|");
}

Test(gtp, a_file_that_cannot_be_loaded_changes_nothing) {
    ShellRun run =
        converse("echo '(;GM[1]SZ[9];B[aa];W[aa])' >twice; echo '(;SZ[25])' >wide; >empty", "",
                 "boardsize 2|play b a1|loadsgf twice|loadsgf wide|loadsgf empty|"
                 "showboard");
    EXPECT_TEXT(run.out, "=|=|? cannot load file|? cannot load file|? cannot load file|=|   A B|"
                         " 2 . . 2| 1 X . 1|");
    EXPECT_TEXT(run.err, "move 2");
}

// Each would outlast the suite's timeout if its limit were not heeded.
Test(gtp, the_clock_and_an_interrupt_end_a_search) {
    static const char *const scripts[] = {
        "time_settings 1 0 0|genmove b",
        "kgs-time_settings byoyomi 0 0.05 3|genmove b",
        "kgs-time_settings canadian 0 1 25|genmove b",
        "kgs-time_settings absolute 900000|time_left b 0 0|genmove b",
        "kgs-time_settings none|gogui-interrupt|genmove b|# interrupt",
    };
    for (size_t i = 0; i < sizeof scripts / sizeof *scripts; i++) {
        const char *out = converse("", "--time-ms 1000000", scripts[i]).out;
        EXPECT_NO_TEXT(out, "?");
        EXPECT_TEXT(out, "=|= ");
    }
}

Test(gtp, refuses_wrong_options) {
    static const Refusal refusals[] = {
        {"--rule japanese", "--rule takes area, territory, tromp_taylor or stoical", 2},
        {"--nodes 0", "--nodes must be a whole number from 1", 2},
        {"--level 11", "from 1 to 10", 2},
        {"--seed 4294967296", "--seed must be", 2},
        {"--resign 51", "from 0 to 50", 2},
        {"--name ''", "--name takes one line", 2},
        {"--name $'a\\n\\nb'", "--name takes one line", 2},
        {"game.sgf", "unexpected 'game.sgf'", 2},
    };
    EXPECT_REFUSALS("tengen gtp", refusals);
}
