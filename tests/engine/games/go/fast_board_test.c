// The search's board against the plain one, and the judgements that are made on it.
#include "engine/games/go/board.h"
#include "engine/games/go/search/tactics.h"
#include "tests/engine/games/table.h"
#include "tests/support/effort.h"

TestSuite(go_fast_board, .timeout = 300);

// Criterion's own checks are too slow for these loops.
#define AGREE(condition)                                                                           \
    do {                                                                                           \
        if (!(condition))                                                                          \
            cr_assert_fail("%s fails at %s after %u plies", #condition,                            \
                           go_name_move(&go->grid, (Move)cell).text, go->ply_count);               \
    } while (0)

static void compare_stone(const Go *go, const FastBoard *board, Cell cell) {
    Fill group;
    const Chain *chain = fast_board_chain(board, cell);
    AGREE(go_fill_group(&go->grid, cell, &group) == chain->liberties);
    AGREE(group.members.count == chain->stones);
    AGREE(cell_set_has(&group.inside, board->heads[cell]));
    AGREE(cell_set_has(&group.inside, board->links[cell]));
    Cell liberties[2] = {(Cell)chain->sum};
    if (chain->liberties == 2)
        chain_find_liberties(chain, liberties);
    for (int i = 0; chain->liberties <= 2 && i < chain->liberties; i++)
        AGREE(cell_set_has(&group.rim, liberties[i]) &&
              grid_holds(&go->grid, liberties[i], KIND_EMPTY));
    bool is_listed = false;
    for (int i = 0; i < board->atari_count; i++)
        is_listed |= board->ataris[i] == board->heads[cell];
    AGREE(chain->liberties > 1 || is_listed);
}

static void compare_point(Go *go, const FastBoard *board, Cell cell) {
    AGREE(board->empties[board->links[cell]] == cell);
    GoVerdict verdict = go_try(go, cell);
    if (verdict == GO_SUPERKO || verdict == GO_KO) // left to the search, beyond a simple ko
        return;
    AGREE(fast_board_is_legal(board, cell) == (verdict == GO_LEGAL));
    if (verdict != GO_LEGAL)
        return;
    uint64_t key = go->grid.key ^ fast_board_key_change(board, cell);
    Fill group;
    go_play(go, (Move)cell);
    AGREE(go->grid.key == key);
    bool is_self_atari = go_fill_group(&go->grid, cell, &group) == 1 && !go->now.after_capture;
    AGREE(tactics_is_safe(board, cell) != is_self_atari);
    go_undo(go);
}

static void compare(Go *go, const FastBoard *board) {
    for (int i = 0; i < board->size * board->size; i++) {
        Cell cell = cell_of_index(board->size, i);
        AGREE(board->colours[cell] == go_side_at(&go->grid, cell));
        for (int step = 0; step < ADJACENT_BY_SIDE; step++)
            AGREE((board->shapes[cell] >> 2 * step & 3) == board->colours[cell + GRID_STEPS[step]]);
        if (board->heads[cell])
            compare_stone(go, board, cell);
        else
            compare_point(go, board, cell);
    }
}

static void compare_through_a_game(const char *rule, int size, Random *random) {
    Table table = table_open((Scene){"go", rule, .size = size});
    Go *go = go_of(table.position);
    FastBoard board, loaded;
    fast_board_load(&board, go);
    for (int ply = 0; ply < 2 * size * size + 20; ply++) {
        Cell cell = board.empties[random_below(random, board.empty_count)];
        if (go_try(go, cell) != GO_LEGAL)
            cell = GO_PASS;
        go_play(go, (Move)cell);
        fast_board_play(&board, cell);
        if (size > 9 && ply % 16)
            continue;
        fast_board_load(&loaded, go);
        compare(go, &board);
        compare(go, &loaded);
        AGREE(memcmp(board.recent, loaded.recent, sizeof board.recent) == 0);
    }
    table_close(&table);
}

Test(go_fast_board, it_agrees_with_the_plain_board) {
    static const int sizes[] = {2, 3, 4, 5, 7, 9, 19};
    Random random = {1};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
        for (int round = test_count(sizes[i] > 7 ? 1 : 5, 50); round > 0; round--) {
            compare_through_a_game("area", sizes[i], &random);
            compare_through_a_game("stoical", sizes[i], &random);
        }
}

// Black is to move.
static FastBoard load(const char *rows, const char *moves) {
    Table table = table_open((Scene){"go", .board = rows, .to_move = "black", .moves = moves});
    FastBoard board;
    fast_board_load(&board, go_in(table.position));
    table_close(&table);
    return board;
}

static Cell named(const FastBoard *board, const char *name) {
    Point point;
    cr_assert(go_read_point(board->size, &name, &point, &(Fault){0}));
    return cell_at(point.row, point.col);
}

Test(go_fast_board, a_ko_is_known_when_played_and_when_loaded) {
    static const char *const rows = "...../.XO../XO.O./.XO../.....";
    FastBoard played = load(rows, NULL), loaded = load(rows, "C3");
    fast_board_play(&played, named(&played, "C3"));
    cr_expect_not(fast_board_is_legal(&played, named(&played, "B3")));
    cr_expect_not(fast_board_is_legal(&loaded, named(&loaded, "B3")));
}

Test(go_fast_board, a_ladder_works_unless_a_stone_is_in_its_way) {
    FastBoard open = load("......./......./......./......./.XO..../..XX.../.......", NULL);
    FastBoard broken = load("......./.....O./......./......./.XO..../..XX.../.......", NULL);
    Cell prey = named(&open, "C3"), moves[TACTICS_MAX_MOVES];
    cr_assert_eq(tactics_list_ladders(&open, prey, moves), 1);
    cr_expect_eq(moves[0], named(&open, "C4"));
    cr_expect_eq(tactics_list_ladders(&broken, prey, moves), 0);
    fast_board_play(&open, named(&open, "C4"));
    fast_board_play(&broken, named(&open, "C4"));
    cr_expect_eq(tactics_list_escapes(&open, prey, moves), 0);
    cr_assert_eq(tactics_list_escapes(&broken, prey, moves), 1);
    cr_expect_eq(moves[0], named(&open, "D3"));
}

Test(go_fast_board, a_group_in_atari_can_escape_by_a_capture) {
    FastBoard board = load(".O.../XO.../OX.../.X.../.....", NULL);
    Cell moves[TACTICS_MAX_MOVES];
    cr_assert_eq(tactics_list_escapes(&board, board.heads[named(&board, "A4")], moves), 1);
    cr_expect_eq(moves[0], named(&board, "A2"));
}

Test(go_fast_board, an_eye_is_false_once_the_enemy_holds_its_corners) {
    FastBoard board = load(".X.X./XXXO./.X.../X.X../.XO..", NULL);
    cr_expect(tactics_is_eye(&board, named(&board, "A5")));
    cr_expect(tactics_is_eye(&board, named(&board, "B2")));
    cr_expect_not(tactics_is_eye(&board, named(&board, "C5")));
    cr_expect_not(tactics_is_eye(&board, named(&board, "E1")));
}
