#include "engine/games/go/go.h"
#include "engine/registry.h"
#include "engine/search/driver.h"
#include "tests/engine/games/table.h"
#include "tests/support/effort.h"

TestSuite(go_search, .timeout = 300);

// Black has 28 points and white 21.
#define SETTLED "...XO../...XO../XXXXOOO/...XO../XXXXOOO/...XO../...XO.."
// The same, with a dead white stone at B4.
#define DEAD_STONE "...XO../...XO../XXXXOOO/.O.XO../XXXXOOO/...XO../...XO.."
// The groups at the top left are in seki.
#define SEKI ".OOO.XO/XXXXXXO/OOOOOOO/.O.O.OO/OOOOOOO/XXXXXXX/.X.X.XX"

static AnalysisRequest plain_request(uint64_t nodes) {
    return (AnalysisRequest){
        .budget.nodes = nodes, .multipv = 1, .level = LEVEL_FULL, .threads = 1};
}

static MoveName best_of(Scene scene, uint64_t nodes, uint32_t seed) {
    Table table = table_open(scene);
    AnalysisRequest request = plain_request(nodes);
    request.seed = seed;
    MoveName name = GO.name_move(table.position, table_analyse(&table, request).lines[0].pv[0]);
    table_close(&table);
    return name;
}

static void expect_best(Scene scene, const char *moves) {
    for (uint32_t seed = 0; seed < 3; seed++) {
        MoveName best = best_of(scene, 1000, seed);
        cr_expect(strstr(moves, best.text), "%s is none of %s on %s", best.text, moves,
                  scene.board);
    }
}

Test(go_search, it_passes_when_the_game_is_done_whoever_wins) {
    static const char *const states[] = {"komi=0.5", "komi=20", "komi=0.5 passes=1",
                                         "komi=20 passes=1"};
    for (const GameTerm *rule = GO.rules; rule->name; rule++)
        for (int i = 0; i < 8; i++)
            expect_best((Scene){"go", rule->name, .board = SETTLED, .to_move = GO.sides[i / 4].name,
                                .state = states[i % 4]},
                        "pass");
}

Test(go_search, it_leaves_dead_stones_where_the_count_removes_them) {
    static const char *const states[] = {"komi=0.5", "komi=20", "komi=0.5 passes=1",
                                         "komi=20 passes=1"};
    for (int rule = GO_RULE_AREA; rule <= GO_RULE_TERRITORY; rule++)
        for (int i = 0; i < 8; i++)
            expect_best((Scene){"go", GO.rules[rule].name, .board = DEAD_STONE,
                                .to_move = GO.sides[i / 4].name, .state = states[i % 4]},
                        "pass");
}

static int score_of(Scene scene, const char *move) {
    Table table = table_open(scene);
    Move only;
    cr_assert(GO.read_move(table.position, &move, &only, &(Fault){0}));
    AnalysisRequest request = plain_request(1000);
    request.only_moves = &only;
    request.only_move_count = 1;
    int score = table_analyse(&table, request).lines[0].score;
    table_close(&table);
    return score;
}

// Black has 15 points and a dead stone, and white has 10.
Test(go_search, a_stone_in_its_own_territory_costs_a_point_under_territory_counting) {
    Scene scene = {"go", "territory", .board = DEAD_STONE, .to_move = "black", .state = "komi=0.5"};
    cr_expect_leq(abs(score_of(scene, "pass") - 550), 50);
    cr_expect_lt(score_of(scene, "B7"), 550);
}

Test(go_search, it_captures_dead_stones_where_every_stone_is_alive) {
    // With the last komi, passing would win even so.
    static const char *const states[] = {"komi=6.5", "komi=6.5 passes=1", "komi=20 passes=1",
                                         "komi=0.5 passes=1"};
    for (int i = 0; i < 4; i++) {
        Table table = table_open((Scene){"go", "tromp_taylor", .board = DEAD_STONE,
                                         .to_move = "black", .state = states[i]});
        for (int turn = 0; turn < 2; turn++) {
            GO.play(table.position, table_analyse(&table, plain_request(1000)).lines[0].pv[0]);
            cr_assert_neq(GO.turn(table.position).side, SIDE_NONE, "%s", states[i]);
            table_play(&table, "pass");
            cr_assert_neq(GO.turn(table.position).side, SIDE_NONE, "%s", states[i]);
        }
        cr_expect_eq(go_prisoners(table.position, SIDE_FIRST), 1, "%s", states[i]);
        table_close(&table);
    }
}

// The opponent only passes. Returns how many stones the side to move plays before its first
// capture, or -1 if it passes first.
static int stones_before_capture(Scene scene, uint32_t seed) {
    Table table = table_open(scene);
    Side side = GO.turn(table.position).side;
    AnalysisRequest request = plain_request(1500);
    request.seed = seed;
    int stones = 0;
    while (stones >= 0 && go_prisoners(table.position, side) == 0) {
        Move move = table_analyse(&table, request).lines[0].pv[0];
        GO.play(table.position, move);
        stones = move == GO_PASS ? -1 : stones + 1;
        if (stones > 0)
            table_play(&table, "pass");
    }
    table_close(&table);
    return stones;
}

Test(go_search, it_kills_from_the_inside_without_delay) {
    static const struct {
        Scene scene;
        int most_stones;
    } cases[] = {
        {{"go", "tromp_taylor", .to_move = "white", .state = "passes=1",
          .board = ".OOXXOO.O/O.OXXO.O./XOOOXOOOO/XXXXXO.OO/OOX.XOOOO/OOXXXOXXO/.OX.XOOXO/"
                   "OOOXXOXXX/.OXXXOX.."},
         3},
        {{"go", "tromp_taylor", .to_move = "black", .state = "passes=1",
          .board = "..OX.X./..OXXXX/OOOX.../XXXX.../......./......./......."},
         8},
        {{"go", "tromp_taylor", .to_move = "black", .state = "komi=47.5",
          .board = ".X.OX.X/OOOOXX./XXXXX.X/......./......./......./......."},
         8},
    };
    for (int i = 0; i < 3; i++)
        for (uint32_t seed = 0; seed < 3; seed++) {
            int stones = stones_before_capture(cases[i].scene, seed);
            cr_expect(stones > 0 && stones <= cases[i].most_stones, "case %d: %d stones", i,
                      stones);
        }
}

Test(go_search, it_takes_the_win_that_a_careless_pass_offers) {
    Table table = table_open((Scene){"go", "tromp_taylor", .board = DEAD_STONE, .to_move = "white",
                                     .state = "komi=6.5 passes=1"});
    Analysis analysis = table_analyse(&table, plain_request(5000));
    cr_expect_eq(analysis.lines[0].pv[0], GO_PASS);
    cr_expect(analysis.lines[0].forced_win.side == SIDE_SECOND &&
              analysis.lines[0].forced_win.proved);
    cr_expect_eq(analysis.lines[0].score, -350);
    cr_expect_eq(analysis.stopped_by, STOP_SOLVED);
    table_close(&table);
}

Test(go_search, it_fills_a_neutral_point_and_leaves_a_seki_alone) {
    expect_best((Scene){"go", .board = "...XO../...XO../XXXXOOO/..X.O../XXXXOOO/...XO../...XO..",
                        .to_move = "black", .state = "komi=0.5"},
                "D4");
    expect_best((Scene){"go", .board = SEKI, .to_move = "black", .state = "komi=-20"}, "pass");
    expect_best((Scene){"go", .board = SEKI, .to_move = "white"}, "pass");
}

Test(go_search, it_finds_the_vital_point_for_either_side) {
    Scene scene = {"go", .board = "...OX../OOOOX../XXXXXXX/..X..../XXXXXXX/OOOOOOO/.O.O...",
                   .state = "komi=14.5", .to_move = "black"};
    expect_best(scene, "B7");
    scene.to_move = "white";
    expect_best(scene, "B7");
    scene.state = "komi=100"; // the margin alone is at stake
    expect_best(scene, "B7");
    scene.to_move = "black";
    expect_best(scene, "B7");
}

Test(go_search, it_opens_away_from_the_edge) {
    expect_best((Scene){"go", .size = 5}, "C3");
    for (uint32_t seed = 0; seed < 3; seed++) {
        MoveName best = best_of((Scene){"go", .size = 9}, 1000, seed);
        cr_expect(strchr("CDEFG", best.text[0]) && strchr("34567", best.text[1]), "%s", best.text);
    }
}

Test(go_search, the_score_is_the_margin_once_the_dead_are_gone) {
    Table table = table_open((Scene){"go", .board = DEAD_STONE, .state = "komi=2.5"});
    cr_expect_leq(abs(table_analyse(&table, plain_request(500)).lines[0].score - 450), 50);
    cr_expect_eq(go_count_final(go_in(table.position)).lead, 4.5);
    table_close(&table);
}

static void expect_legal_line(Table *table, const AnalysisLine *line) {
    Fault fault;
    for (int i = 0; i < line->pv_length; i++) {
        cr_assert_neq(GO.turn(table->position).side, SIDE_NONE);
        cr_assert(GO.check_move(table->position, line->pv[i], &fault), "%s", fault.message);
        GO.play(table->position, line->pv[i]);
    }
    for (int i = 0; i < line->pv_length; i++)
        GO.undo(table->position);
}

// Repetitions and suicides are everywhere on the smallest boards.
Test(go_search, games_end_and_every_line_is_legal) {
    for (int size = 2; size <= 5; size++)
        for (int rule = 0; GO.rules[rule].name; rule++) {
            Table table = table_open((Scene){"go", GO.rules[rule].name, size, .state = "komi=0.5"});
            AnalysisRequest request = plain_request(400);
            request.multipv = ANALYSIS_MAX_LINES;
            for (int ply = 0; GO.turn(table.position).side != SIDE_NONE; ply++) {
                cr_assert_lt(ply, 200);
                Move moves[GO_MAX_AREA + 1];
                Analysis analysis = table_analyse(&table, request);
                cr_assert_eq(analysis.line_count, GO.legal_moves(table.position, moves));
                for (int i = 0; i < analysis.line_count; i++)
                    expect_legal_line(&table, &analysis.lines[i]);
                GO.play(table.position, analysis.lines[0].pv[0]);
            }
            table_close(&table);
        }
}

Test(go_search, a_search_that_outgrows_its_memory_goes_on) {
    Table table = table_open((Scene){"go", .size = 7, .moves = "D4 D5"});
    Analysis analysis = table_analyse(&table, plain_request(12000));
    cr_expect_eq(analysis.nodes, 12000);
    cr_expect_geq(analysis.lines[0].pv_length, 4);
    expect_legal_line(&table, &analysis.lines[0]);
    table_close(&table);
}

Test(go_search, a_search_leaves_the_game_as_it_was_and_ignores_what_the_workspace_holds) {
    Table table = table_open((Scene){"go", .size = 6, .moves = "C3 D4 D3"});
    Shown before, after;
    table_show(&table, &before);
    AnalysisRequest request = plain_request(600);
    Analysis fresh = table_analyse(&table, request), again;
    Workspace *workspace = workspace_create(0);
    memset(workspace->scratch, 0x5a, WORKSPACE_SCRATCH_BYTES);
    memset(workspace->table, 0x5a, workspace->table_bytes);
    search_analyse(&GO, table.position, &request, workspace, &again);
    workspace_destroy(workspace);
    cr_expect(fresh.lines[0].score == again.lines[0].score &&
              fresh.lines[0].win_rate == again.lines[0].win_rate);
    table_show(&table, &after);
    cr_expect_str_eq(before.state, after.state);
    table_close(&table);
}

Test(go_search, a_higher_level_beats_a_lower_one_with_either_colour) {
    for (Side strong = SIDE_FIRST; strong <= SIDE_SECOND; strong++) {
        Table table = table_open((Scene){"go", .size = 7});
        AnalysisRequest request = plain_request(0);
        for (Side side; (side = GO.turn(table.position).side) != SIDE_NONE; request.seed++) {
            cr_assert_lt(request.seed, 300);
            request.level = side == strong ? 6 : 1;
            GO.play(table.position, table_analyse(&table, request).lines[0].pv[0]);
        }
        cr_expect_eq(GO.turn(table.position).winner, strong);
        table_close(&table);
    }
}

static Analysis analysis_of(Scene scene, AnalysisRequest request) {
    Table table = table_open(scene);
    Analysis analysis = table_analyse(&table, request);
    table_close(&table);
    return analysis;
}

#define ABOVE_THE_CORNER ".X.XO.O../XXXXOOOOO/..XXXO.../...XXO.../XXXXXO.../OOOOXO.../OOOOXO.../"

Test(go_search, it_does_not_pass_while_a_group_hangs_on_a_vital_point) {
    for (int i = 0; i < 4; i++) {
        Scene scene = {"go", GO.rules[i / 2].name, .board = ABOVE_THE_CORNER ".OOOXO.../..OOXO...",
                       .to_move = GO.sides[i % 2].name};
        expect_best(scene, "A1");
        scene.board = ABOVE_THE_CORNER "..OOXO.../...OXO...";
        expect_best(scene, "B1");
    }
}

#define FIVE_STONES                                                                                \
    "........./........./..X...X../........./....X..../........./..X...X../........./........."

Test(go_search, it_plays_on_against_a_large_handicap_and_knows_that_it_is_lost) {
    for (int level = 1; level <= LEVEL_FULL; level += 3) {
        AnalysisRequest request = plain_request(200);
        request.level = level;
        request.multipv = 3;
        Analysis analysis = analysis_of(
            (Scene){"go", .board = FIVE_STONES, .to_move = "white", .state = "komi=0.5"}, request);
        cr_expect_neq(analysis.lines[0].pv[0], GO_PASS);
        for (int i = 0; i < analysis.line_count; i++)
            cr_expect(analysis.lines[i].win_rate > 0.95 && analysis.lines[i].score <= 8050);
    }
}

Test(go_search, no_lead_is_more_than_the_board_holds) {
    Scene scene = {"go", .size = 3, .state = "komi=9.5"};
    cr_expect_leq(analysis_of(scene, plain_request(100)).lines[0].score, -50);
}

Test(go_search, balance_gives_points_away_where_every_move_wins) {
    Scene scene = {"go", .size = 9, .state = "komi=-30"};
    AnalysisRequest request = plain_request(500);
    int best = analysis_of(scene, request).lines[0].score;
    request.balance = true;
    cr_expect_lt(analysis_of(scene, request).lines[0].score, best - 500);
}

// Random play leaves dead and doubtful stones everywhere.
Test(go_search, it_answers_in_every_position_of_random_games) {
    Random random = {1};
    for (int game = 0; game < test_count(8, 400); game++) {
        Table table = table_open((Scene){"go", GO.rules[game % 4].name, .size = 5 + game / 4 % 5});
        for (int ply = 0; ply < 80 && GO.turn(table.position).side != SIDE_NONE; ply++) {
            Analysis analysis = table_analyse(&table, plain_request(1));
            cr_assert(analysis.lines[0].win_rate >= 0 && analysis.lines[0].win_rate <= 1);
            expect_legal_line(&table, &analysis.lines[0]);
            Move moves[GO_MAX_AREA + 1];
            GO.play(table.position,
                    moves[random_below(&random, GO.legal_moves(table.position, moves))]);
        }
        table_close(&table);
    }
}
