#include <criterion/criterion.h>

#include "tests/support/shell.h"

TestSuite(ask, .timeout = 120);

// White must block at l8.
#define FOUR "h8g8i8a1j8a3k8"
// Black wins with the open four g8 or k8.
#define OPEN_THREE "h8a1i8a3j8a5"
// Black lets a win go at move 7, and loses.
#define LOST_GAME "h8h10i8i10j8j10a1g10a3k10"

Test(ask, analyze_draws_the_board_and_says_why) {
    ShellRun run = shell_run("tengen analyze " FOUR " --nodes 2000");
    cr_expect_eq(run.status, 0);
    cr_expect_str_empty(run.err);
    EXPECT_TEXT(run.out, "gomoku, freestyle, size 15: white to move\n");
    EXPECT_TEXT(run.out, "\n  8  .  .  .  .  .  .  O  X  X  X (X)[*] .  .  . \n");
    EXPECT_TEXT(run.out, "\n  1  O  . ");
    EXPECT_TEXT(run.out, "\n     a  b  c  d  e  f  g  h  i  j  k  l  m  n  o\n");
    EXPECT_TEXT(run.out, "Best move: l8\nl8 ");
    EXPECT_TEXT(run.out, "threex ");
    EXPECT_TEXT(run.out, "topRC ");
    EXPECT_NO_TEXT(run.out, "\033");
}

Test(ask, the_board_shows_forbidden_squares_and_the_end) {
    EXPECT_TEXT(shell_run("tengen analyze h8a1i8a3j8a5l8a7m8a9 --rule renju --engine classic").out,
                " X  X  X  !  X  X ");
    ShellRun run = shell_run("tengen analyze " LOST_GAME);
    cr_expect_eq(run.status, 0);
    EXPECT_TEXT(run.out, "white has won");
    EXPECT_TEXT(run.out, "(O)(O)(O)(O)(O)");
    EXPECT_NO_TEXT(run.out, "Best move");
}

Test(ask, an_opening_shows_its_task_zone_and_offers) {
    ShellRun run = shell_run("tengen analyze --opening-rule rif h8 --engine classic");
    EXPECT_TEXT(run.out, "renju, size 15: the first player to act\n");
    EXPECT_TEXT(run.out, "must place stone 2, a white one, within the central 3x3 square");
    EXPECT_TEXT(run.out, "\n  8  .  .  .  .  .  .  + (X) +  .  .");
    run = shell_run("tengen analyze --opening-rule rif 'h8h9h7 swap h6 offer:a1' --nodes 500");
    EXPECT_TEXT(run.out, "Opening: D8 Shogetsu\nUnder rif, the second player has black.\n");
    EXPECT_TEXT(run.out, "\n  1  ?  .  . ");
    run = shell_run("tengen review --opening-rule swap 'h8i9i8 swap j9g8k9f8e8j8' --nodes 500");
    EXPECT_TEXT(run.out, "  opening\n");
    EXPECT_TEXT(run.out, "Better was");
}

Test(ask, a_track_is_drawn_as_it_winds_with_an_answer_for_each_throw) {
    ShellRun run = shell_run("tengen analyze --game senet --x 5,28 --o 10 --to-move o 2:10-12");
    EXPECT_TEXT(run.out, "x to throw\n");
    EXPECT_TEXT(run.out, "\n     .  .  .  .  X  .  .  .  . (.)\n    20 19 18 17 16 15 14 13 12 11\n"
                         "     .  .  .  .  .  .  .  . (O) . \n");
    EXPECT_TEXT(run.out, "\n    2  37.50%  2:5-7 is the only move.\n");
    EXPECT_TEXT(run.out, "\n5:5-10 ");
    run = shell_run("tengen analyze --game senet --x 28 --o 29 --throw 3");
    EXPECT_TEXT(run.out, "x to play a 3\n");
    EXPECT_TEXT(run.out, "[X] O ");
    EXPECT_TEXT(run.out, "Best move: 3:28-off\n");
}

Test(ask, a_review_of_throws_shows_the_turning_point) {
    EXPECT_TEXT(shell_run("tengen review --game senet --x 26,30 --o 28 '1:26-27 2:pass'").out,
                "Here x played 1:26-27. Better was 1:30-off.\n1:30-off bears a piece off");
}

Test(ask, each_game_labels_its_own_board) {
    ShellRun go = shell_run("tengen analyze --game go --size 9 --komi 0.5 --nodes 10 J9");
    EXPECT_TEXT(go.out, "(X)\n  8 ");
    EXPECT_TEXT(go.out, "  H  J\n");
    ShellRun ordo = shell_run("tengen analyze --game ordo --depth 1 d2-d4");
    EXPECT_TEXT(ordo.out, "\n\n  8 ");
    EXPECT_TEXT(ordo.out, "  i  j\n");
}

Test(ask, a_battle_is_drawn_from_row_one_with_its_targets) {
    const char *command =
        "tengen analyze --game kriegspiel --nodes 100 --board 'Ih10 Ii10 ih11 ic19' --to-move %s";
    ShellRun run = shell_run(command, "I");
    EXPECT_TEXT(run.out, "north to move\n\n  1  . ");
    EXPECT_TEXT(run.out, "  x  y\n");
    EXPECT_TEXT(run.out, "Target: south's h11, attack 8 against defence 0 (destroyed)\n");
    EXPECT_TEXT(shell_run(command, "i").out, "south to move");
}

Test(ask, a_slash_between_squares_names_no_file) {
    EXPECT_TEXT(shell_run("tengen analyze --game ordo --rule x e4xe5/d6").err, "move 1 (");
    EXPECT_TEXT(shell_run("tengen analyze games2/d6x").err, "No such file");
}

Test(ask, every_form_of_input_gives_the_same_answer) {
    ShellRun run = shell_run(
        "ask() { tengen analyze --json --depth 3 \"$@\" | jq -c '[.lines, .counters]'; }\n"
        "echo '(;GM[4]SZ[15];B[hh];W[ig];B[jh])' >game.sgf\n"
        "printf 'Piskvorky 15x15, 11:11, 0\\r\\n8,8,0\\r\\n9,7,0\\r\\n10,8,0\\r\\n' >game.psq\n"
        "{ ask h8i9j8; ask '1. H8 I9 2. J8'; ask --moves=h8i9j8; ask game.sgf; ask - <game.psq\n"
        "ask <game.psq; ask --black h8j8 --white i9; ask <<<'{\"moves\": \"h8i9j8\"}'\n"
        "ask <<<$'\\n{\\n  \"moves\": \"h8i9j8\"\\n}'; } | grep pv | uniq -c | awk '{print $1}'");
    cr_expect_str_eq(run.out, "9\n", "%s%s", run.out, run.err);
}

// Ten moves make the count a line end, and d7 is a brace.
Test(ask, a_binary_file_that_starts_like_json_is_a_game) {
    ShellRun run = shell_run("printf '\\n{pa\\x8e\\x71o\\x80\\x8d\\x9b\\x10' >game.pos\n"
                             "tengen analyze game.pos --format pos --engine classic");
    cr_expect_eq(run.status, 0);
    EXPECT_TEXT(run.out, "size 15: black to move");
}

Test(ask, solve_takes_a_depth) {
    EXPECT_TEXT(shell_run("tengen solve " OPEN_THREE " --depth 1").out, "stopped by: depth");
}

Test(ask, flags_are_the_fields_of_the_api) {
    ShellRun run = shell_run(
        "tengen analyze e5 --json --size 9 --rule renju --depth 2 --multipv 2 --only-moves 'a1 d4' "
        "--boards | jq -c '[.size, .rule, .search.stopped_by, [.lines[].move], (.boards | "
        "length)]'");
    cr_expect_str_eq(run.out, "[9,\"renju\",\"depth\",[\"d4\",\"a1\"],10]\n");
}

Test(ask, json_lines_come_back_in_order_and_fail_alone) {
    ShellRun run = shell_run(
        "{ echo '{\"moves\": '; for i in $(seq 200); do\n"
        "  echo \"{\\\"size\\\": $((5 + i %% 18)), \\\"nodes\\\": $((1 + i %% 3 * 500))}\"; done\n"
        "printf '\\r\\n{\"moves\": \"h8h8\"}\\r\\n{\"engine\": \"classic\"}'; } >in\n"
        "tengen analyze in --workers 2 >out; echo $? $(wc -l <out) $(jq -r '.error.code // empty' "
        "out)\n"
        "jq -s '[.[1:201][].size] == [range(1; 201) | 5 + . %% 18], .[202].engine' out");
    cr_expect_str_eq(run.out, "1 203 invalid_json illegal_move\ntrue\n\"classic\"\n", "%s",
                     run.out);
}

Test(ask, a_bad_first_line_fails_alone) {
    static const char *const printers[] = {
        "echo not json",
        "echo '[1, 2]'",
        "echo '# requests'",
        "echo '\"moves\": \"h8\"}'",
        "echo '{\"moves\": \"h8\"} {}'",
        "echo '{\"moves\": ['",
        "echo '{'",
        "printf '\\xff\\xfe\\0{\\n'",
        "printf '\\xef\\xbb\\xbf\\r\\nmoves\\r\\n'",
        "printf {; head -c 70000000 /dev/zero; echo",
    };
    for (size_t i = 0; i < sizeof printers / sizeof *printers; i++) {
        ShellRun run = shell_run("bad() { %s; }; good='{\"moves\": \"" FOUR "\", \"nodes\": 500}'\n"
                                 "{ bad; echo $good; bad | tail -1; echo $good; } |\n"
                                 "tengen analyze >out; echo $? $(jq -r .best_move out)",
                                 printers[i]);
        cr_expect_str_eq(run.out, "1 null l8 null l8\n", "%s: %s", printers[i], run.out);
    }
}

Test(ask, an_object_on_a_line_does_not_split_a_document) {
    static const char *const documents[] = {
        "{\"moves\": [\\n{\"row\": 7, \"col\": 7}\\n]}",
        "(;B[hh]C[\\n{\"score\": 1}\\n])",
    };
    for (size_t i = 0; i < sizeof documents / sizeof *documents; i++) {
        ShellRun run = shell_run("printf '%s' | tengen analyze --depth 1 --json | jq -r .to_move",
                                 documents[i]);
        cr_expect_str_eq(run.out, "white\n");
    }
}

Test(ask, a_line_is_answered_before_the_next_is_sent) {
    ShellRun run =
        shell_run("coproc tengen analyze --nodes 500; for moves in '\"\"' " FOUR " h8h8; do\n"
                  "echo \"{\\\"moves\\\": \\\"$moves\\\"}\" >&${COPROC[1]}\n"
                  "read -r line <&${COPROC[0]}; jq -r '.best_move // .error.code' <<<$line\n"
                  "done");
    cr_expect_str_eq(run.out, "invalid_json\nl8\nillegal_move\n");
}

Test(ask, solve_numbers_its_line) {
    ShellRun run = shell_run("tengen solve " OPEN_THREE " --method vcf");
    cr_expect_eq(run.status, 0);
    EXPECT_TEXT(run.out, "Win for black by vcf");
    cr_expect(strstr(run.out, " 1  X  X  X ") || strstr(run.out, " X  X  X  1 "), "%s", run.out);
    EXPECT_TEXT(run.out, "threex ");
    EXPECT_TEXT(shell_run("tengen solve h8i9 --method vcf").out, "No win for black by vcf");
    EXPECT_TEXT(shell_run("tengen solve h8a1i8a3 --method vct --nodes 1").out, "Unknown whether");
    cr_expect_str_eq(shell_run("tengen solve " OPEN_THREE " --json | jq -r .result").out, "win\n");
}

Test(ask, solve_draws_every_win_and_every_defence) {
    ShellRun run = shell_run("tengen solve " OPEN_THREE " --method vcf --all");
    EXPECT_TEXT(run.out, "[*] X  X  X [*]");
    EXPECT_TEXT(run.out, "\nk8         3  k8 ");
    EXPECT_TEXT(run.out, "None of the other moves wins by vcf.");
    run = shell_run("tengen solve h8a1i8a3j8 --method vcf --defend");
    EXPECT_TEXT(run.out, "[*] X  X (X)[*]");
    EXPECT_TEXT(run.out, "If white passed: Win for black by vcf");
    EXPECT_TEXT(run.out, "Defences: g8 k8\nEvery other move loses.");
    run = shell_run("tengen solve h8a1i8a3j8 --method vcf --defend --only-moves f8");
    EXPECT_TEXT(run.out, "refutation\nf8         3  k8 ");
}

// After ten moves black wins by the four-three h8 alone.
#define PUZZLE_GAME                                                                                \
    "(;GM[4]SZ[15];B[eh];W[dh];B[fh];W[ao];B[gh];W[oo];B[hj];W[aa];B[hi];W[oa];B[cc])"

Test(ask, puzzles_are_found_in_every_game_of_every_file) {
    ShellRun run = shell_run("echo '(;GM[4]SZ[15];B[hh];W[hh])" PUZZLE_GAME "' >two.sgf\n"
                             "echo '(;GM[4]SZ[15]AB[eh][fh][gh][hj][hi]AW[dh]PL[B])' |\n"
                             "  tengen puzzles two.sgf - --method vcf >out; echo $?\n"
                             "jq -c '[.file, .game_number, (.moves | length), .setup != null, "
                             ".method, .plies, .line[0]]' out");
    cr_expect_str_eq(
        run.out,
        "1\n[\"two.sgf\",2,10,false,\"vcf\",5,\"h8\"]\n[\"-\",1,0,true,\"vcf\",5,\"h8\"]\n", "%s",
        run.out);
    EXPECT_TEXT(run.err, "two.sgf: game 1: move 2");
}

Test(ask, a_puzzle_under_an_opening_rule_can_be_posted_back) {
    ShellRun run = shell_run(
        "echo "
        "'(;GM[4]SZ[15]OR[swap];B[hh];W[aa];B[ih];DE[keep];W[ac];B[jh];W[gh];B[kg];W[ae];B[kf];W["
        "oo];B[ke];W[kd])' |\n"
        "  tengen puzzles - --method vcf | tail -1 | jq -c '{rule, opening_rule, moves}' |\n"
        "  tengen solve - | jq -r .result");
    cr_expect_str_eq(run.out, "win\n", "%s%s", run.out, run.err);
}

Test(ask, puzzles_need_threats_where_fours_do_not_win) {
    ShellRun run = shell_run(
        "echo "
        "'(;GM[4]SZ[7]RU[renju]AB[cg][eg][cb][ad][bb][cd][gg][ea][fd][bd][aa][ab][ed][ee][be][af]"
        "AW[gc][db][ge][de][bf][cc][ca][ce]PL[W])' | tengen puzzles - --nodes 20000 | jq -c "
        "'select(.method == \"vct\") | [(.moves | length), .best_move]'");
    cr_expect_str_eq(run.out, "[0,\"d5\"]\n", "%s", run.out);
}

Test(ask, puzzles_says_what_it_could_not_do) {
    cr_expect_eq(shell_run("tengen puzzles").status, 2);
    EXPECT_TEXT(shell_run("tengen puzzles - --rule go").err, "freestyle, standard, renju");
    cr_expect_eq(shell_run("tengen puzzles missing.sgf").status, 3);
    EXPECT_TEXT(shell_run("echo '(;GM[1]SZ[9])' | tengen puzzles -").err, "not a game of gomoku");
    EXPECT_TEXT(shell_run("echo h8i9j8 | tengen puzzles - --nodes 1").err, "left undecided: ");
}

Test(ask, review_shows_where_the_game_turned) {
    ShellRun run = shell_run("tengen review " LOST_GAME " --nodes 3000");
    cr_expect_eq(run.status, 0);
    cr_expect_str_empty(run.err);
    EXPECT_TEXT(run.out, " 10  white     k10          0.0%  best\n");
    EXPECT_TEXT(run.out, "█▁▁▁▁\n");
    EXPECT_TEXT(run.out, "The game turned at move 7.");
    EXPECT_TEXT(run.out, "Here black played a1.");
    EXPECT_TEXT(run.out, "[*]");
}

Test(ask, a_review_shows_the_points_that_an_error_lost) {
    // White is wiped out.
    static const char game[] = "--game othello --nodes 500 e6f4e3f6g5d6e7f5c5";
    const char *out = shell_run("tengen review %s", game).out;
    EXPECT_TEXT(out, "loss  points  better");
    EXPECT_TEXT(out, "points lost a move");
    EXPECT_TEXT(shell_run("tengen review %s --export sgf", game).out, " points): ");
}

Test(ask, a_review_winds_back_to_a_set_up) {
    ShellRun run =
        shell_run("tengen review --black h8 --white h10 --moves i8i10j8j10a1g10 --nodes 3000");
    cr_expect_eq(run.status, 0);
    EXPECT_TEXT(run.out, "Here black played a1.");
    EXPECT_TEXT(run.out, " O  O (O)");
    EXPECT_TEXT(shell_run("tengen review h8 --nodes 9").out, "(X)");
}

Test(ask, colour_and_progress_are_for_terminals) {
    const char *out = shell_run_on_terminal("tengen review " LOST_GAME " --nodes 500").out;
    EXPECT_TEXT(out, "█ 100%\033[K\r\033[K");
    EXPECT_TEXT(out, "48;5;");
    out = shell_run_on_terminal("tengen analyze h8i9 --depth 3").out;
    EXPECT_TEXT(out, "\rdepth 3, ");
    EXPECT_TEXT(out, "●");
    EXPECT_NO_TEXT(shell_run_on_terminal("NO_COLOR=1 tengen analyze h8i9 --depth 3").out,
                   "\033[0m");
    EXPECT_NO_TEXT(shell_run_on_terminal("TERM=dumb tengen review h8i9 --nodes 9").out, "\033");
    EXPECT_NO_TEXT(shell_run_on_terminal("tengen review h8i9 --nodes 9 --json").out, "\033");
    EXPECT_NO_TEXT(shell_run_on_terminal("tengen review h8i9 --nodes 9 | cat").out, "\033");
}

#define RENJU_SET_UP "--rule renju --black h8i8j8l8m8c3d3e3 --white a1a3a5 --to-move black"
#define DESCRIBE "tengen analyze --engine classic --json %s | jq -c 'del(.assumed)'"

Test(ask, a_printout_can_be_pasted_back) {
    static const struct {
        const char *command, *position;
    } cases[] = {
        {"tengen analyze --depth 1 --boards " RENJU_SET_UP " 2>/dev/null", RENJU_SET_UP},
        {"tengen solve " RENJU_SET_UP " 2>/dev/null", RENJU_SET_UP},
        {"tengen review h8h10i8i10j8j10a1 --rule standard --nodes 500 2>/dev/null",
         "h8h10i8i10j8j10 --rule standard"},
    };
    for (size_t i = 0; i < 2 * sizeof cases / sizeof *cases; i++) {
        const char *command = cases[i / 2].command;
        ShellRun shown = i % 2 ? shell_run_on_terminal(command) : shell_run("%s", command);
        // A selection copies the characters without their colours.
        ShellRun run = shell_run("sed 's/\\x1b[^m]*m//g' >pasted <<'END'\n%s\nEND\n"
                                 "{ " DESCRIBE "; " DESCRIBE "; } | grep topRC | uniq -d | wc -l",
                                 shown.out, "pasted", cases[i / 2].position);
        cr_expect_str_eq(run.out, "1\n", "case %zu: %s", i, command);
    }
}

Test(ask, a_file_cannot_write_to_the_terminal) {
    ShellRun run = shell_run("printf '(;GM[4]RU[\\033[2J\\xc2\\x9b]SZ[15];B[hh])' >game\n"
                             "tengen analyze game --depth 1; printf '\\033[2J' | tengen analyze -");
    EXPECT_TEXT(run.out, "Assumed: ");
    EXPECT_NO_TEXT(run.out, "\033");
    EXPECT_NO_TEXT(run.out, "\xc2\x9b");
    cr_expect_eq(run.status, 1);
    EXPECT_NO_TEXT(run.err, "\033");
}

// Escape, a bell, a carriage return, CSI in UTF-8 and as one byte, and a new line.
#define CONTROLS "$'x\\033[2J\\a\\r\\xc2\\x9b\\x9b\\ny'"

Test(ask, no_argument_can_write_to_the_terminal) {
    static const char *const commands[] = {
        "\"$t\"",
        "analyze \"$t.psq\"",
        "review \"$t.empty\"",
        "solve \"./$t\"",
        "analyze \"--$t\"",
        "analyze h8 --workers \"$t\"",
        "analyze h8 --rule \"${t/$'\\x9b\\n'}\"",
        "analyze h8 --rule \"${t/$'\\x9b\\n'}\" --json",
        "gomocup \"$t\"",
        "gtp \"--$t\"",
        "serve --token-file \"$t\"",
        "serve --port \"$t\"",
        "health \"--$t\"",
        "bench --depth \"$t\"",
        "perft --depth 1 \"$t\"",
    };
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        ShellRun run = shell_run("t=" CONTROLS "; touch \"$t.empty\"; tengen %s 2>&1", commands[i]);
        cr_expect_neq(run.status, 0, "%s", commands[i]);
        EXPECT_TEXT(run.out, "[2J");
        EXPECT_NO_TEXT(run.out, "\ny");
        cr_expect_null(strpbrk(run.out, "\033\a\r\x9b"), "%s", commands[i]);
    }
}

Test(ask, ctrl_c_prints_the_best_so_far) {
    // The first answer shows that the second request is being read.
    ShellRun run = shell_run(
        "set -m; mkfifo out; printf '{\"depth\": 1}\\n{\"moves\": \"h8i9\", \"depth\": "
        "99}\\n{}\\n' "
        ">in\n"
        "tengen analyze in --workers 1 >out & exec 3<out; read -r <&3\n"
        "until grep -qs '^State:.R' /proc/$!/task/*/status; do sleep 0.01; done; sleep 0.5\n"
        "kill -INT $!; jq -r '.search.stopped_by // .error.code' <&3; wait $!");
    cr_expect_str_eq(run.out, "shutdown\nshutting_down\n");
    cr_expect_eq(run.status, 130);
}

Test(ask, the_exit_status_tells_what_went_wrong) {
    static const Refusal cases[] = {
        {"analyze h8i9h8", "move 3 (h8)", 1},
        {"review - <<<''", "the input is empty", 1},
        {"analyze h8 --nodes many", "nodes", 2},
        {"analyze h8 --rule pente", "renju", 2},
        {"analyze h8 --nodez 5", "unknown option '--nodez'", 2},
        {"solve h8 --level 1", "unknown option '--level'", 2},
        {"analyze h8 i9", "give one input", 2},
        {"analyze h8 --moves i9", "moves is given twice", 2},
        {"review missing.psq", "missing.psq: No such file", 3},
        {"review .", "Is a directory", 3},
        {"analyze /dev/zero", "File too large", 3},
        {"analyze h8 --depth 1 >/dev/full", "standard output", 3},
    };
    EXPECT_REFUSALS("tengen", cases);
    ShellRun run = shell_run("tengen analyze h8i9h8 --json");
    cr_expect_eq(run.status, 1);
    EXPECT_TEXT(run.out, "\"illegal_move\"");
}

Test(ask, every_command_has_help_and_a_version) {
    static const char *const commands[] = {"analyze", "solve", "review",
                                           "gomocup", "bench", "perft"};
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        ShellRun run = shell_run("tengen %1$s --help | grep -q '^Usage: tengen %1$s' && "
                                 "test \"$(tengen %1$s --version)\" = \"$(tengen --version)\"",
                                 commands[i]);
        cr_expect_eq(run.status, 0, "%s", commands[i]);
    }
}

Test(ask, a_finished_game_of_go_lists_its_dead_stones) {
    static const char command[] = "tengen analyze --game go --size 5 --komi 0.5 "
                                  "'C5 D5 C4 D4 C3 D3 C2 D2 C1 D1 pass A3 pass pass'";
    EXPECT_TEXT(shell_run("%s", command).out, "black has won\nDead: A3\n");
    EXPECT_TEXT(shell_run("%s --dead ''", command).out, "white has won\n\n");
}

#define THREE_GAMES                                                                                \
    "printf '(;GM[4]PB[Ann]PW[B\\033[2Jo];B[hh];W[aa];B[ih])(;GM[4];B[hh];W[hh])"                  \
    "(;GM[4]PB[Cy]PW[Ann];B[hh];W[ig])' >three.sgf; "
#define IN_A_FOLDER "cd $(mktemp -d); trap 'rm -r $PWD' EXIT; "

Test(ask, review_takes_every_game_of_every_file_and_ends_with_the_players) {
    ShellRun run =
        shell_run(IN_A_FOLDER THREE_GAMES "echo '(;GM[1]SZ[5];B[cc])' >go.sgf; "
                                          "tengen review three.sgf --nodes 500 missing.sgf go.sgf");
    cr_expect_eq(run.status, 3);
    EXPECT_TEXT(run.err, "three.sgf: game 2: move 2 (h8): the square is taken\n");
    EXPECT_TEXT(run.err, "missing.sgf: No such file");
    EXPECT_TEXT(run.out, "three.sgf, game 3: Cy v Ann\n");
    EXPECT_TEXT(run.out, "go.sgf, game 1\ngo, area, size 5");
    EXPECT_TEXT(run.out, "\n    2        3  ");
    EXPECT_TEXT(run.out, "  B?[2Jo\n");
    EXPECT_NO_TEXT(run.out, "\033");
    run = shell_run(IN_A_FOLDER THREE_GAMES "tengen review three.sgf --nodes 0");
    cr_expect_eq(run.status, 2);
    EXPECT_NO_TEXT(run.err, "game 2");
}

Test(ask, review_exports_one_file_of_all_the_games) {
    ShellRun run = shell_run(IN_A_FOLDER THREE_GAMES
                             "tengen review three.sgf --nodes 500 --export sgf >out.sgf; "
                             "tengen review out.sgf --nodes 500 --game-number 2 --json");
    EXPECT_TEXT(run.err, "player\n");
    EXPECT_TEXT(run.out, "\"game_count\":2,\"info\":{\"black\":\"Cy\"");
}

Test(ask, an_export_tells_of_letters_that_it_cannot_keep) {
    ShellRun run =
        shell_run(IN_A_FOLDER "printf '[Black \"M\\374ller\"]\\n1. h8 i9 *\\n' >one; "
                              "cat one one >two; tengen review two --nodes 100 --export pgn");
    EXPECT_TEXT(run.err, "two: game 1: assumed: names or comments are in a code page");
    EXPECT_NO_TEXT(run.err, "game 2");
    EXPECT_NO_TEXT(run.out, "assumed");
}

// Longer than a source holds, so that it is mapped.
Test(ask, a_long_database_opens_from_a_file_and_from_a_pipe) {
    ShellRun run =
        shell_run(IN_A_FOLDER "seq 40000 | sed 's/.*/(;GM[4]PB[player &];B[hh];W[ig];B[aa])/' >db; "
                              "tengen review db --game-number 39999 --nodes 100 --json; "
                              "cat db | tengen review - --game-number 40000 --nodes 100 --json");
    EXPECT_TEXT(run.out, "\"game_count\":40000,\"info\":{\"black\":\"player 39999\"");
    EXPECT_TEXT(run.out, "\"player 40000\"");
}
