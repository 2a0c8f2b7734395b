#include "engine/search/mcts/root.h"

#include <math.h>

enum {
    RUNNER_UP_PERIOD = 3, // with several lines, one playout in so many is kept from the best move
    LEAST_PV_VISITS = 2,
    CONTENDERS = 4, // for the best move, each with at least...
    CONTENDER_PLAYOUTS = 100,
    CONTENDER_SHARE = 8, // ...one playout for so many of the most visited move's
};

void mcts_root_start(MctsRoot *root, MctsTree *tree, const AnalysisRequest *request, float blur) {
    const MctsGame *game = tree->game;
    const MctsNode *parent = tree->nodes.all;
    root->tree = tree;
    root->mover = game->mover(game->state);
    root->speaks_for_all = !analysis_names_moves(request);
    root->count = parent->child_count;
    root->lines = analysis_count_lines(request, root->count);
    for (int i = 0; i < root->count; i++)
        root->candidates[i] = (MctsCandidate){.node = &tree->nodes.all[parent->children] + i,
                                              .blur = blur * (float)random_unit(&tree->random)};
    mcts_root_update_favours(root);
}

void mcts_root_update_favours(MctsRoot *root) {
    Move moves[MCTS_MOVE_LIMIT];
    float favours[MCTS_MOVE_LIMIT];
    for (int i = 0; i < root->count; i++)
        moves[i] = root->candidates[i].node->move;
    root->tree->game->favour(root->tree->game->state, moves, root->count, favours);
    for (int i = 0; i < root->count; i++)
        root->candidates[i].favour = favours[i] == 0 ? root->candidates[i].blur : favours[i];
}

static float urgency_of(const MctsCandidate *candidate) {
    return mcts_urgency(candidate->node) + candidate->favour;
}

static int most_urgent(const MctsRoot *root, int first) {
    int best = first;
    float highest = -INFINITY;
    for (int i = first; i < root->count; i++) {
        float urgency = urgency_of(&root->candidates[i]);
        if (urgency > highest) {
            highest = urgency;
            best = i;
        }
    }
    return best;
}

static bool is_better(const MctsCandidate *one, const MctsCandidate *other) {
    return one->playouts != other->playouts ? one->playouts > other->playouts
                                            : urgency_of(one) > urgency_of(other);
}

static void swap(MctsCandidate *one, MctsCandidate *other) {
    MctsCandidate kept = *one;
    *one = *other;
    *other = kept;
}

void mcts_root_rank(MctsRoot *root, int count) {
    MctsCandidate *candidates = root->candidates;
    for (int place = 0; place < count && place < root->count; place++) {
        int best = place;
        for (int i = place + 1; i < root->count; i++)
            if (is_better(&candidates[i], &candidates[best]))
                best = i;
        swap(&candidates[place], &candidates[best]);
    }
}

bool mcts_root_is_steady(const MctsRoot *root) {
    return most_urgent(root, 0) == 0;
}

static void simulate(MctsRoot *root, MctsCandidate *candidate) {
    const MctsGame *game = root->tree->game;
    if (candidate->playouts++ == 0) {
        game->play(game->state, candidate->node->move);
        candidate->ends_game = game->mover(game->state) == SIDE_NONE;
        game->restart(game->state);
    }
    double margin = mcts_tree_simulate(root->tree, candidate->node);
    candidate->wins += mcts_result(margin);
    candidate->margins += margin;
}

// Each further line is searched as if those before it were not there.
void mcts_root_simulate(MctsRoot *root) {
    uint64_t playouts = root->tree->playouts;
    int skipped = 0;
    if (root->lines > 1 && playouts % RUNNER_UP_PERIOD == 0) {
        skipped = 1 + (int)(playouts / RUNNER_UP_PERIOD % (uint64_t)(root->lines - 1));
        mcts_root_rank(root, skipped);
    }
    simulate(root, &root->candidates[most_urgent(root, skipped)]);
}

static void write_line(const MctsRoot *root, const MctsCandidate *candidate, AnalysisLine *line) {
    double margin = candidate->margins / candidate->playouts;
    *line = (AnalysisLine){.score = (int)lround(margin * root->tree->game->margin_score),
                           .win_rate = (candidate->wins + 0.5) /
                                       (candidate->playouts + 1), // playouts prove nothing
                           .forced_win.side = SIDE_NONE};
    if (candidate->ends_game)
        line->win_rate = mcts_result(margin);
    if (candidate->ends_game && margin != 0)
        line->forced_win = (ForcedWin){side_ahead(margin), 1, true};
    const MctsNode *node = candidate->node;
    do {
        line->pv[line->pv_length++] = node->move;
        node = node->children ? mcts_nodes_most_visited(&root->tree->nodes, node) : NULL;
    } while (node && node->visits >= LEAST_PV_VISITS && line->pv_length < ANALYSIS_MAX_PV);
}

// Two standard errors below its value.
static double lower_bound(const MctsCandidate *candidate) {
    return candidate->node->value + candidate->favour - 1 / sqrt(candidate->playouts);
}

// The most visited move may have been refuted too late for another to overtake it.
static void promote_surest(MctsRoot *root) {
    MctsCandidate *candidates = root->candidates;
    double least = fmax(CONTENDER_PLAYOUTS, candidates[0].playouts / CONTENDER_SHARE);
    int best = 0;
    for (int i = 1; i < CONTENDERS && i < root->count && candidates[i].playouts >= least; i++)
        if (lower_bound(&candidates[i]) > lower_bound(&candidates[best]))
            best = i;
    for (; best > 0; best--)
        swap(&candidates[best], &candidates[best - 1]);
}

static bool wins_more(Side mover, const AnalysisLine *one, const AnalysisLine *other) {
    return mover == SIDE_FIRST ? one->win_rate > other->win_rate : one->win_rate < other->win_rate;
}

// The playouts that the further lines get are shared out by rule, so their number says little:
// those lines go in the order of their win rates.
void mcts_root_report(MctsRoot *root, Analysis *analysis) {
    mcts_root_rank(root, root->lines > CONTENDERS ? root->lines : CONTENDERS);
    promote_surest(root);
    analysis->line_count = root->lines;
    for (int i = 0; i < root->lines; i++) {
        if (root->candidates[i].playouts == 0)
            simulate(root, &root->candidates[i]);
        AnalysisLine line;
        write_line(root, &root->candidates[i], &line);
        // That the best move loses at once does not say that the others do.
        if (i == 0 && root->speaks_for_all && root->count > 1 &&
            line.forced_win.side != root->mover)
            line.forced_win = (ForcedWin){.side = SIDE_NONE};
        int place = i;
        for (; place > 1 && wins_more(root->mover, &line, &analysis->lines[place - 1]); place--)
            analysis->lines[place] = analysis->lines[place - 1];
        analysis->lines[place] = line;
    }
}
