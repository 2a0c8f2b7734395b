#include <criterion/criterion.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "server/commands/gomocup/info.h"
#include "tests/support/shell.h"

TestSuite(gomocup, .timeout = 120);

// The replies to lines that are joined by '|', without the messages.
static const char *replies(const char *lines) {
    return shell_run("tr '|' '\\n' <<<'INFO max_node 3000|%s' | sed 's/$/\\r/' | tengen gomocup | "
                     "grep -v ^MESSAGE | tr '\\n' '|'",
                     lines)
        .out;
}

#define EXPECT_REPLIES(lines, expected) cr_expect_str_eq(replies(lines), expected)

// The engine has h8, i8, j8, l8 and m8, so that k8 (10,7) makes six.
#define SIX_TO_MAKE "7,7,1|0,0,2|8,7,1|0,2,2|9,7,1|0,4,2|11,7,1|0,6,2|12,7,1|0,8,2|"
// The opponent's four on row 3, open at 6,3 only.
#define FOUR_TO_BLOCK "2,3,2|1,3,1|3,3,2|9,9,1|4,3,2|12,9,1|5,3,2|"

Test(gomocup, greets_and_sizes) {
    EXPECT_REPLIES("start 20||RESTART|RECTSTART 9,9|start 15 15|END|START 15", "OK|OK|OK|OK|");
    EXPECT_TEXT(replies("about"), "name=\"tengen\", version=\"");
    EXPECT_REPLIES("START 23|RECTSTART 9,10|BEGIN|BOARD|1,1,1|DONE",
                   "ERROR the board must be a square of 5 to 22|"
                   "ERROR the board must be a square of 5 to 22|"
                   "ERROR START must come first|ERROR START must come first|");
    EXPECT_REPLIES("DANCE now|INFO colour blue|START 15", "UNKNOWN command DANCE|OK|");
    cr_expect_str_eq(
        shell_run("ln -s $(which tengen) pbrain-tengen; printf 'START 15' | ./pbrain-tengen").out,
        "OK\n");
}

Test(gomocup, x_is_the_column_and_1_is_the_engine) {
    EXPECT_REPLIES("START 15|BOARD|" FOUR_TO_BLOCK "DONE", "OK|6,3|");
    EXPECT_REPLIES("START 15|BOARD|2,3,1|1,3,2|3,3,1|9,9,2|4,3,1|12,9,2|5,3,1|0,14,2|DONE|TURN 0,0",
                   "OK|6,3|ERROR the game is over|");
}

Test(gomocup, follows_the_rule) {
    EXPECT_REPLIES("START 15|BOARD|" SIX_TO_MAKE "DONE", "OK|10,7|");
    EXPECT_NO_TEXT(replies("START 15|INFO rule 1|BOARD|" SIX_TO_MAKE "DONE|TURN 14,14"), "ERROR");
    EXPECT_NO_TEXT(replies("INFO rule 4|START 15|BOARD|" SIX_TO_MAKE "DONE"), "10,7");
    EXPECT_REPLIES("INFO rule 2|START 15|YXBOARD|" SIX_TO_MAKE "DONE|YXSHOWFORBID",
                   "OK|FORBID 1007.|");
    // One stone behind, the engine is white, for whom six is a win.
    EXPECT_REPLIES("INFO rule 4|START 15|BOARD|" SIX_TO_MAKE "0,10,2|DONE", "OK|10,7|");
}

Test(gomocup, a_wrong_line_changes_nothing) {
    EXPECT_REPLIES("START 15|YXBOARD|" FOUR_TO_BLOCK "DONE|TURN 15,0|TURN 2,3|TURN x|TAKEBACK 0,0|"
                   "BOARD|1,1,1|1,1,2|2,2,1|DONE|BOARD|1,1,3|DONE|YXNBEST 1",
                   "OK|ERROR 15,0 is off the board|ERROR 2,3 is taken|ERROR a point is written x,y|"
                   "ERROR no stone is on 0,0|ERROR 1,1 is taken|"
                   "ERROR a stone is written x,y,1 or x,y,2|6,3|");
}

Test(gomocup, an_overlong_line_is_one_command) {
    ShellRun run = shell_run("printf 'INFO folder %%020000d\\nSTART 15\\n' 0 | tengen gomocup");
    cr_expect_str_eq(run.out, "OK\n");
}

Test(gomocup, a_setting_that_cannot_be_met_is_reported_until_it_is_mended) {
    EXPECT_REPLIES(
        "START 15|INFO rule 12|BEGIN|INFO rule 0|INFO level 11|BEGIN|INFO level 10|"
        "BOARD|" FOUR_TO_BLOCK "DONE",
        "OK|ERROR rule must be 0 (freestyle), 1 (standard), 2 or 4 (renju), or 8 or 9 (caro)|"
        "ERROR level must be a whole number from 1 to 10|6,3|");
}

Test(gomocup, takes_stones_back) {
    EXPECT_REPLIES("START 15|BOARD|" FOUR_TO_BLOCK "DONE|TAKEBACK 6,3|TAKEBACK 5,3|TURN 5,3",
                   "OK|6,3|OK|OK|6,3|");
}

Test(gomocup, a_new_game_forgets_the_last) {
    for (int table_kb = 1024; table_kb <= 65536; table_kb *= 64) {
        ShellRun run = shell_run("game='BOARD\\n7,7,1\\n8,6,2\\n9,7,1\\n6,7,2\\nDONE'\n"
                                 "printf \"INFO max_depth 8\\nINFO hash_size %d\\nSTART "
                                 "15\\n$game\\n$game\\nRESTART\\n$game\" |\n"
                                 "tengen gomocup | awk '/nodes/ {print $7}'",
                                 table_kb);
        char *rest = run.out;
        long first = strtol(rest, &rest, 10), again = strtol(rest, &rest, 10);
        cr_expect_lt(again, first, "the table was not kept: %s", run.out);
        cr_expect_eq(strtol(rest, NULL, 10), first);
    }
}

Test(gomocup, lists_the_best_moves_with_two_threads) {
    ShellRun run =
        shell_run("printf 'INFO max_node 50000\\nINFO thread_num 2\\nSTART 15\\nYXBOARD\\n"
                  "7,7,2\\nDONE\\nYXNBEST 3\\n' | tengen gomocup | "
                  "grep -Ec '^MESSAGE depth [0-9]+ score [-+][0-9]+ nodes .* speed .* pv '");
    cr_expect_str_eq(run.out, "3\n");
}

// Two searches printed the same count, and it is above `least`.
static void expect_same_nodes(const char *counts, long least) {
    char *rest = NULL;
    long nodes = strtol(counts, &rest, 10);
    cr_expect_gt(nodes, least);
    cr_expect_eq(nodes, strtol(rest, NULL, 10), "%s", counts);
}

// The network looks near the last two moves.
Test(gomocup, searches_as_the_api_does_after_the_same_moves) {
    ShellRun run = shell_run(
        "printf '%%s\\n' 'INFO max_depth 8' 'START 15' BOARD 7,7,1 8,6,2 9,7,1 6,8,2 2,12,1 9,6,2 "
        "DONE | tengen gomocup | grep -Eo 'nodes [0-9]+' | cut -d' ' -f2; "
        "echo '{\"moves\":\"h8i9j8g7c3j9\", \"depth\":8}' | tengen analyze - | jq .search.nodes");
    expect_same_nodes(run.out, 1000);
}

Test(gomocup, taking_back_an_early_stone_keeps_the_order_of_the_rest) {
    ShellRun run = shell_run(
        "nodes() { printf '%%s\\n' 'INFO max_depth 8' 'START 15' YXBOARD \"$@\" 'TURN 9,6' |"
        "  tengen gomocup | grep -Eo 'nodes [0-9]+' | cut -d' ' -f2; }; "
        "stones='8,6,2 9,7,1 6,8,2 2,12,1'; nodes 7,7,1 $stones 0,0,2 DONE 'TAKEBACK 0,0'; "
        "nodes 7,7,1 0,0,2 $stones DONE 'TAKEBACK 0,0'");
    expect_same_nodes(run.out, 300);
}

#define ENDLESS_SEARCH "INFO timeout_turn 3600000\\nSTART 15\\nYXBOARD\\n7,7,2\\nDONE\\nYXNBEST 2"

Test(gomocup, a_search_is_cut_short_whatever_is_queued_first) {
    static const char *const orders[] = {
        "echo yxstop",
        "echo END",
        "printf 'INFO time_left 9000\\r\\nINFO  timeout_turn 0\\r\\n'",
        "printf 'yxquerydatabaseall\\n7,7\\ndone\\nyxstop\\n'",
        "printf 'yxshowforbid\\nend\\n'",
        "printf 'YXNBEST 1\\nyxstop\\n'",
        "printf yx; sleep 0.05; echo stop",
        "yes 'INFO show_detail 3' | head -5000; echo yxstop",
    };
    for (size_t i = 0; i < sizeof orders / sizeof *orders; i++) {
        // The OK shows that the engine has read the first lines.
        ShellRun run = shell_run("coproc tengen gomocup; exec 3<&${COPROC[0]} 4>&${COPROC[1]}\n"
                                 "cat <<<$'" ENDLESS_SEARCH "' >&4; read -r <&3; { %s; } >&4\n"
                                 "timeout 10 grep -Em1 '^[0-9]+,[0-9]+$' <&3 || ! kill $COPROC_PID",
                                 orders[i]);
        cr_expect_eq(run.status, 0, "%s", orders[i]);
    }
}

Test(gomocup, a_script_gets_whole_searches) {
    static const char *const tails[] = {"END", "INFO timeout_turn 0\\nTURN 0,0\\nEND"};
    for (size_t i = 0; i < sizeof tails / sizeof *tails; i++) {
        ShellRun run = shell_run("printf 'INFO max_depth 9\\nSTART 15\\nTURN 7,7\\n%s\\n' >script\n"
                                 "tengen gomocup <script | grep -m1 MESSAGE",
                                 tails[i]);
        EXPECT_TEXT(run.out, "depth 9 ");
    }
}

Test(gomocup, a_list_that_is_not_wanted_gets_no_answers) {
    EXPECT_REPLIES("yxquerydatabaseallt|7,7|8,8|done|yxquerydatabaseall|START 15|7,7",
                   "OK|UNKNOWN command 7,7|");
    EXPECT_REPLIES("yxblock|7,7|done|done", "UNKNOWN command yxblock|UNKNOWN command done|");
}

Test(gomocup, swap2_takes_the_better_colour) {
    EXPECT_REPLIES("START 15|SWAP2BOARD|7,7|0,0|8,7|DONE", "OK|SWAP|");
    EXPECT_REPLIES("START 15|SWAP2BOARD|7,7|0,0|8,7|14,14|8,8|DONE", "OK|SWAP|");
    const char *as_white = replies("START 15|SWAP2BOARD|0,0|7,7|14,14|8,7|0,14|DONE|TURN 14,0");
    EXPECT_NO_TEXT(as_white, "SWAP");
    EXPECT_NO_TEXT(as_white, "ERROR");
    EXPECT_REPLIES("START 15|SWAP2BOARD|7,7|DONE", "OK|ERROR SWAP2BOARD takes 0, 3 or 5 stones|");
}

Test(gomocup, swap2_proposes_a_level_opening) {
    ShellRun run =
        shell_run("points=$(printf 'INFO max_node 400000\\nSTART 15\\nSWAP2BOARD\\nDONE\\n' | "
                  "tengen gomocup | "
                  "tail -1); moves=$(sed -E 's/([0-9]+),([0-9]+)/{\"col\":\\1,\"row\":\\2}/g; s/ "
                  "/,/g' <<<$points); "
                  "tengen analyze <<<\"{\\\"moves\\\":[$moves]}\" | jq 'select(.to_move == "
                  "\"white\").win_rate'");
    cr_expect_float_eq(strtod(run.out, NULL), 0.5, 0.2, "%s%s", run.out, run.err);
}

Test(gomocup, swap2_adds_two_stones_to_some_level_openings) {
    ShellRun run = shell_run(
        "ask() { printf '%%s\\n' \"INFO seed $1\" 'INFO max_node 40000' 'START 15' SWAP2BOARD $2 "
        "DONE |"
        "tengen gomocup | tail -1; }; for seed in {1..8}; do ask $seed \"$(ask $seed)\"; done |"
        "grep -c ' '");
    cr_expect_gt(strtol(run.out, NULL, 10), 0, "%s", run.err);
}

static Info info_with(const char *key, const char *value, const char *key2, const char *value2) {
    Info info = info_defaults();
    info_set(&info, key, value);
    info_set(&info, key2, value2);
    return info;
}

Test(gomocup, without_a_clock_a_move_takes_nearly_all_its_time) {
    Info info = info_with("timeout_turn", "100", "timeout_match", "0");
    cr_expect_float_eq(info_budget(&info, 100).time_ms, 98, 1e-9);
    cr_expect(isinf(info_budget(&info, 100).target_ms));
    info = info_with("timeout_turn", "30000", "time_left", "2147483647");
    cr_expect_float_eq(info_budget(&info, 100).time_ms, 29800, 1e-9);
    info = info_with("timeout_turn", "0", "timeout_match", "0");
    cr_expect(info_budget(&info, 100).time_ms > 0 && info_budget(&info, 100).time_ms < 1);
    info = info_with("timeout_turn", "0", "max_node", "500");
    cr_expect(info_budget(&info, 100).time_ms == 0 && info_budget(&info, 100).nodes == 500);
    cr_expect_eq(info_budget(&info, 100).target_ms, 0);
}

Test(gomocup, a_new_game_keeps_a_time_left_sent_just_before_it) {
    Info info = info_with("timeout_match", "600000", "time_left", "300");
    info_restart_clock(&info);
    cr_expect_lt(info_budget(&info, 100).time_ms, 300);
    info_charge_clock(&info, 10);
    info_restart_clock(&info);
    cr_expect_eq(info.values[INFO_TIME_LEFT], 600000);
}

Test(gomocup, a_forced_move_is_played_at_once) {
    ShellRun run =
        shell_run("tr '|' '\\n' <<<'INFO timeout_turn 3600000|START 15|BOARD|" FOUR_TO_BLOCK
                  "DONE' | tengen gomocup");
    EXPECT_TEXT(run.out, "depth 1 ");
}

Test(gomocup, a_clock_lasts_to_a_full_board_though_every_move_runs_to_its_limit) {
    static const char *const matches[] = {"1000", "10000", "180000", "7200000"};
    for (size_t i = 0; i < sizeof matches / sizeof *matches; i++) {
        Info info = info_with("timeout_turn", "30000", "timeout_match", matches[i]);
        Budget first = info_budget(&info, 200);
        cr_expect_geq(first.time_ms, fmin(29000, (double)info.values[INFO_TIME_LEFT] / 20));
        for (int moves_left = 200; moves_left > 0; moves_left--) {
            Budget budget = info_budget(&info, moves_left);
            cr_assert(budget.time_ms > 0 && budget.target_ms > 0);
            info_charge_clock(&info, budget.time_ms + 0.7);
        }
        cr_expect_gt(info.values[INFO_TIME_LEFT], 0, "a match of %s ms", matches[i]);
    }
}

Test(gomocup, the_table_fits_the_memory_allowed) {
    Info info = info_with("max_memory", "83886080", "hash_size", "1048576");
    cr_expect(info_table_bytes(&info) > 32 << 20 && info_table_bytes(&info) < 64 << 20);
    info_set(&info, "max_memory", "0");
    cr_expect_eq(info_table_bytes(&info), 1 << 30);
}
