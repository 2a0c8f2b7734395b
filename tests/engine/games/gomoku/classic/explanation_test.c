#include "engine/games/gomoku/classic/explanation.h"

#include <stdlib.h>
#include <string.h>

#include "tests/engine/games/gomoku/expect.h"
#include "tests/engine/games/gomoku/literal/rules.h"
#include "tests/support/effort.h"

TestSuite(gomoku_explanation, .timeout = 900);

#define BLACK SIDE_FIRST
#define WHITE SIDE_SECOND

// The sentence starts with the move that it explains.
typedef struct {
    Rule rule;
    Side side;
    const char *black, *white, *sentence;
} Case;

static void check_case(const Case *example, const ForcedWin *forced_win) {
    Board *board = boards_with(example->rule, example->black, example->white);
    char sentence[GAME_SENTENCE_BYTES];
    explain_move(board, example->side, boards_square(board, example->sentence), forced_win,
                 sentence);
    cr_expect_str_eq(sentence, example->sentence, "got '%s' for '%s'", sentence, example->sentence);
    free(board);
}

static void check_cases(const Case *cases, size_t count) {
    for (size_t i = 0; i < count; i++)
        check_case(&cases[i], NULL);
}

Test(gomoku_explanation, says_what_a_move_makes) {
    static const Case cases[] = {
        {RULE_FREESTYLE, BLACK, "h8 i8 j8 k8", "", "l8 makes five in a row and wins."},
        {RULE_FREESTYLE, BLACK, "h8 i8 j8", "", "k8 makes an open four."},
        {RULE_FREESTYLE, BLACK, "h8 i8 j8", "g8", "k8 makes a four that white must block at l8."},
        {RULE_FREESTYLE, BLACK, "e8 g8 i8 k8", "", "h8 makes a double four."},
        {RULE_RENJU, BLACK, "e8 f8 g8 h6 h7", "d8", "h8 makes a four-three."},
        {RULE_STANDARD, WHITE, "", "f8 g8 h6 h7", "h8 makes a double three."},
        {RULE_FREESTYLE, BLACK, "h8 i8", "", "k8 makes an open three."},
        {RULE_FREESTYLE, BLACK, "e8 f8 h6 h7", "d8", "g8 threatens a four-three at h8."},
        {RULE_FREESTYLE, BLACK, "e8 f8 k8 l8", "d8", "h8 threatens a double four at i8."},
        {RULE_FREESTYLE, BLACK, "h8 i8", "g8", "j8 makes a closed three."},
        {RULE_FREESTYLE, BLACK, "h8", "", "i8 makes an open two."},
        {RULE_FREESTYLE, BLACK, "h8 j8", "", "i9 makes two open twos."},
        {RULE_FREESTYLE, WHITE, "h8", "", "i9 blocks a line of black's h8."},
        {RULE_FREESTYLE, WHITE, "h8", "", "j9 opens new lines a knight's move from h8."},
        {RULE_FREESTYLE, WHITE, "h8", "", "a2 makes and blocks nothing."},
        {RULE_FREESTYLE, WHITE, "a5 e1 e5 b3", "a6 f1 f6 a2 b1 b2", "a1 makes and blocks nothing."},
        {RULE_FREESTYLE, BLACK, "", "", "h8 opens the game in the centre."},
        {RULE_FREESTYLE, BLACK, "", "", "c3 opens the game."},
        {RULE_FREESTYLE, BLACK, "h8 i8 j8 k8", "g8",
         "a2 makes and blocks nothing, but passes up a win at l8."},
    };
    check_cases(cases, sizeof cases / sizeof *cases);
}

Test(gomoku_explanation, says_what_a_move_stops) {
    static const Case cases[] = {
        {RULE_FREESTYLE, WHITE, "h8 i8 j8", "", "g8 blocks black's open three at h8-j8."},
        {RULE_FREESTYLE, WHITE, "h8 h9 h11", "", "h12 blocks black's open three at h8-h11."},
        {RULE_FREESTYLE, WHITE, "h8 i8 j8", "f8", "l8 blocks black's open three at h8-j8."},
        {RULE_FREESTYLE, WHITE, "h8 i8 j8", "", "l8 takes a square where black would make a four."},
        {RULE_FREESTYLE, BLACK, "g7", "h8 i9 j10 k11", "l12 blocks white's four at h8-k11."},
        {RULE_FREESTYLE, WHITE, "h8 i8 j8 k8", "",
         "g8 blocks one end of black's open four at h8-k8, but black wins at l8."},
        {RULE_FREESTYLE, WHITE, "e8 f8 g8 h6 h7", "d8", "i8 prevents black's four-three at h8."},
        {RULE_FREESTYLE, WHITE, "f8 g8 h6 h7", "", "h8 prevents black's double three at h8."},
        {RULE_FREESTYLE, WHITE, "h8 i8 j8", "g9 g10",
         "g8 blocks black's open three at h8-j8 and makes an open three."},
        {RULE_FREESTYLE, WHITE, "h8 i8", "g9",
         "g8 makes an open two and takes a square where black would make an open three."},
        {RULE_FREESTYLE, WHITE, "h8 i8 j8 k8", "g8 a1 a2 a3",
         "a4 makes a four, but black wins at l8."},
    };
    check_cases(cases, sizeof cases / sizeof *cases);
}

Test(gomoku_explanation, follows_the_rule) {
    static const Case cases[] = {
        {RULE_FREESTYLE, BLACK, "h8 i8 j8 l8 m8", "", "k8 makes six in a row and wins."},
        {RULE_STANDARD, BLACK, "h8 i8 j8 l8 m8", "", "k8 makes six in a row (which does not win)."},
        {RULE_RENJU, BLACK, "h8 i8 j8 l8 m8", "", "k8 makes a forbidden overline and loses."},
        {RULE_RENJU, WHITE, "", "h8 i8 j8 l8 m8", "k8 makes six in a row and wins."},
        {RULE_RENJU, BLACK, "f8 g8 h6 h7", "", "h8 makes a forbidden double three and loses."},
        {RULE_RENJU, WHITE, "f8 g8 h6 h7", "", "h8 blocks a line of black's g8."},
        {RULE_RENJU, BLACK, "f8 g8 i4 i5 i6", "d8 i3",
         "h8 makes a three that cannot become an open four."},
        {RULE_RENJU, WHITE, "h8 f6 f7 h7 g2", "g6 g5 g4",
         "g3 makes a four that black may not block, since g7 is forbidden."},
        {RULE_RENJU, BLACK, "h8 f6 f7 h7 g2", "g6 g5 g4 g3",
         "a14 makes and blocks nothing, but white wins at g7, which is forbidden to black."},
    };
    check_cases(cases, sizeof cases / sizeof *cases);
}

Test(gomoku_explanation, passes_on_what_the_search_foresees) {
    static const struct {
        ForcedWin forced_win;
        Case example;
    } cases[] = {
        {{BLACK, 5, true},
         {RULE_FREESTYLE, BLACK, "f8 g8 h6 h7", "",
          "h8 makes a double three, and starts a forced win within 3 moves."}},
        {{BLACK, 24, false},
         {RULE_FREESTYLE, WHITE, "h8 i8 j8", "",
          "g8 blocks black's open three at h8-j8, but black then has a likely win within 12 "
          "moves."}},
        {{BLACK, 1, true},
         {RULE_FREESTYLE, BLACK, "h8 i8 j8 k8", "", "l8 makes five in a row and wins."}},
        {{SIDE_NONE, 0, false}, {RULE_FREESTYLE, BLACK, "h8 i8", "", "j8 makes an open three."}},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        check_case(&cases[i].example, &cases[i].forced_win);
}

Test(gomoku_explanation, says_how_a_game_ended) {
    char sentence[GAME_SENTENCE_BYTES];
    Board *board = boards_empty(RULE_FREESTYLE, 11);
    Square row[11];
    for (int i = 0; i < 11; i++) {
        row[i] = square_at(i, 2);
        board_play(board, WHITE, row[i]);
    }
    explain_win(board, row, 5, sentence);
    cr_expect_str_eq(sentence, "White has won with five in a row at c7-c11.");
    explain_win(board, row, 11, sentence);
    cr_expect_str_eq(sentence, "White has won with 11 in a row at c1-c11.");
    explain_foul(FOUL_DOUBLE_FOUR, sentence);
    cr_expect_str_eq(sentence, "White has won, because black made a forbidden double four.");
    explain_draw(board, sentence);
    cr_expect_str_eq(sentence, "The game is drawn, because both sides passed.");
    for (Random random = {6}; !board_is_full(board);)
        board_play(board, BLACK, boards_random_square(board, &random));
    explain_draw(board, sentence);
    cr_expect_str_eq(sentence, "The game is drawn, because the board is full.");
    free(board);
}

// How many empty squares win for `side`.
static int count_wins(const Literal *literal, Side side) {
    int count = 0;
    for (int i = 0; i < literal_area(literal); i++) {
        Spot spot = literal_spot(literal, i);
        count += literal_stone(literal, spot) == STONE_EMPTY && literal_wins(literal, side, spot);
    }
    return count;
}

// If the sentence has these words, the square named after them must win for `side`.
static bool names_a_win(const Board *board, const Literal *literal, const char *sentence,
                        const char *words, Side side) {
    const char *found = strstr(sentence, words);
    return !found ||
           literal_wins(literal, side, square_spot(boards_square(board, found + strlen(words))));
}

static void check_claims(Board *board, Side side, Square move, const char *sentence) {
    Literal literal = literal_of(board);
    Spot spot = square_spot(move);
    bool wins = literal_wins(&literal, side, spot);
    bool legal = literal_is_legal(&literal, side, spot);
    REQUIRE_AT(board, move, boards_square(board, sentence) == move);
    REQUIRE_AT(board, move, strchr(sentence, '.') == sentence + strlen(sentence) - 1);
    REQUIRE_AT(board, move, !strstr(sentence, "and wins.") == !wins);
    REQUIRE_AT(board, move, !strstr(sentence, "and loses.") == legal);
    if (wins || !legal)
        return;
    int own_before = count_wins(&literal, side);
    bool blocks = literal_wins(&literal, side_other(side), spot);
    REQUIRE_AT(board, move, !strstr(sentence, "passes up") == !own_before);
    REQUIRE_AT(board, move, !blocks || strstr(sentence, "four at"));
    literal_put(&literal, spot, (Stone)side);
    REQUIRE_AT(board, move, names_a_win(board, &literal, sentence, "must block at ", side));
    REQUIRE_AT(board, move, names_a_win(board, &literal, sentence, "since ", side));
    REQUIRE_AT(board, move, names_a_win(board, &literal, sentence, "wins at ", side_other(side)));
    if (own_before > 0)
        return;
    int fives = count_wins(&literal, side);
    bool two = strstr(sentence, "makes an open four") || strstr(sentence, "makes a double four");
    REQUIRE_AT(board, move, (two || strstr(sentence, "makes a four")) == (fives > 0));
    REQUIRE_AT(board, move, board_has_caps(board) ? !two || fives > 1 : two == (fives > 1));
    REQUIRE_AT(board, move,
               !strstr(sentence, "wins at") == !count_wins(&literal, side_other(side)));
}

Test(gomoku_explanation, claims_only_what_the_literal_rules_confirm) {
    Random random = {7};
    for (int round = 0; round < test_count(150, 5000); round++) {
        Board *board = boards_random((Rule)(round % RULE_COUNT), &random);
        uint64_t hash = board_state(board)->hash;
        for (int i = 0; i < 8; i++) {
            Side side = (Side)random_below(&random, 2);
            Square move = boards_random_square(board, &random);
            ForcedWin forced_win = {.side = (Side)random_below(&random, 3), .plies = 41};
            char sentence[GAME_SENTENCE_BYTES];
            explain_move(board, side, move, &forced_win, sentence);
            check_claims(board, side, move, sentence);
        }
        cr_assert_eq(board_state(board)->hash, hash);
        free(board);
    }
}
