// Correction history learns a position's error, and lends it only to positions that are alike.
#include "engine/games/gomoku/search/correction.h"

#include <stdlib.h>
#include <string.h>

#include "engine/games/gomoku/search/searcher.h"
#include "tests/engine/games/gomoku/expect.h"

TestSuite(gomoku_correction, .timeout = 60);

static Board board;
static Corrections corrections;

// Black's stones are on the first row, and white's on the second.
static void set_up(int black_first, int white, int black_last) {
    board_init(&board, RULE_FREESTYLE, 15);
    board_play(&board, SIDE_FIRST, square_at(0, black_first));
    board_play(&board, SIDE_SECOND, square_at(1, white));
    board_play(&board, SIDE_FIRST, square_at(0, black_last));
}

static int correction(Side mover) {
    return corrections_read(&corrections, &board, mover);
}

static void learn(int error) {
    corrections_learn(&corrections, &board, SIDE_SECOND, &tuning_default, error, 20);
}

Test(gomoku_correction, comes_near_a_steady_error_and_is_shared_by_like_positions) {
    set_up(0, 1, 2);
    for (int i = 0; i < 100; i++)
        learn(100 - correction(SIDE_SECOND));
    int learned = correction(SIDE_SECOND);
    cr_expect(learned > 85 && learned <= 100, "%d", learned);
    cr_expect_eq(correction(SIDE_FIRST), 0);
    static const int alike[][3] = {{5, 6, 2}, {5, 1, 7}, {2, 6, 0}};
    for (size_t i = 0; i < sizeof alike / sizeof *alike; i++) {
        set_up(alike[i][0], alike[i][1], alike[i][2]);
        int shared = correction(SIDE_SECOND);
        cr_expect(shared > 0 && shared < learned / 2, "%zu: %d", i, shared);
    }
    set_up(5, 6, 7);
    cr_expect_eq(correction(SIDE_SECOND), 0);
}

Test(gomoku_correction, never_overflows) {
    set_up(0, 1, 2);
    for (int sign = -1; sign <= 1; sign += 2) {
        for (int i = 0; i < 5000; i++) {
            int before = correction(SIDE_SECOND);
            learn(sign * 20000);
            cr_assert_geq(sign * correction(SIDE_SECOND), sign * before);
        }
        cr_expect(abs(correction(SIDE_SECOND)) < 5000);
    }
}

Test(gomoku_correction, is_kept_only_with_a_table_that_knows_the_position) {
    static Searcher searcher;
    static TtBucket table[4];
    Search search = {.request = &(AnalysisRequest){.keep_table = true},
                     .mover = SIDE_SECOND,
                     .table = table,
                     .table_bytes = sizeof table};
    set_up(0, 1, 2);
    searcher_start(&searcher, &search, &board);
    corrections_learn(&searcher.corrections, &board, SIDE_SECOND, &tuning_default, 100, 20);
    tt_store(&searcher.table, searcher_key(&searcher), (TtEntry){.bound = BOUND_EXACT});
    searcher_start(&searcher, &search, &board);
    cr_expect_gt(corrections_read(&searcher.corrections, &board, SIDE_SECOND), 0);
    memset(table, 0, sizeof table);
    searcher_start(&searcher, &search, &board);
    cr_expect_eq(corrections_read(&searcher.corrections, &board, SIDE_SECOND), 0);
}
