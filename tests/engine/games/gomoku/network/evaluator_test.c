// The network gives the same numbers however it reaches a position, and on every processor.
#include "engine/games/gomoku/network/evaluator.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engine/games/gomoku/referee.h"
#include "engine/games/gomoku/search/picker.h"
#include "tests/engine/games/gomoku/expect.h"
#include "tests/support/data.h"
#include "tests/support/effort.h"

TestSuite(gomoku_network, .timeout = 300);

typedef struct {
    int score;
    int count;
    int32_t logits[EVALUATOR_MAX_MOVES];
} Opinion;

static Evaluator walking;
static Evaluator fresh;

static Opinion ask(Evaluator *evaluator, const Board *board, Side mover) {
    Square squares[EVALUATOR_MAX_MOVES];
    Opinion opinion = {.score = evaluator_score(evaluator, board, mover),
                       .count = square_set_list(&board_state(board)->near, squares)};
    evaluator_policy(evaluator, board, mover, NULL, squares, opinion.count, opinion.logits);
    return opinion;
}

static void require_same_as_fresh(const Board *board, Side mover, Instructions instructions) {
    evaluator_start(&fresh, instructions, board);
    Opinion one = ask(&walking, board, mover);
    Opinion other = ask(&fresh, board, mover);
    Square last = board->stone_count ? board_state(board)->move : square_at(0, 0);
    REQUIRE_AT(board, last, one.score == other.score);
    REQUIRE_AT(board, last, !memcmp(one.logits, other.logits, (size_t)one.count * sizeof(int32_t)));
    const HeadState *head = &walking.frames[walking.top].head, *fresh_head = &fresh.frames[0].head;
    REQUIRE_AT(board, last, !memcmp(head->outputs, fresh_head->outputs, sizeof head->outputs));
}

// Plays and takes back at random, and asks only now and then, so that catching up spans plies.
static void compare_on_walks(Instructions walker) {
    Random random = {7};
    for (int walk = 0; walk < test_count(45, 1500); walk++) {
        Board *board = boards_random((Rule)(walk % RULE_COUNT), &random);
        const int start = board->stone_count;
        evaluator_start(&walking, walker, board);
        for (int step = 0; step < 100; step++) {
            if (!board_is_full(board) && random_below(&random, 5) < 3) {
                board_play(board, (Side)(step % 2), boards_random_square(board, &random));
            } else if (board->stone_count > start) {
                board_undo(board);
                evaluator_rewind(&walking, board);
            }
            if (random_below(&random, 3) == 0)
                require_same_as_fresh(board, (Side)random_below(&random, 2), INSTRUCTIONS_PORTABLE);
        }
        free(board);
    }
}

Test(gomoku_network, catching_up_matches_starting_afresh) {
    compare_on_walks(INSTRUCTIONS_PORTABLE);
}

Test(gomoku_network, the_vector_kernels_are_bit_identical_to_the_portable_ones) {
    if (instructions_best() == INSTRUCTIONS_PORTABLE)
        cr_skip_test("this processor has neither AVX2 nor NEON");
    for (Instructions each = instructions_best(); each > INSTRUCTIONS_PORTABLE; each--)
        compare_on_walks(each);
}

// Whether a five through both squares would fit the board.
static bool share_a_long_line(int size, Square one, Square other, int direction) {
    Board *board = malloc(sizeof *board);
    board_init(board, RULE_FREESTYLE, size);
    int step = direction_step(direction), length = 0;
    bool meets = false;
    while (board_is_empty(board, one - step))
        one -= step;
    for (; board_is_empty(board, one); one += step, length++)
        meets |= one == other;
    free(board);
    return meets && length >= 5;
}

Test(gomoku_network, each_line_of_five_or_more_has_a_sum_of_its_own) {
    for (int size = BOARD_MIN_SIZE; size <= BOARD_MAX_SIZE; size++) {
        int firsts[NETWORK_MAX_LINES] = {0}, directions[NETWORK_MAX_LINES] = {0};
        for (int i = 0; i < size * size * DIRECTIONS; i++) {
            int direction = i % DIRECTIONS;
            Square square = square_at(i / DIRECTIONS / size, i / DIRECTIONS % size);
            int line = network_line(size, square, direction);
            cr_assert(line >= 0 && line < network_line_count(size));
            if (!firsts[line] || !line) {
                firsts[line] = square;
                directions[line] = direction;
            }
            bool is_long = share_a_long_line(size, firsts[line], square, direction);
            if (directions[line] != direction || is_long != (line > 0))
                cr_assert_fail("%s on %d", square_name(square, size).text, size);
        }
        for (int line = 0; line < network_line_count(size); line++)
            cr_assert(firsts[line], "line %d on %d is unused", line, size);
    }
}

Test(gomoku_network, the_picker_hands_out_every_move_by_its_logit) {
    static Picker picker;
    Random random = {3};
    Board *board = boards_with(RULE_FREESTYLE, "", "");
    for (int round = 0; round < test_count(60, 3000); round++) {
        evaluator_start(&fresh, (Instructions)(round % (int)(instructions_best() + 1)), board);
        int32_t logits[EVALUATOR_MAX_MOVES] = {0};
        double total = 0, last = -INFINITY;
        picker.count = round < 3 ? 0 : 1 + random_below(&random, BOARD_MAX_AREA);
        for (int i = 0; i < picker.count; i++) {
            picker.squares[i] = i + 1;
            picker.logits[i] = logits[i] = random_noise(random_next(&random), round % 2 ? 9000 : 9);
            total += exp((double)logits[i] / POLICY_ONE);
        }
        picker_start(&picker, fresh.kernels);
        for (int i = 0; i < picker.count; i++) {
            Pick pick = picker_next(&picker);
            if (pick.move < 1 || pick.move > picker.count)
                abort();
            double surprise = log(total) - (double)logits[pick.move - 1] / POLICY_ONE;
            if (pick.surprise < last || fabs(pick.surprise - surprise) > 0.1)
                cr_assert_fail("round %d: %g for %g", round, pick.surprise, surprise);
            logits[pick.move - 1] = INT32_MIN; // a second time, it would be far off
            last = pick.surprise;
        }
        cr_assert_eq(picker_next(&picker).move, SQUARE_NONE);
    }
    free(board);
}

Test(gomoku_network, the_weights_file_is_one_network) {
    size_t length = 0;
    char *file =
        test_read_file(test_source_path("engine/games/gomoku/network/weights.bin").text, &length);
    cr_assert_eq(length, sizeof(Network));
    cr_expect_eq(memcmp(file, (const char *)&network_weights, length), 0, "the build is stale");
    free(file);
}

static int score_of(Board *board, Side mover) {
    evaluator_start(&fresh, instructions_best(), board);
    int score = evaluator_score(&fresh, board, mover);
    free(board);
    return score;
}

Test(gomoku_network, scores_do_not_depend_on_colour_or_orientation) {
    const char *one = "h8 i9 h10 k7";
    const char *other = "g7 i8 j9";
    int score = score_of(boards_with(RULE_FREESTYLE, one, other), SIDE_SECOND);
    cr_expect_eq(score_of(boards_with(RULE_FREESTYLE, other, one), SIDE_FIRST), score);
    cr_expect_eq(score_of(boards_with(RULE_FREESTYLE, "h8 i9 j8 g11", "g7 h9 i10"), SIDE_SECOND),
                 score, "mirrored in the diagonal");
}

Test(gomoku_network, prefers_connected_stones_to_scattered_ones) {
    for (Rule rule = RULE_FREESTYLE; rule < RULE_COUNT; rule++) {
        cr_expect_gt(score_of(boards_with(rule, "h8 i9 j8", "a1 a15 o1"), SIDE_FIRST), SCORE_ONE);
        cr_expect_lt(score_of(boards_with(rule, "a1 a15 o1", "h8 i9 j8"), SIDE_FIRST), -SCORE_ONE);
    }
}

// Of one square, in a set-up of two stones a side that is turned with it.
static int32_t set_up_logit(Square square, Symmetry symmetry) {
    static Referee referee;
    const Square stones[] = {square_at(2, 3), square_at(3, 3), square_at(11, 9), square_at(10, 11)};
    SquareSet sets[2] = {0};
    for (int i = 0; i < 4; i++)
        square_set_add(&sets[i % 2], square_mirror(stones[i], 15, symmetry));
    cr_assert(referee_set_up(&referee, RULE_FREESTYLE, 15, sets, NULL, SIDE_NONE, &(Fault){0}));
    Square squares[EVALUATOR_MAX_MOVES] = {square_mirror(square, 15, symmetry)};
    int32_t logits[EVALUATOR_MAX_MOVES];
    evaluator_start(&fresh, instructions_best(), &referee.board);
    evaluator_policy(&fresh, &referee.board, SIDE_FIRST, NULL, squares, 1, logits);
    return logits[0];
}

Test(gomoku_network, no_stone_of_a_set_up_counts_as_the_last_move) {
    for (Symmetry symmetry = 1; symmetry < SYMMETRY_COUNT; symmetry++)
        cr_expect_eq(set_up_logit(square_at(3, 4), symmetry), set_up_logit(square_at(3, 4), 0));
}
