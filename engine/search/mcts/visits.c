// The threads' visits to their one tree. An evaluation takes far longer than the walk to its leaf,
// so one lock serves, and is not held during it.
#include <assert.h>
#include <pthread.h>
#include <stdalign.h>

#include "engine/search/mcts/root.h"

enum { POLL_NODES = 4, DEPTH_0_VISITS = 16 };

typedef struct {
    pthread_mutex_t lock;
    MctsRoot root;
} Shared;

typedef struct {
    alignas(WORKSPACE_ALIGNMENT) unsigned char game_state[MCTS_GAME_BYTES];
    const MctsGame *game;
    Random random;
    MctsEvaluation evaluation;
    Shared *shared; // the main thread's `own`
    Shared own;
} Visitor;

static_assert(sizeof(Visitor) <= SEARCH_STATE_BYTES, "the search has room");

static void start(Search *search) {
    Visitor *visitor = search->state;
    visitor->game = search->game->search.hooks;
    visitor->random = (Random){search->seed + random_mix((uint64_t)search->rank)};
    visitor->shared = &(search->main ? (Visitor *)search->main->state : visitor)->own;
    visitor->game->start(visitor->game_state, search->position);
    search->meter.poll_period = POLL_NODES;
    if (search->main)
        return;
    pthread_mutex_init(&visitor->own.lock, NULL);
    MctsScale scale = visitor->game->survey(visitor->game_state, &visitor->evaluation);
    mcts_root_start(&visitor->own.root, search, scale, &visitor->evaluation);
    // A visit that would overrun the budget is not begun.
    Budget *budget = &search->meter.budget;
    uint64_t cost = (uint64_t)scale.nodes_per_visit;
    budget->nodes -= budget->nodes > cost ? budget->nodes % cost : 0;
    meter_add(&search->meter, MCTS_SURVEY_VISITS * cost);
}

// The lock is held before and after.
static void visit(Search *search, MctsNode *first) {
    Visitor *visitor = search->state;
    MctsTree *tree = &visitor->shared->root.tree;
    MctsPath path;
    visitor->shared->root.visits++;
    mcts_tree_select(tree, first, &path);
    pthread_mutex_unlock(&visitor->shared->lock);
    for (int i = 0; i < path.length; i++)
        visitor->game->play(visitor->game_state, path.moves[i]);
    visitor->game->evaluate(visitor->game_state, &visitor->random, &visitor->evaluation);
    visitor->game->restart(visitor->game_state);
    mcts_trim(&visitor->evaluation);
    meter_add(&search->meter, (uint64_t)tree->scale.nodes_per_visit);
    pthread_mutex_lock(&visitor->shared->lock);
    mcts_tree_back_up(tree, &path, &visitor->evaluation);
}

// Gives a visit to each line that has had none, and ranks them.
static void complete_lines(Search *search, MctsRoot *root) {
    mcts_root_rank(root, root->lines);
    while (root->candidates[root->lines - 1].node->visits == 0) {
        visit(search, root->candidates[root->lines - 1].node);
        mcts_root_rank(root, root->lines);
    }
}

static Iteration deepen(Search *search) {
    Shared *shared = ((Visitor *)search->state)->shared;
    MctsRoot *root = &shared->root;
    uint64_t goal = (uint64_t)DEPTH_0_VISITS << search->depth;
    pthread_mutex_lock(&shared->lock);
    while ((root->visits < goal || search->main) && !search->meter.stopped_by) {
        visit(search, mcts_root_choose(root));
        if (search_progress_is_due(search)) {
            complete_lines(search, root);
            pthread_mutex_unlock(&shared->lock);
            search_show_progress(search);
            pthread_mutex_lock(&shared->lock);
        }
    }
    bool is_complete = root->visits >= goal;
    if (!search->main) {
        complete_lines(search, root);
        search->is_solved = mcts_root_is_settled(root);
    }
    pthread_mutex_unlock(&shared->lock);
    return is_complete ? ITERATION_COMPLETE : ITERATION_PARTIAL;
}

static void report(Search *search, Analysis *analysis) {
    Visitor *visitor = search->state;
    pthread_mutex_lock(&visitor->own.lock);
    mcts_root_rank(&visitor->own.root, search->root.lines);
    mcts_root_report(&visitor->own.root, search, analysis);
    pthread_mutex_unlock(&visitor->own.lock);
    if (visitor->game->report)
        visitor->game->report(visitor->game_state, search->game);
}

static void finish(Search *search, Analysis *analysis) {
    report(search, analysis); // with the helpers' last visits
    pthread_mutex_destroy(&((Visitor *)search->state)->own.lock);
}

const Algorithm MCTS = {.ladder = LADDER_MCTS,
                        .helpers = HELPERS_ABREAST,
                        .max_depth = 50,
                        .start = start,
                        .deepen = deepen,
                        .report = report,
                        .finish = finish};
