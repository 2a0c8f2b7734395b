#include "engine/games/go/network/network.h"
#include "engine/games/go/network/opinion.h"
#include "tests/engine/games/table.h"
#include "tests/support/effort.h"

TestSuite(go_network, .timeout = 300);

static FastBoard random_board(int size, Random *random) {
    Grid grid;
    FastBoard board;
    grid_clear(&grid, size, size);
    fast_board_lay_out(&board, &grid);
    for (int left = random_below(random, 2 * size * size); left > 0; left--) {
        Cell cell = board.empties[random_below(random, board.empty_count)];
        fast_board_play(&board, fast_board_is_legal(&board, cell) ? cell : GO_PASS);
    }
    return board;
}

static GoOutputs run(Instructions instructions, const GoInputs *inputs) {
    GoOutputs outputs = {0};
    go_network_run(instructions, inputs, 0, &outputs);
    return outputs;
}

Test(go_network, all_kernels_give_the_same_bits_on_every_size) {
    Random random = {1};
    for (int round = test_count(1, 20); round > 0; round--)
        for (int size = GO_MIN_SIZE; size <= GO_MAX_SIZE; size++) {
            GoInputs inputs;
            FastBoard board = random_board(size, &random);
            go_inputs_write(&inputs, &board, (GoRule)(size % 4), (Symmetry)size % SYMMETRY_COUNT);
            GoOutputs portable = run(INSTRUCTIONS_PORTABLE, &inputs);
            cr_assert(isfinite(portable.lead));
            for (Instructions instructions = instructions_best();
                 instructions > INSTRUCTIONS_PORTABLE; instructions--) {
                GoOutputs outputs = run(instructions, &inputs);
                cr_assert_arr_eq(&outputs, &portable, sizeof outputs, "size %d", size);
            }
        }
}

static Cell image_of(Cell cell, int size, Symmetry symmetry) {
    Point point = point_mirror(cell_point(cell), size, symmetry);
    return cell ? cell_at(point.row, point.col) : CELL_NONE;
}

// The board as `symmetry` turns it, with the colours swapped.
static FastBoard opposite_of(const FastBoard *board, Symmetry symmetry) {
    Grid grid;
    FastBoard opposite;
    grid_clear(&grid, board->size, board->size);
    for (int i = 0; i < board->size * board->size; i++) {
        Cell cell = cell_of_index(board->size, i);
        if (board->heads[cell])
            grid_put(&grid, image_of(cell, board->size, symmetry),
                     kind_plain(side_other((Side)board->colours[cell])));
    }
    fast_board_lay_out(&opposite, &grid);
    opposite.side = side_other(board->side);
    opposite.ko = image_of(board->ko, board->size, symmetry);
    for (int i = 0; i < RECENT_MOVES; i++)
        opposite.recent[i] = image_of(board->recent[i], board->size, symmetry);
    return opposite;
}

// Not quite all: a ladder takes the first of two ataris that look alike.
Test(go_network, the_inputs_do_not_depend_on_colour_or_orientation) {
    Random random = {2};
    int points = 0, unlike = 0;
    for (int round = test_count(200, 5000); round > 0; round--) {
        int size = GO_MIN_SIZE + round % (GO_MAX_SIZE - 1);
        Symmetry symmetry = (Symmetry)random_below(&random, SYMMETRY_COUNT);
        FastBoard board = random_board(size, &random), opposite = opposite_of(&board, symmetry);
        GoInputs plain, turned;
        go_inputs_write(&plain, &board, GO_RULE_AREA, 0);
        go_inputs_write(&turned, &opposite, GO_RULE_AREA, symmetry);
        cr_assert_eq(plain.group_count, turned.group_count);
        for (int i = 0; i < size * size; i++, points++) {
            unlike += memcmp(plain.rows[i], turned.rows[i], sizeof *plain.rows) != 0;
            for (int slot = 0; slot < INPUT_SLOTS; slot++)
                if (plain.rows[i][slot] >= INPUT_ROWS)
                    cr_assert_fail("slot %d is past the table", slot);
        }
    }
    cr_expect_lt(unlike, points / 100);
}

static GoOpinion opinion_of(Scene scene) {
    Table table = table_open(scene);
    const Go *go = go_in(table.position);
    FastBoard board;
    GoOpinion opinion = {0};
    fast_board_load(&board, go);
    for (Symmetry symmetry = 0; symmetry < SYMMETRY_COUNT; symmetry++)
        go_opinion_add(&opinion, &board, go->terms.rules->rule,
                       go_known_lead(&board, &go->terms, go->now.prisoners), symmetry);
    table_close(&table);
    return opinion;
}

Test(go_network, the_usual_komi_is_about_fair_and_another_moves_the_lead_point_for_point) {
    static const int sizes[] = {9, 13, 19};
    for (int i = 0; i < 3; i++) {
        GoOpinion usual = opinion_of((Scene){"go", .size = sizes[i]});
        GoOpinion high = opinion_of((Scene){"go", .size = sizes[i], .state = "komi=47.5"});
        cr_expect_lt(fabsf(usual.lead), 3, "%d: %f", sizes[i], usual.lead);
        cr_expect_float_eq(high.lead, usual.lead - 40, 0.01);
        cr_expect_lt(high.win_rate, 0.05);
    }
}

// Black has 15 points of territory and a dead stone, white has 10, and black has two more stones.
Test(go_network, it_counts_a_finished_board_by_each_rule) {
    Scene scene = {"go", "area", .board = "...XO../...XO../XXXXOOO/.O.XO../XXXXOOO/...XO../...XO..",
                   .state = "komi=0"};
    GoOpinion area = opinion_of(scene);
    scene.rule = "territory";
    cr_expect_float_eq(area.lead, 7, 1.5);
    cr_expect_float_eq(opinion_of(scene).lead, 6, 1.5);
    cr_expect_gt(area.ownership.points[3 * 7 + 1], 0.8);
    cr_expect_lt(area.ownership.points[6], -0.8);
}
