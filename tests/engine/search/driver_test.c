// What the driver gives every game of the registry.
#include <math.h>
#include <pthread.h>

#include "engine/base/random.h"
#include "engine/registry.h"
#include "engine/search/driver.h"
#include "engine/search/search.h"
#include "tests/engine/games/table.h"
#include "tests/engine/search/host.h"

TestSuite(driver, .init = host_open, .fini = host_close, .timeout = 120);

static Move moves[SEARCH_MAX_MOVES];

// After a few random moves, with a choice to make.
static Table open_middle_game(const Game *game, uint64_t seed) {
    Table table = table_open((Scene){.game = game->name});
    Random random = {seed};
    for (int ply = 0;; ply++) {
        int count = game->legal_moves(table.position, moves);
        if (ply >= 4 && count > 2 && !game->turn(table.position).by_chance)
            return table;
        game->play(table.position, moves[random_below(&random, count)]);
    }
}

static Analysis analyse(const Table *table, AnalysisRequest request) {
    request.multipv = request.multipv ? request.multipv : 1;
    request.level = LEVEL_FULL;
    Analysis analysis;
    search_analyse(table->game, table->position, &request, host_workspace, &analysis);
    return analysis;
}

static bool is_legal(const Table *table, Move move) {
    int count = table->game->legal_moves(table->position, moves);
    while (count > 0 && moves[count - 1] != move)
        count--;
    return count > 0;
}

static void expect_distinct_legal_lines(const Table *table, const Analysis *analysis) {
    for (int i = 0; i < analysis->line_count; i++) {
        cr_expect(is_legal(table, analysis->lines[i].pv[0]), "%s", table->game->name);
        cr_expect(analysis->lines[i].win_rate >= 0 && analysis->lines[i].win_rate <= 1);
        for (int j = 0; j < i; j++)
            cr_expect_neq(analysis->lines[i].pv[0], analysis->lines[j].pv[0]);
    }
}

Test(driver, the_lines_are_distinct_and_in_order_wherever_the_budget_ends) {
    for (const Game *const *game = GAMES; *game; game++)
        for (uint64_t seed = 1; seed <= 6; seed++) {
            Table table = open_middle_game(*game, seed);
            uint64_t nodes = 1 + (*game)->default_nodes * seed * seed / 300;
            Analysis analysis =
                analyse(&table, (AnalysisRequest){.budget.nodes = nodes, .multipv = 3});
            cr_expect_eq(analysis.line_count, 3);
            expect_distinct_legal_lines(&table, &analysis);
            double gap = analysis.lines[1].win_rate - analysis.lines[2].win_rate;
            cr_expect_geq(side_sign((*game)->turn(table.position).side) * gap, 0, "%s",
                          (*game)->name);
            table_close(&table);
        }
}

Test(driver, a_steady_search_on_a_clock_stops_well_before_its_limit) {
    for (const Game *const *game = GAMES; *game; game++) {
        Table table = open_middle_game(*game, 1);
        double now = 0;
        Budget clock = {.time_ms = 1000, .target_ms = 10, .elapsed_ms = host_tick, .host = &now};
        cr_expect_eq(analyse(&table, (AnalysisRequest){.budget = clock}).stopped_by, STOP_TIME);
        cr_expect(now >= 4 && now < 1000, "%s stopped at %f", (*game)->name, now);
        table_close(&table);
    }
}

typedef struct {
    TeamHelp *help;
    void *job;
    pthread_t thread;
    pthread_barrier_t joined;
    bool waited;
} Partner;

// Holds the search at its start until the partner has joined it.
static bool never_called_away(void *host) {
    Partner *partner = host;
    if (!partner->waited)
        pthread_barrier_wait(&partner->joined);
    partner->waited = true;
    return false;
}

static void *run_partner(void *host) {
    Partner *partner = host;
    Workspace *own = workspace_create(0);
    partner->help(partner->job, own, never_called_away, partner);
    workspace_destroy(own);
    return NULL;
}

static void open_team(void *host, TeamHelp *help, void *job, int helpers) {
    Partner *partner = host;
    cr_assert_eq(helpers, 1);
    *partner = (Partner){.help = help, .job = job};
    pthread_barrier_init(&partner->joined, NULL, 2);
    pthread_create(&partner->thread, NULL, run_partner, partner);
    pthread_barrier_wait(&partner->joined);
}

static void close_team(void *host) {
    pthread_join(((Partner *)host)->thread, NULL);
}

Test(driver, a_second_thread_shares_the_search_and_its_budget) {
    for (const Game *const *game = GAMES; *game; game++) {
        if ((*game)->search.algorithm->helpers == HELPERS_NONE)
            continue;
        Table table = open_middle_game(*game, 2);
        Partner partner;
        Team team = {open_team, close_team, &partner};
        uint64_t nodes = (*game)->default_nodes / 2;
        Analysis analysis = analyse(
            &table,
            (AnalysisRequest){.budget.nodes = nodes, .multipv = 2, .threads = 2, .team = &team});
        cr_expect_eq(analysis.threads, 2, "%s", (*game)->name);
        cr_expect_eq(analysis.stopped_by, STOP_NODES);
        cr_expect_geq(analysis.nodes, nodes - nodes / 100);
        expect_distinct_legal_lines(&table, &analysis);
        table_close(&table);
    }
}

Test(driver, a_second_thread_leaves_exact_results_as_they_are) {
    Table senet = open_middle_game(&SENET, 3), othello = table_open((Scene){.game = "othello"});
    for (Random random = {5}; OTHELLO.turn(othello.position).side != SIDE_NONE;)
        OTHELLO.play(othello.position,
                     moves[random_below(&random, OTHELLO.legal_moves(othello.position, moves))]);
    for (int ply = 0; ply < 15; ply++)
        OTHELLO.undo(othello.position);
    Table *tables[] = {&senet, &othello};
    const int depths[] = {4, 60};
    for (int i = 0; i < 2; i++) {
        Partner partner;
        AnalysisRequest request = {.budget.depth = depths[i],
                                   .team = &(Team){open_team, close_team, &partner}};
        AnalysisLine alone = analyse(tables[i], request).lines[0];
        request.threads = 2;
        AnalysisLine helped = analyse(tables[i], request).lines[0];
        cr_expect_eq(helped.score, alone.score);
        cr_expect_lt(fabs(helped.win_rate - alone.win_rate), 1e-12);
        table_close(tables[i]);
    }
}

typedef struct {
    int reports;
    uint64_t visits; // of all lines, as last reported
} Watcher;

static bool awaits_always(void *observer) {
    (void)observer;
    return true;
}

static void watch_visits(void *observer, const Analysis *so_far) {
    Watcher *watcher = observer;
    double priors = 0;
    watcher->reports++;
    watcher->visits = 0;
    for (const AnalysisLine *line = so_far->lines; line < so_far->lines + so_far->line_count;
         line++) {
        cr_assert(line->visits > 0 && line->prior > 0);
        watcher->visits += line->visits;
        priors += line->prior;
    }
    cr_assert_leq(priors, 1.001);
}

Test(driver, a_tree_search_reports_its_visits_in_the_middle_of_a_depth) {
    Table table = open_middle_game(&GO, 1);
    Watcher watcher = {0};
    Analysis analysis = analyse(&table, (AnalysisRequest){.budget.depth = 3,
                                                          .multipv = ANALYSIS_MAX_LINES,
                                                          .only_visited = true,
                                                          .progress = watch_visits,
                                                          .awaits_progress = awaits_always,
                                                          .observer = &watcher});
    expect_distinct_legal_lines(&table, &analysis);
    cr_expect_gt(watcher.reports, 2 * analysis.depth);
    cr_expect(watcher.visits > 1 && watcher.visits <= analysis.nodes);
    table_close(&table);
}
