#include "tests/engine/records/expect.h"

#include <criterion/criterion.h>

TestSuite(record_moves, .timeout = 60);

static const char game[] = "15 freestyle: h8 i9 j10 g7";

Test(record_moves, every_spelling_gives_the_same_game) {
    static const char *const spellings[] = {
        "h8i9j10g7",
        "H8I9J10G7",
        "h8 i9 j10 g7",
        "h8,i9, j10;g7,",
        "h8_i9_j10_g7",
        "h8-i9-j10-g7",
        "h8\ti9\nj10\n\ng7\n",
        "h8 → i9 -> j10 | g7",
        "h08 i09 j10 g07",
        "[\"h8\", \"i9\", \"j10\", \"g7\"]",
        "h8! i9?! j10 g7??",
        "ｈ８，ｉ９、ｊ１０　ｇ７",
        "h8\xC2\xA0i9\xA0j10 g7",
        "1. h8 2. i9 3. j10 4. g7",
        "1.h8 i9 2.j10 g7",
        "1. h8 i9 3. j10 g7",
        "1. h8 1... i9 2. j10 2... g7",
        "1) h8 2) i9 3) j10 4) g7",
        "1: h8\n2: i9\n3: j10\n4: g7",
        "1 h8\n2 i9\n3 j10\n4 g7",
        "1,h8,i9\n2,j10,g7",
        "1. h8 i9 2. j10 white 3. -- g7 1-0",
        "h8 i9 j10 g7 1/2-1/2",
        "Black: h8, White: i9, B: j10, W: g7",

        "1. Black h8 2. White i9 3. Black j10 4. White g7",
        "Moves: h8 i9 j10 g7",
        "hhigjfgi",
        "HH IG JF GI",
        "0,0, 1,-1, 2,-2, -1,1",
        "https://www.playok.com/p/?g=gm+h8i9j10g7#3",
        "Club final, round 2\n2024-05-01\n==========\nh8 i9 j10 g7\nBlack resigned\n",
        "# h1 was a mistake\nh8 i9\n# the middle game\nj10 g7",
        "五子棋\nh8i9j10g7",
        "Game\nhhigjfgi",
        "15x15 freestyle\nA vs B\nh8i9j10g7",
        "```\nh8i9j10g7\n```",
    };
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++)
        expect_game(spellings[i], game);
}

Test(record_moves, says_what_it_assumed) {
    expect_note("h8", "size 15");
    expect_note("h8", "rule freestyle");
    expect_note("My game\nh8\nthe end", "passed over line 1 (\"My game\") and 1 more");
    expect_note("hhig", "SGF points");
    expect_note("0,0, 1,-1", "offsets from the centre");
    RecordOptions given = {.has_rule = true, .rule = RULE_RENJU, .size = 15};
    cr_expect_eq(read_or_fail(BYTES("h8"), given).note_count, 0);
}

Test(record_moves, takes_the_size_from_the_request) {
    expect_game_with(BYTES("t20a1"), (RecordOptions){.size = 20}, "20 freestyle: t20 a1");
    expect_game_with(BYTES("8,-3, 6,-4"), (RecordOptions){.size = 20}, "20 freestyle: s13 q14");
    expect_fault("h8 t20", FAULT_MOVE,
                 "move 2 (t20): the square is off the 15x15 board; give size");
    expect_fault("h8 p5", FAULT_MOVE, "Go software skips it");
    expect_fault_with(BYTES("h8"), (RecordOptions){.size = 23}, FAULT_VALUE, "5 to 22");
}

Test(record_moves, a_slip_is_never_passed_over) {
    expect_fault("h8 i9 h8", FAULT_MOVE, "move 3 (h8): the square is taken");
    expect_fault("h8 a0", FAULT_MOVE, "move 2 (a0): the square is off");
    expect_fault("h8 a99999999999999999999", FAULT_MOVE, "the square is off");
    expect_fault("h8 pass i9", FAULT_MOVE, "move 2 (pass): gomoku has no pass");
    expect_fault("h8\npass", FAULT_MOVE, "no pass");
    expect_fault("h8 9 j10", FAULT_UNREADABLE, "move 2 (\"9\") is not a square");
    expect_fault("h8 i j10", FAULT_UNREADABLE, "move 2 (\"i\")");
    expect_fault("h8 w j10", FAULT_UNREADABLE, "move 2 (\"w\")");
    expect_fault("h8 b j10", FAULT_UNREADABLE, "move 2 (\"b\")");
    expect_fault("hx8\ni9\nj10", FAULT_UNREADABLE, "line 1: move 1 (\"hx8\")");
    expect_fault("h8 (the usual first move)\ni9", FAULT_UNREADABLE, "line 1: move 2");
    expect_fault("h8\ni9\n10", FAULT_UNREADABLE, "line 3: move 3");
    expect_fault("h8\nGame two\ni9", FAULT_UNREADABLE, "line 2: move 2 (\"Game\")");
    expect_fault("1. h8 2. i9 4. g7", FAULT_UNREADABLE, "between numbers 2 and 4");
    expect_fault("1. h8 2. 3. g7", FAULT_UNREADABLE, "between numbers 2 and 3");
}

Test(record_moves, names_what_is_ambiguous) {
    expect_fault("7,7 8,6", FAULT_UNREADABLE, "may count from 0, from 1 or from the centre");
    expect_fault("8,8,0\n9,7,1520", FAULT_UNREADABLE, "is ambiguous");
    expect_fault("black: h8 i9 white: g7", FAULT_UNREADABLE, "the fields black and white");
    expect_fault("black: h8 i9 j10 white: g7", FAULT_UNREADABLE, "the fields black and white");
    expect_fault("hello world", FAULT_UNREADABLE, "no game found in \"hello world\"");
    expect_fault(" \n", FAULT_UNREADABLE, "the record is empty");
}

Test(record_moves, the_moves_field_has_no_titles_and_may_be_blank) {
    Record record;
    Fault fault;
    cr_assert(record_read_moves("12. H8 13. I9", 13, 19, &record, &fault));
    cr_expect_str_eq(summary_of(&record).text, "19 freestyle: h8 i9");
    cr_expect_eq(record.note_count, 0);
    cr_assert(record_read_moves(NULL, 0, 15, &record, &fault));
    cr_expect_eq(record.move_count, 0);
    cr_expect_not(record_read_moves("title\nh8", 8, 15, &record, &fault));
    cr_assert_not(record_read_moves("h8 p1", 5, 15, &record, &fault));
    cr_expect_eq(fault.move_number, 2);
}

Test(record_moves, playok) {
    static const char file[] = "[Event \"?\"]\n[Black \"a1\"]\n[GameType \"61,19\"]\n\n"
                               "1. h8 i9 2. j10 white 3. -- g7\n4. s19 0-1\n\n"
                               "[Event \"?\"]\n[Black \"b\"]\n\n1. a1 1-0\n";
    expect_game(file, "19 freestyle: h8 i9 j10 g7 s19");
    expect_note(file, "the first of the file's 2 games");
    expect_game("[Event \"?\"]\n1. h8 i9 2. j10 g7 3. f6 black 4. -- e5 *",
                "15 freestyle: h8 i9 j10 g7 f6 e5");
    expect_fault("h8\n[Event \"?\"]\ni9", FAULT_UNREADABLE, "tags must come before the moves");
}
