// The tree search on a game that is not Go: the sides take turns to take a number from 0 to
// 7, and the larger total wins.
#include <criterion/criterion.h>
#include <math.h>

#include "engine/search/driver.h"
#include "engine/search/mcts.h"
#include "engine/search/mcts/tree.h"

TestSuite(mcts, .timeout = 120);

enum { NUMBERS = 8, HEAD_START = 3 }; // with the best play the first mover leads by 4

// The position, and what the search has done in it.
typedef struct {
    double now_ms; // each visit takes a millisecond
    int reports;
    int turncoat_ms;    // if not 0: from then on, every game that starts with 7 is lost, and with 6
                        // won
    int tries[NUMBERS]; // visits by their first move
} Log;

typedef struct {
    unsigned taken;
    int plies, lead, first;
    Log *log;
} Draft;

static void start(void *state, Position *position) {
    *(Draft *)state = (Draft){.log = (Log *)position};
}

static void restart(void *state) {
    Draft *draft = state;
    draft->taken = 0;
    draft->plies = draft->lead = 0;
}

static void play(void *state, Move move) {
    Draft *draft = state;
    draft->taken |= 1U << move;
    draft->first = draft->plies ? draft->first : (int)move;
    draft->lead += draft->plies++ % 2 ? -(int)move : (int)move;
}

// It prefers the small numbers, and sees only what has been taken, so the search has work to do.
static void guess(const Draft *draft, MctsEvaluation *evaluation) {
    evaluation->count = 0;
    for (unsigned number = 0; number < NUMBERS; number++)
        if (!(draft->taken >> number & 1))
            evaluation->choices[evaluation->count++] =
                (MctsChoice){number, .prior = (float)(12 - number) / 68};
    float margin = evaluation->margin = (float)(draft->lead - HEAD_START);
    if (evaluation->count > 0)
        evaluation->margin += draft->plies % 2 ? -2.0F : 2.0F;
    evaluation->win_rate = evaluation->count ? 1 / (1 + expf(-evaluation->margin / 4))
                                             : (float)(1 + (margin > 0) - (margin < 0)) / 2;
}

static MctsScale survey(void *state, MctsEvaluation *evaluation) {
    guess(state, evaluation);
    ((Draft *)state)->log->now_ms += MCTS_SURVEY_VISITS;
    return (MctsScale){.nodes_per_visit = 2, .margin = 4};
}

static void evaluate(void *state, Random *random, MctsEvaluation *evaluation) {
    (void)random;
    Draft *draft = state;
    Log *log = draft->log;
    guess(draft, evaluation);
    log->tries[draft->first]++;
    if (++log->now_ms > log->turncoat_ms && log->turncoat_ms) {
        evaluation->win_rate = draft->first == 6;
        evaluation->margin = draft->first == 6 ? 1 : -1;
    }
}

static double elapsed_ms(void *host) {
    return ((Log *)host)->now_ms;
}

static void count_report(void *observer, const Analysis *so_far) {
    cr_expect_eq(so_far->depth, ++((Log *)observer)->reports);
}

static Turn first_turn(const Position *position) {
    (void)position;
    return (Turn){.side = SIDE_FIRST};
}

static int first_moves(Position *position, Move *moves) {
    (void)position;
    for (Move number = 0; number < NUMBERS; number++)
        moves[number] = number;
    return NUMBERS;
}

static Analysis search_logged(AnalysisRequest request, Log *log) {
    static const MctsGame hooks = {start, survey, restart, play, evaluate, .margin_score = 10};
    static const Game game = {.max_legal_moves = NUMBERS,
                              .turn = first_turn,
                              .legal_moves = first_moves,
                              .review_nodes = 64,
                              .search = {&MCTS, &hooks}};
    request.multipv += request.multipv == 0;
    request.level = request.level ? request.level : LEVEL_FULL;
    request.budget.elapsed_ms = elapsed_ms;
    request.budget.host = request.observer = log;
    request.progress = count_report;
    Workspace *workspace = workspace_create(0);
    Analysis analysis;
    search_analyse(&game, (Position *)log, &request, workspace, &analysis);
    workspace_destroy(workspace);
    cr_expect_eq(analysis.nodes, 2 * (uint64_t)log->now_ms);
    cr_expect_eq(analysis.depth, log->reports);
    return analysis;
}

static Analysis search(AnalysisRequest request) {
    return search_logged(request, &(Log){0});
}

Test(mcts, it_converges_on_the_best_play) {
    Analysis analysis = search((AnalysisRequest){.budget.nodes = 40001});
    cr_expect(analysis.nodes == 40000 && analysis.stopped_by == STOP_NODES);
    cr_expect_eq(analysis.lines[0].pv[0], 7);
    cr_expect_gt(analysis.lines[0].win_rate, 0.95);
    cr_expect(analysis.lines[0].score > 0 && analysis.lines[0].score < 40);
}

Test(mcts, each_depth_doubles_the_visits_and_the_first_is_whole) {
    Analysis analysis = search((AnalysisRequest){.budget.depth = 5});
    cr_expect(analysis.nodes == 1024 && analysis.stopped_by == STOP_DEPTH);
    cr_expect_eq(search((AnalysisRequest){.budget.nodes = 1}).depth, 1);
}

Test(mcts, it_keeps_to_the_clock_and_saves_time_on_a_clear_move) {
    Analysis analysis = search((AnalysisRequest){.budget.time_ms = 3000});
    cr_expect(analysis.nodes >= 6000 && analysis.nodes < 6100 && analysis.stopped_by == STOP_TIME);
    analysis = search((AnalysisRequest){.budget = {.time_ms = 9000, .target_ms = 3000}});
    cr_expect(analysis.nodes < 5000 && analysis.lines[0].pv[0] == 7);
}

static StopReason shut_down(void *host) {
    return elapsed_ms(host) > 100 ? STOP_SHUTDOWN : STOP_NONE;
}

Test(mcts, the_host_can_interrupt_it) {
    Analysis analysis = search((AnalysisRequest){.budget.interrupt = shut_down});
    cr_expect(analysis.nodes < 300 && analysis.stopped_by == STOP_SHUTDOWN);
}

Test(mcts, only_moves_get_a_line_each_and_the_best_comes_first) {
    Analysis analysis = search((AnalysisRequest){
        .budget.nodes = 8000, .multipv = 5, .only_moves = (Move[]){0, 7, 4}, .only_move_count = 3});
    cr_assert_eq(analysis.line_count, 3);
    cr_expect(analysis.lines[0].pv[0] == 7 && analysis.lines[1].pv[0] == 4);
    cr_expect_lt(analysis.lines[2].win_rate, 0.2);
}

Test(mcts, a_low_level_sets_its_own_budget_and_its_seed_varies_the_move) {
    unsigned chosen = 0;
    for (uint32_t seed = 0; seed < 20; seed++) {
        Analysis analysis = search((AnalysisRequest){.level = 1, .seed = seed});
        cr_expect_eq(analysis.depth, 1);
        chosen |= 1U << analysis.lines[0].pv[0];
    }
    cr_expect_geq(__builtin_popcount(chosen), 3);
}

Test(mcts, a_move_that_is_refuted_late_gives_way_to_a_well_tried_one) {
    Log log;
    AnalysisRequest request = {
        .budget.nodes = 4000, .only_moves = (Move[]){6, 7}, .only_move_count = 2};
    do {
        log = (Log){.turncoat_ms = 2000};
        request.budget.nodes += 200;
    } while (search_logged(request, &log).lines[0].pv[0] == 7);
    cr_expect_lt(log.tries[6], log.tries[7]);
    cr_expect_geq(log.tries[6], log.tries[7] / 6);
}

// Each child's move is its parent's and one more digit.
static MctsNode *grow(MctsNodes *nodes, MctsNode *parent, uint32_t first, uint32_t second) {
    MctsNode *children = mcts_nodes_add(nodes, parent, 2);
    children[0] = (MctsNode){.visits = first, .move = (uint16_t)(10 * parent->move + 1)};
    children[1] = (MctsNode){.visits = second, .move = (uint16_t)(10 * parent->move + 2)};
    return children;
}

Test(mcts, pruning_keeps_the_well_visited_branches_joined) {
    MctsNode memory[20];
    MctsNodes nodes = mcts_nodes_in(memory, sizeof memory);
    MctsNode *top = grow(&nodes, memory, 5, 50);
    MctsNode *thin = grow(&nodes, &top[0], 4, 1), *thick = grow(&nodes, &top[1], 9, 40);
    grow(&nodes, &thin[0], 2, 1);
    grow(&nodes, &thick[1], 30, 9);
    grow(&nodes, &thick[0], 3, 5);
    cr_expect_not(mcts_nodes_have_room(&nodes, 1));
    for (uint32_t least = 10; least <= 20; least += 10) {
        mcts_nodes_prune(&nodes, least);
        cr_expect_eq(nodes.count, 10);
        cr_expect_eq(top[0].children, 0);
        const MctsNode *node = memory;
        while (node->children)
            node = mcts_nodes_most_visited(&nodes, node);
        cr_expect_eq(node->move, 221);
    }
}

Test(mcts, only_the_likeliest_moves_are_kept_and_at_least_one) {
    static MctsEvaluation evaluation;
    Random random = {1};
    for (int round = 0; round < 100; round++) {
        int count = evaluation.count = 1 + random_below(&random, 400);
        float highest = 0, scale = round % 2 ? 0.01F : 0.0001F;
        for (int i = 0; i < count; i++) {
            evaluation.choices[i] =
                (MctsChoice){(Move)i, .prior = scale * (float)random_unit(&random)};
            highest = fmaxf(highest, evaluation.choices[i].prior);
        }
        mcts_trim(&evaluation);
        cr_assert(evaluation.count >= 1 && evaluation.count <= count);
        cr_assert_eq(evaluation.choices[0].prior, highest);
        for (int i = 1; i < evaluation.count; i++)
            cr_assert_gt(evaluation.choices[i - 1].prior, evaluation.choices[i].prior);
    }
}

// As when another thread has run out of memory meanwhile.
Test(mcts, a_visit_whose_leaf_was_pruned_still_counts_above_it) {
    static MctsNode memory[200];
    static MctsEvaluation even = {0.5F, 0, 2, {{1, 0.5F, 0}, {2, 0.5F, 0}}};
    MctsTree tree;
    MctsPath path;
    mcts_tree_start(&tree, &(Search){.table = memory, .table_bytes = sizeof memory},
                    (MctsScale){1, 1, false}, &even);
    MctsNode *first = &memory[memory->children];
    mcts_tree_select(&tree, first, &path);
    mcts_tree_back_up(&tree, &path, &even);
    mcts_tree_select(&tree, first, &path);
    cr_assert_eq(path.length, 2);
    mcts_nodes_prune(&tree.nodes, 5);
    mcts_tree_back_up(&tree, &path, &even);
    cr_expect(first->visits == 2 && first->pending == 0 && first->children == 0);
}
