// A Monte Carlo search's budget: its depths, its levels, and when to stop.
#include "engine/search/mcts.h"

#include <assert.h>

#include "engine/search/mcts/root.h"

enum {
    POLL_NODES = 32,
    SURVEY_PERIOD = 8, // at first, one playout in so many goes on with the survey
    LAST_SURVEY_DEPTH = 6,
    LEAST_SETTLED_DEPTH = 4, // by then the game knows which moves it favours
};

// A weaker level has fewer playouts, and whims about its moves.
static const struct {
    uint32_t nodes;
    float blur; // as a share of a win
} LEVELS[LEVEL_FULL + 1] = {
    [1] = {32, 1.5F},   [2] = {32, 0.5F},    [3] = {48, 0.25F},
    [4] = {80, 0.15F},  [5] = {150, 0.1F},   [6] = {300, 0.06F},
    [7] = {600, 0.04F}, [8] = {1200, 0.02F}, [9] = {2500, 0.01F},
};

typedef struct {
    const AnalysisRequest *request;
    Analysis *analysis;
    Budget budget;
    uint64_t next_poll;
    MctsTree tree;
    MctsRoot root;
} Sampling;

static_assert(MCTS_GAME_BYTES + sizeof(Sampling) <= WORKSPACE_SCRATCH_BYTES,
              "a search lives in the scratch area");

static uint64_t nodes_spent(const Sampling *run) {
    return run->tree.playouts * (uint64_t)run->tree.game->nodes_per_playout;
}

// On a match clock: once no other move can catch up in the time that a move should take, or at that
// time unless another move is catching up.
static bool has_had_its_time(Sampling *run) {
    const Budget *budget = &run->budget;
    if (budget->target_ms <= 0)
        return false;
    double elapsed = budget->elapsed_ms(budget->host);
    mcts_root_rank(&run->root, 2);
    if (elapsed >= budget->target_ms)
        return elapsed >= 2 * budget->target_ms || mcts_root_is_steady(&run->root);
    const MctsCandidate *ranked = run->root.candidates;
    double lead = ranked[0].playouts - (run->root.count > 1 ? ranked[1].playouts : 0);
    return run->analysis->depth >= LEAST_SETTLED_DEPTH &&
           lead * elapsed > (double)run->tree.playouts * (budget->target_ms - elapsed);
}

static StopReason poll(Sampling *run) {
    uint64_t nodes = nodes_spent(run);
    if (run->budget.nodes &&
        nodes + (uint64_t)run->tree.game->nodes_per_playout > run->budget.nodes)
        return STOP_NODES;
    if (nodes < run->next_poll)
        return STOP_NONE;
    run->next_poll = nodes + POLL_NODES;
    StopReason reason = budget_poll(&run->budget);
    return !reason && has_had_its_time(run) ? STOP_TIME : reason;
}

// Every line ends the game at once, and no move that is left out could do better.
static bool is_settled(const Sampling *run) {
    const MctsRoot *root = &run->root;
    bool has_rivals = root->count > root->lines;
    for (int i = 0; i < root->lines; i++)
        if (!root->candidates[i].ends_game ||
            (has_rivals && (run->analysis->lines[i].forced_win.side != root->mover ||
                            root->candidates[i].favour < 0)))
            return false;
    return !has_rivals || run->analysis->depth >= LEAST_SETTLED_DEPTH;
}

static void report(Sampling *run) {
    mcts_root_report(&run->root, run->analysis);
    run->analysis->nodes = nodes_spent(run);
}

static StopReason finish_depth(Sampling *run) {
    report(run);
    analysis_finish_depth(run->analysis, run->request, run->analysis->depth + 1);
    if (is_settled(run) || (run->root.count == 1 && analysis_is_on_a_clock(run->request)))
        return STOP_SOLVED;
    mcts_root_update_favours(&run->root);
    return run->analysis->depth == run->budget.depth ? STOP_DEPTH : STOP_NONE;
}

static StopReason sample(Sampling *run) {
    StopReason reason = STOP_NONE;
    for (uint64_t goal = 2 * MCTS_SURVEY_PLAYOUTS; !reason;) {
        if (run->tree.playouts % SURVEY_PERIOD == 0 && run->analysis->depth < LAST_SURVEY_DEPTH)
            mcts_tree_survey(&run->tree);
        else
            mcts_root_simulate(&run->root);
        if (run->tree.playouts >= goal) {
            reason = finish_depth(run);
            goal *= 2;
        }
        if (!reason && run->analysis->depth > 0)
            reason = poll(run);
    }
    return reason;
}

void mcts_analyse(const MctsGame *game, const AnalysisRequest *request, Workspace *workspace,
                  Analysis *analysis) {
    Sampling *run = (Sampling *)((char *)workspace->scratch + MCTS_GAME_BYTES);
    run->request = request;
    run->analysis = analysis;
    run->budget = budget_capped(request->budget, LEVELS[request->level].nodes, 0);
    run->next_poll = 0;
    analysis->depth = 0;
    analysis->threads = 1;
    analysis->stopped_by = STOP_NONE;
    mcts_tree_start(&run->tree, game, request, workspace);
    mcts_root_start(&run->root, &run->tree, request, LEVELS[request->level].blur);
    StopReason reason = sample(run);
    report(run);
    analysis->stopped_by = reason;
}
