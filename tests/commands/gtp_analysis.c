// lz-analyze and its kin. Nothing here depends on which of two quiet moves the search prefers.
#include <criterion/criterion.h>
#include <math.h>
#include <stdio.h>

#include "engine/base/random.h"
#include "engine/base/strbuf.h"
#include "tests/support/shell.h"

TestSuite(gtp_analysis, .timeout = 120);

// . X X O .
// X X X O O
// O . X O .    All is settled, and white's A3 is dead: black leads by 5 less the komi.
// X X X O O
// . X X O .
#define SETTLED                                                                                    \
    "echo '(;GM[1]SZ[5]KM[0.5]AB[ba:bb][ab][ca:ce][ad][bd:be]AW[da:de][eb][ed][ac])' >game.sgf\n"

// `commands` are joined by '|'. They all arrive at once, so an analysis stops as soon as it can.
static ShellRun converse(const char *flags, const char *commands) {
    return shell_run(SETTLED "tr '|' '\\n' <<<'%s' | tengen gtp --nodes 200 %s", commands, flags);
}

static int count_of(const char *text, const char *part) {
    int count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

static double number_after(const char *text, const char *key) {
    const char *found = strstr(text, key);
    cr_assert(found, "no %s in %s", key, text);
    return strtod(found + strlen(key), NULL);
}

static void expect_lines_match(const char *commands, const char *pattern) {
    ShellRun run = shell_run("tr '|' '\\n' <<<'%s' | tengen gtp --nodes 200 | tee out | "
                             "tr '\\n' '|' | grep -qE '^%s$' || { cat out; false; }",
                             commands, pattern);
    cr_expect_eq(run.status, 0, "%s gave\n%s", commands, run.out);
}

#define VERTEX "([A-HJ][1-9]|pass)"
#define DECIMAL "-?[0-9]+\\.[0-9]+"
#define ORDER_AND_PV " order [0-9]+ pv( " VERTEX ")+"
#define LEELA "info move " VERTEX " visits [1-9][0-9]* winrate [0-9]+ prior [0-9]+" ORDER_AND_PV
#define WORTH " winrate " DECIMAL " scoreMean " DECIMAL " scoreLead " DECIMAL
#define KATAGO                                                                                     \
    "info move " VERTEX " visits [1-9][0-9]*" WORTH " prior " DECIMAL "( isSymmetryOf " VERTEX     \
    ")?" ORDER_AND_PV

Test(gtp_analysis, replies_have_the_form_that_boards_read) {
    expect_lines_match("boardsize 9|7 lz-analyze|8 name",
                       "= \\|\\|=7\\|" LEELA "( " LEELA ")*\\|\\|=8 tengen\\|\\|");
    expect_lines_match("boardsize 9|kata-analyze W rootInfo true ownership true",
                       "= \\|\\|=\\|(" KATAGO " )+rootInfo visits [0-9]+" WORTH
                       " ownership( " DECIMAL "){81}\\|\\|");
    expect_lines_match("boardsize 9|3 lz-genmove_analyze b maxmoves 1",
                       "= \\|\\|=3\\|" LEELA "\\|play " VERTEX "\\|\\|");
    expect_lines_match("boardsize 9|kata-genmove_analyze maxmoves 1 ownership false",
                       "= \\|\\|=\\|" KATAGO "\\|play " VERTEX "\\|\\|");
}

// Reads `lines` lines of info before it sends `stop`, and then prints all the other lines.
static const char *watch(const char *commands, int lines, const char *stop) {
    return shell_run(SETTLED "mkfifo in out; tengen gtp <in >out & exec 3>in 4<out\n"
                             "tr '|' '\\n' <<<'%s' >&3\n"
                             "for ((n = 0; n < %d; )); do read -r line <&4 || exit\n"
                             "  [[ $line == info* ]] && n=$((n + 1)) &&\n"
                             "  grep -o 'rootInfo visits [0-9]*' <<<$line\n"
                             "done; printf '%s' >&3; exec 3>&-; grep -v ^info <&4; wait",
                     commands, lines, stop)
        .out;
}

Test(gtp_analysis, it_reports_at_intervals_until_any_line_or_the_end_of_the_input) {
    cr_expect_str_eq(watch("lz-analyze 1", 3, "5 name\\n"), "\n=5 tengen\n\n");
    cr_expect_str_eq(watch("lz-analyze b interval 0", 3, "\\n"), "\n");
    cr_expect_str_eq(watch("kata-analyze 1", 3, ""), "\n");
    const char *out = watch("kata-analyze 2 rootInfo true", 2, "\\r\\n");
    cr_expect_gt(number_after(strchr(out, '\n'), "visits"), number_after(out, "visits"));
}

Test(gtp_analysis, a_search_that_is_solved_still_takes_the_next_line) {
    cr_expect_str_eq(
        watch("loadsgf game.sgf|play w pass|lz-analyze b allow b pass 1", 1, "name\\n"),
        "\n= tengen\n\n");
}

Test(gtp_analysis, the_figures_are_those_of_the_side_that_is_asked_about) {
    static const struct {
        const char *commands;
        double lead, win_rate;
    } cases[] = {
        {"play w pass|kata-analyze allow b pass 1", 4.5, 1},
        {"play b pass|kata-analyze allow w pass 1", -4.5, 0},
        {"komi 7|play b pass|kata-analyze w allow w pass 1", 2, 1},
        {"komi 9000|play w pass|kata-analyze b allow b pass 1", -8995, 0},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char commands[256];
        snprintf(commands, sizeof commands, "loadsgf game.sgf|%s", cases[i].commands);
        const char *out = converse("", commands).out;
        cr_expect_eq(number_after(out, "scoreLead"), cases[i].lead, "%s", out);
        cr_expect_eq(number_after(out, "winrate"), cases[i].win_rate, "%s", out);
    }
    EXPECT_TEXT(converse("", "loadsgf game.sgf|play w pass|lz-analyze allow b pass 1").out,
                " winrate 10000 ");
}

// Black holds the three columns on the left.
Test(gtp_analysis, ownership_runs_in_rows_from_the_left_for_the_side_to_move) {
    for (int sign = 1; sign >= -1; sign -= 2) {
        const char *out =
            converse("", sign > 0 ? "loadsgf game.sgf|kata-genmove_analyze b ownership true"
                                  : "loadsgf game.sgf|kata-genmove_analyze w ownership true")
                .out;
        char *next = strstr(out, "ownership");
        cr_assert(next, "%s", out);
        next += strlen("ownership");
        double left = 0, right = 0;
        for (int i = 0; i < 25; i++)
            *(i % 5 < 3 ? &left : &right) += sign * strtod(next, &next);
        cr_expect(left > 15 / 2.0 && right < -10 / 2.0, "%s", out);
    }
}

Test(gtp_analysis, avoid_and_allow_choose_the_candidates) {
    const char *out = converse("", "lz-analyze minmoves 9 allow b A1,t19,,K10 1 allow b pass 2 "
                                   "avoid b K10 1 avoid b A1 0 avoid w pass 1")
                          .out;
    cr_expect_eq(count_of(out, "info move"), 3, "%s", out);
    EXPECT_TEXT(out, "move A1 ");
    EXPECT_TEXT(out, "move T19 ");
    EXPECT_TEXT(out, "move pass ");
    out = converse("", "kata-genmove_analyze w allow w C7 1|play b C7").out;
    EXPECT_TEXT(out, "\nplay C7\n\n? illegal move\n");
    cr_expect_str_eq(converse("", "play b A1|lz-analyze allow w A1 1").out,
                     "= \n\n? avoid and allow leave no legal move\n\n");
}

Test(gtp_analysis, what_it_cannot_do_it_says_apart) {
    ShellRun run = converse("", "kata-analyze pvVisits true avoid b D4 30");
    EXPECT_TEXT(run.out, "info move");
    EXPECT_TEXT(run.err, "pvVisits is left out");
    EXPECT_TEXT(run.err, "avoid holds for the first move alone");
    cr_expect_str_eq(converse("", "kata-analyze pvVisits false avoid b D4 2 avoid w D4 1").err, "");
}

Test(gtp_analysis, minmoves_and_maxmoves_bound_the_list_and_mirror_images_are_named) {
    cr_expect_eq(count_of(converse("", "play b C4|lz-analyze minmoves 20").out, "info move"), 20);
    cr_expect_eq(count_of(converse("", "lz-analyze minmoves 9 maxmoves 2").out, "info move"), 2);
    const char *out = converse("", "kata-analyze allow b D4,D16,Q4,Q16 1").out;
    cr_expect(count_of(out, "info move") == 4 && count_of(out, "isSymmetryOf") == 3, "%s", out);
}

Test(gtp_analysis, watching_changes_neither_the_game_nor_the_choice) {
    for (int level = 4; level <= 10; level += 6) {
        ShellRun run = shell_run(
            "game() { printf '%%s\\n' 'boardsize 7' \"$1 b\" \"$2\" \"$1 w\" \"$1 b\" showboard |\n"
            "  tengen gtp --nodes 200 --level %d --seed 3 | tail -n 11; }\n"
            "game genmove name >plain; grep -c '[XO]' plain &&\n"
            "game lz-genmove_analyze 'kata-analyze b' | diff plain -",
            level);
        cr_expect_eq(run.status, 0, "%s", run.out);
    }
    EXPECT_TEXT(converse("--resign 40", "loadsgf game.sgf|komi 99|lz-genmove_analyze b").out,
                "\nplay resign\n\n");
}

Test(gtp_analysis, any_arguments_get_exactly_one_reply) {
    // clang-format off
    static const char *const words[] = {
        "b", "W", "0", "1", "3", "99999999999", "-1", "interval", "minmoves", "maxmoves", "true",
        "avoid", "allow b", "avoid w a1,b2 2", "allow b c3,pass 1", "ownership", "rootInfo true",
        "a1", ",", "z9,", "a1,,e5"};
    // clang-format on
    enum { COMMANDS = 300 };
    static char commands[COMMANDS * 160];
    StrBuf text = strbuf_init(commands, sizeof commands);
    Random random = {17};
    strbuf_add(&text, "boardsize 5");
    for (int i = 0; i < COMMANDS; i++) {
        strbuf_add(&text, i % 2 ? "|lz-analyze" : "|kata-analyze");
        for (int count = random_below(&random, 6); count > 0; count--)
            strbuf_addf(&text, " %s", words[random_below(&random, sizeof words / sizeof *words)]);
    }
    ShellRun run = converse("", commands);
    int answered = count_of(run.out, "\n\n=\ninfo "), refused = count_of(run.out, "\n\n? ");
    cr_expect(run.status == 0 && answered > COMMANDS / 10 && refused > COMMANDS / 10);
    cr_expect_eq(answered + refused, COMMANDS);
    cr_expect_eq(count_of(run.out, "\n\n"), COMMANDS + 1);
}
