#include "engine/search/mcts/root.h"

#include <stdlib.h>

#include "engine/search/mirrors.h"

enum {
    RUNNER_UP_PERIOD = 3, // with several lines, one visit in so many is kept from the best move
    LEAST_PV_VISITS = 2,
    CONTENDERS = 4,      // for the best move, each with at least...
    CONTENDER_SHARE = 6, // ...one visit for so many of the most visited move's
};

static const float FAVOUR_LOGITS = 40; // what a whole win of favour adds to a prior's logarithm
static const float VALUE_DEVIATION = 0.25F; // a wide bound on a single visit's error

// Weaker levels misjudge the priors. With Gumbel noise, the highest is then a draw from the policy
// at that temperature.
static float misjudgement(const Search *search, Random *random) {
    double uniform = fmax(random_unit(random), 1e-9);
    return search->noise > 0 ? (float)(-search->noise * log(-log(uniform))) : 0;
}

// A move that stands for its mirror images has their chances too.
static MctsCandidate gather(const Mirrors *mirrors, const MctsEvaluation *survey, Move move,
                            float *chance) {
    MctsCandidate candidate = {0};
    *chance = 1e-9F;
    for (const MctsChoice *choice = survey->choices; choice < survey->choices + survey->count;
         choice++) {
        if (choice->move == move)
            candidate = (MctsCandidate){NULL, choice->prior, choice->favour};
        if (choice->move == move ||
            (mirrors->count > 1 && mirrors_equal(mirrors, choice->move, move)))
            *chance += choice->prior;
    }
    return candidate;
}

void mcts_root_start(MctsRoot *root, const Search *search, MctsScale scale,
                     MctsEvaluation *survey) {
    root->count = search->root.count;
    root->lines = search->request->only_visited ? 1 : search->root.lines;
    root->balances = search->root.balances;
    root->visits = MCTS_SURVEY_VISITS;
    Mirrors mirrors = mirrors_of(search->game, search->position);
    Random random = {search->seed};
    float logits[MCTS_MOVE_LIMIT], highest = -INFINITY, total = 0, chance;
    for (int i = 0; i < root->count; i++) {
        root->candidates[i] = gather(&mirrors, survey, search->root.moves[i].move, &chance);
        float favour = root->candidates[i].favour;
        // The policy says little about which move levels the game.
        logits[i] = (root->balances ? 0.25F : 1) * logf(chance) +
                    (favour == 0 ? misjudgement(search, &random) : FAVOUR_LOGITS * favour);
        highest = fmaxf(highest, logits[i]);
    }
    for (int i = 0; i < root->count; i++)
        total += expf(logits[i] - highest);
    survey->count = root->count;
    for (int i = 0; i < root->count; i++)
        survey->choices[i] =
            (MctsChoice){search->root.moves[i].move, .prior = expf(logits[i] - highest) / total};
    mcts_tree_start(&root->tree, search, scale, survey);
    for (int i = 0; i < root->count; i++)
        root->candidates[i].node = &root->tree.nodes.all[root->tree.nodes.all->children] + i;
}

// By the margin, which still tells moves apart where all of them win.
static float imbalance(const MctsRoot *root, const MctsNode *node) {
    return fabsf(node->margin) / (2 * root->tree.scale.margin);
}

// What a move with that value is worth to the choice.
static float merit(const MctsRoot *root, const MctsCandidate *candidate, float value) {
    const MctsNode *node = candidate->node->visits ? candidate->node : root->tree.nodes.all;
    return (root->balances ? -imbalance(root, node) : value) + candidate->favour;
}

static bool is_better(const MctsRoot *root, const MctsCandidate *one, const MctsCandidate *other) {
    if (one->node->visits != other->node->visits)
        return one->node->visits > other->node->visits;
    return one->node->visits
               ? merit(root, one, one->node->value) > merit(root, other, other->node->value)
               : one->node->prior > other->node->prior;
}

static void swap(MctsCandidate *one, MctsCandidate *other) {
    MctsCandidate kept = *one;
    *one = *other;
    *other = kept;
}

static void sort_by_visits(MctsRoot *root, int count) {
    MctsCandidate *candidates = root->candidates;
    for (int place = 0; place < count && place < root->count; place++) {
        int best = place;
        for (int i = place + 1; i < root->count; i++)
            if (is_better(root, &candidates[i], &candidates[best]))
                best = i;
        swap(&candidates[place], &candidates[best]);
    }
}

// Each further line is searched as if those before it were not there.
MctsNode *mcts_root_choose(MctsRoot *root) {
    int best = 0;
    if (root->lines > 1 && root->visits % RUNNER_UP_PERIOD == 0) {
        best = 1 + (int)(root->visits / RUNNER_UP_PERIOD % (uint64_t)(root->lines - 1));
        sort_by_visits(root, best);
    }
    MctsOutlook outlook = mcts_outlook(&root->tree, root->tree.nodes.all);
    float highest = -INFINITY;
    for (int i = best; i < root->count; i++) {
        const MctsCandidate *candidate = &root->candidates[i];
        float urgency = merit(root, candidate, mcts_expected_value(candidate->node, outlook)) +
                        mcts_exploration(candidate->node, outlook);
        if (urgency > highest) {
            highest = urgency;
            best = i;
        }
    }
    return root->candidates[best].node;
}

static float lower_bound(const MctsRoot *root, const MctsCandidate *candidate) {
    return merit(root, candidate, candidate->node->value) -
           VALUE_DEVIATION / sqrtf((float)candidate->node->visits);
}

// The most visited move may have been refuted too late for another to overtake it.
void mcts_root_rank(MctsRoot *root, int count) {
    sort_by_visits(root, score_max(count, CONTENDERS));
    MctsCandidate *candidates = root->candidates;
    uint32_t least = candidates[0].node->visits / CONTENDER_SHARE;
    int best = 0;
    for (int i = 1; i < CONTENDERS && i < root->count && candidates[i].node->visits > least; i++)
        if (lower_bound(root, &candidates[i]) > lower_bound(root, &candidates[best]))
            best = i;
    for (; best > 0; best--)
        swap(&candidates[best], &candidates[best - 1]);
}

static AnalysisLine line_of(const MctsRoot *root, const MctsCandidate *candidate,
                            int margin_score) {
    const double doubt = 0.001; // only the end of the game is certain
    const MctsNode *node = candidate->node;
    AnalysisLine line = {.score = (int)lround((double)node->margin * margin_score),
                         .win_rate = node->ends_game ? node->win_rate
                                                     : fmax(doubt, fmin(node->win_rate, 1 - doubt)),
                         .forced_win.side = SIDE_NONE,
                         .visits = node->visits,
                         .prior = candidate->prior};
    if (node->ends_game && node->margin != 0)
        line.forced_win = (ForcedWin){side_ahead(node->margin), 1, true};
    do {
        line.pv[line.pv_length++] = node->move;
        node = node->children ? mcts_nodes_most_visited(&root->tree.nodes, node) : NULL;
    } while (node && node->visits >= LEAST_PV_VISITS && line.pv_length < ANALYSIS_MAX_PV);
    return line;
}

static bool goes_before(const MctsRoot *root, const AnalysisLine *one, const AnalysisLine *other) {
    if (root->balances)
        return abs(one->score) < abs(other->score);
    double gain = one->win_rate != other->win_rate ? one->win_rate - other->win_rate
                                                   : one->score - other->score;
    return side_sign(root->tree.mover) * gain > 0;
}

// The visits that the further lines get are shared out by rule, so their number says little: those
// lines go in the order of their win rates.
void mcts_root_report(const MctsRoot *root, const Search *search, Analysis *analysis) {
    const MctsGame *game = search->game->search.hooks;
    int count = 0;
    for (; count < search->root.lines && root->candidates[count].node->visits; count++) {
        AnalysisLine line = line_of(root, &root->candidates[count], game->margin_score);
        // That the best move loses at once does not say that the others do.
        if (count == 0 && !search->names_moves && root->count > 1 &&
            line.forced_win.side != root->tree.mover)
            line.forced_win = (ForcedWin){.side = SIDE_NONE};
        int place = count;
        for (; !search->request->only_visited && place > !root->balances &&
               goes_before(root, &line, &analysis->lines[place - 1]);
             place--)
            analysis->lines[place] = analysis->lines[place - 1];
        analysis->lines[place] = line;
    }
    analysis->line_count = count;
}

bool mcts_root_is_settled(const MctsRoot *root) {
    bool has_rivals = root->count > root->lines;
    for (const MctsCandidate *line = root->candidates; line < root->candidates + root->lines;
         line++)
        if (!line->node->ends_game ||
            (has_rivals &&
             (side_ahead(line->node->margin) != root->tree.mover || line->favour < 0)))
            return false;
    return true;
}
