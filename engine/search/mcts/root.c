// The root's moves: which to try next, how they rank, and the lines that they make.
#include <assert.h>
#include <stdalign.h>

#include "engine/search/mcts/tree.h"

enum {
    POLL_NODES = 32,
    SURVEY_PERIOD = 8, // at first, one playout in so many goes on with the survey
    LAST_SURVEY_DEPTH = 6,
    LEAST_SETTLED_DEPTH = 4, // by then the game knows which moves it favours
    POOLING_PERIOD = 16,     // playouts between two looks at what other threads have found
    RUNNER_UP_PERIOD = 3, // with several lines, one playout in so many is kept from the best move
    LEAST_PV_VISITS = 2,
    CONTENDERS = 4, // for the best move, each with at least...
    CONTENDER_PLAYOUTS = 100,
    CONTENDER_SHARE = 8, // ...one playout for so many of the most visited move's
    FIXED_ONE = 1 << 16,
};

// Of one root move, over all threads. The sums are in fixed point: values are the mover's, and wins
// and margins the first mover's.
typedef struct {
    _Atomic uint64_t playouts;
    _Atomic int64_t values, wins, margins;
} Totals;

typedef struct {
    MctsNode *node;
    float favour;
    float noise;
    bool ends_game;
    double playouts, values, wins, margins; // the Totals as last read
} Candidate;

typedef struct {
    alignas(WORKSPACE_ALIGNMENT) unsigned char game_state[MCTS_GAME_BYTES];
    MctsTree tree;
    Side mover;
    int count, lines;
    bool balances;
    int depth;                             // that this thread has finished
    Candidate candidates[MCTS_MOVE_LIMIT]; // best first, as last ranked
    Totals *totals;                        // by move: the main thread's
    Totals own_totals[MCTS_MOVE_LIMIT];
} MctsRoot;

static_assert(sizeof(MctsRoot) <= SEARCH_STATE_BYTES, "the search has room");

static void update_favours(MctsRoot *root) {
    Move moves[MCTS_MOVE_LIMIT];
    float favours[MCTS_MOVE_LIMIT];
    for (int i = 0; i < root->count; i++)
        moves[i] = root->candidates[i].node->move;
    root->tree.game->favour(root->tree.state, moves, root->count, favours);
    for (int i = 0; i < root->count; i++)
        root->candidates[i].favour = favours[i] == 0 ? root->candidates[i].noise : favours[i];
}

static void start(Search *search) {
    MctsRoot *root = search->state;
    MctsTree *tree = &root->tree;
    mcts_tree_start(tree, search, root->game_state);
    root->mover = search->mover;
    root->count = search->root.count;
    root->lines = search->request->only_visited ? 1 : search->root.lines;
    root->balances = search->root.balances;
    root->depth = 0;
    root->totals = (search->main ? (MctsRoot *)search->main->state : root)->own_totals;
    MctsNode *children = &tree->nodes.all[tree->nodes.all->children];
    for (int i = 0; i < root->count; i++) {
        float noise = (float)search->noise * (float)random_unit(&tree->random);
        root->candidates[i] = (Candidate){.node = &children[i], .noise = noise};
        root->own_totals[children[i].move] = (Totals){0};
    }
    update_favours(root);
    // A playout that would overrun the budget is not begun.
    Budget *budget = &search->meter.budget;
    if (budget->nodes > (uint64_t)tree->scale.nodes_per_playout)
        budget->nodes -= budget->nodes % (uint64_t)tree->scale.nodes_per_playout;
    search->meter.poll_period = POLL_NODES;
}

// What a value is worth to the choice of a move.
static float merit(const MctsRoot *root, float value) {
    return root->balances ? -fabsf(value - 0.5F) : value;
}

static float urgency_of(const MctsRoot *root, const Candidate *candidate) {
    return merit(root, mcts_urgency(candidate->node)) + candidate->favour;
}

static int most_urgent(const MctsRoot *root, int first) {
    int best = first;
    float highest = -INFINITY;
    for (int i = first; i < root->count; i++) {
        float urgency = urgency_of(root, &root->candidates[i]);
        if (urgency > highest) {
            highest = urgency;
            best = i;
        }
    }
    return best;
}

static bool is_better(const MctsRoot *root, const Candidate *one, const Candidate *other) {
    return one->playouts != other->playouts ? one->playouts > other->playouts
                                            : urgency_of(root, one) > urgency_of(root, other);
}

static void swap(Candidate *one, Candidate *other) {
    Candidate kept = *one;
    *one = *other;
    *other = kept;
}

// Brings the `count` most visited moves to the front.
static void rank(MctsRoot *root, int count) {
    Candidate *candidates = root->candidates;
    for (int place = 0; place < count && place < root->count; place++) {
        int best = place;
        for (int i = place + 1; i < root->count; i++)
            if (is_better(root, &candidates[i], &candidates[best]))
                best = i;
        swap(&candidates[place], &candidates[best]);
    }
}

// Catches up with the playouts that any thread has made through the move.
static void read_totals(const MctsRoot *root, Candidate *candidate) {
    const Totals *totals = &root->totals[candidate->node->move];
    uint64_t playouts = totals->playouts;
    double values = (double)totals->values / FIXED_ONE;
    candidate->wins = fmin((double)totals->wins / FIXED_ONE, (double)playouts);
    candidate->margins = (double)totals->margins / FIXED_ONE;
    MctsNode *node = candidate->node;
    double foreign = (double)playouts - candidate->playouts;
    if (foreign > 0) {
        node->weight += (float)foreign;
        node->value += (float)(values - candidate->values - foreign * node->value) / node->weight;
    }
    candidate->playouts = (double)playouts;
    candidate->values = values;
}

static int64_t to_fixed(double number) {
    return llround(number * FIXED_ONE);
}

static void simulate(MctsRoot *root, Candidate *candidate) {
    MctsTree *tree = &root->tree;
    if (candidate->node->visits == 0) {
        tree->game->play(tree->state, candidate->node->move);
        candidate->ends_game = tree->game->mover(tree->state) == SIDE_NONE;
        tree->game->restart(tree->state);
    }
    double margin = mcts_tree_simulate(tree, candidate->node);
    double value = mcts_value(tree, margin);
    value = root->mover == SIDE_FIRST ? value : 1 - value;
    Totals *totals = &root->totals[candidate->node->move];
    totals->values += to_fixed(value);
    totals->wins += to_fixed(mcts_result(margin));
    totals->margins += to_fixed(margin);
    totals->playouts++;
    candidate->playouts++;
    candidate->values += value;
    read_totals(root, candidate);
}

// Each further line is searched as if those before it were not there.
static void simulate_next(MctsRoot *root) {
    uint64_t playouts = root->tree.playouts;
    int skipped = 0;
    if (root->lines > 1 && playouts % RUNNER_UP_PERIOD == 0) {
        skipped = 1 + (int)(playouts / RUNNER_UP_PERIOD % (uint64_t)(root->lines - 1));
        rank(root, skipped);
    }
    simulate(root, &root->candidates[most_urgent(root, skipped)]);
}

static void write_line(const MctsRoot *root, const Candidate *candidate, AnalysisLine *line) {
    double margin = candidate->margins / candidate->playouts;
    *line = (AnalysisLine){.score = (int)lround(margin * root->tree.game->margin_score),
                           .win_rate = (candidate->wins + 0.5) /
                                       (candidate->playouts + 1), // playouts prove nothing
                           .forced_win.side = SIDE_NONE,
                           .visits = (uint64_t)candidate->playouts,
                           .prior = 1.0 / root->count};
    if (candidate->ends_game)
        line->win_rate = mcts_result(margin);
    if (candidate->ends_game && margin != 0)
        line->forced_win = (ForcedWin){side_ahead(margin), 1, true};
    const MctsNode *node = candidate->node;
    do {
        line->pv[line->pv_length++] = node->move;
        node = node->children ? mcts_nodes_most_visited(&root->tree.nodes, node) : NULL;
    } while (node && node->visits >= LEAST_PV_VISITS && line->pv_length < ANALYSIS_MAX_PV);
}

// The lower confidence bound: two standard errors below its value.
static double lower_bound(const MctsRoot *root, const Candidate *candidate) {
    return merit(root, candidate->node->value) + candidate->favour - 1 / sqrt(candidate->playouts);
}

// The most visited move may have been refuted too late for another to overtake it.
static void promote_surest(MctsRoot *root) {
    Candidate *candidates = root->candidates;
    double least = fmax(CONTENDER_PLAYOUTS, candidates[0].playouts / CONTENDER_SHARE);
    int best = 0;
    for (int i = 1; i < CONTENDERS && i < root->count && candidates[i].playouts >= least; i++)
        if (lower_bound(root, &candidates[i]) > lower_bound(root, &candidates[best]))
            best = i;
    for (; best > 0; best--)
        swap(&candidates[best], &candidates[best - 1]);
}

static float merit_of_line(const MctsRoot *root, const AnalysisLine *line) {
    return merit(root, (float)(root->mover == SIDE_FIRST ? line->win_rate : 1 - line->win_rate));
}

// The playouts that the further lines get are shared out by rule, so their number says little:
// those lines go in the order of their win rates.
static void report(Search *search, Analysis *analysis) {
    const MctsRoot *root = search->state;
    int count = 1;
    while (count < search->root.lines && root->candidates[count].playouts > 0)
        count++;
    analysis->line_count = count;
    for (int i = 0; i < count; i++) {
        AnalysisLine line;
        write_line(root, &root->candidates[i], &line);
        // That the best move loses at once does not say that the others do.
        if (i == 0 && !search->names_moves && root->count > 1 &&
            line.forced_win.side != root->mover)
            line.forced_win = (ForcedWin){.side = SIDE_NONE};
        int place = i;
        for (; place > !root->balances &&
               merit_of_line(root, &line) > merit_of_line(root, &analysis->lines[place - 1]);
             place--)
            analysis->lines[place] = analysis->lines[place - 1];
        analysis->lines[place] = line;
    }
    if (root->tree.game->report)
        root->tree.game->report(root->tree.state, search->game);
}

// Every line ends the game at once, and no move that is left out could do better.
static bool is_settled(const MctsRoot *root) {
    bool has_rivals = root->count > root->lines;
    for (const Candidate *line = root->candidates; line < root->candidates + root->lines; line++)
        if (!line->ends_game ||
            (has_rivals && (side_ahead(line->margins) != root->mover || line->favour < 0)))
            return false;
    return !has_rivals || root->depth >= LEAST_SETTLED_DEPTH;
}

static void pool_results(MctsRoot *root) {
    for (int i = 0; i < root->count; i++)
        read_totals(root, &root->candidates[i]);
}

static void count_playouts(const MctsTree *tree, Meter *meter) {
    meter_add(meter, tree->playouts * (uint64_t)tree->scale.nodes_per_playout - meter->nodes);
}

// Ranks the lines, and gives a playout to any that has had none.
static void choose_lines(MctsRoot *root, int reported) {
    pool_results(root);
    rank(root, score_max(reported, CONTENDERS));
    promote_surest(root);
    for (int i = 0; i < root->lines; i++)
        if (root->candidates[i].node->visits == 0)
            simulate(root, &root->candidates[i]);
}

static Iteration deepen(Search *search) {
    MctsRoot *root = search->state;
    MctsTree *tree = &root->tree;
    if (root->depth > 0)
        update_favours(root);
    uint64_t goal = (uint64_t)MCTS_SURVEY_PLAYOUTS << (root->depth + 1);
    while (tree->playouts < goal && !search->meter.stopped_by) {
        if (search->request->threads > 1 && tree->playouts % POOLING_PERIOD == 0)
            pool_results(root);
        if (tree->playouts % SURVEY_PERIOD == 0 && root->depth < LAST_SURVEY_DEPTH)
            mcts_tree_survey(tree);
        else
            simulate_next(root);
        count_playouts(tree, &search->meter);
        if (search_progress_is_due(search)) {
            choose_lines(root, search->root.lines);
            search_show_progress(search);
        }
    }
    bool is_complete = tree->playouts >= goal;
    root->depth += is_complete;
    choose_lines(root, search->root.lines);
    count_playouts(tree, &search->meter);
    search->is_solved = is_settled(root);
    return is_complete ? ITERATION_COMPLETE : ITERATION_PARTIAL;
}

static void finish(Search *search, Analysis *analysis) {
    MctsRoot *root = search->state;
    pool_results(root); // now that no helper is halfway through adding one
    report(search, analysis);
}

const Algorithm MCTS = {.ladder = LADDER_MCTS,
                        .helpers = HELPERS_ABREAST,
                        .max_depth = 50,
                        .start = start,
                        .deepen = deepen,
                        .report = report,
                        .finish = finish};
