#include "engine/search/mcts/tree.h"

enum { MOST_CHILDREN = 40 };

static const float LEAST_PRIOR = 0.0005F;

// The rest of a value is the win rate. Without this, a side that is far ahead or far behind would
// find all its moves alike.
static const float MARGIN_SHARE = 0.5F;

// The weight of the priors grows slowly with the visits, as in AlphaZero.
static const float EXPLORATION = 0.5F;
static const float EXPLORATION_GROWTH = 0.4F, EXPLORATION_VISITS = 500;

// An untried move is taken to be worse than its parent, the more so once the likely ones are tried.
static const float UNTRIED_REDUCTION = 0.1F;

static float value_for(const MctsTree *tree, Side side, const MctsEvaluation *evaluation) {
    float gain = evaluation->margin - tree->usual_margin;
    float size = 0.5F + 0.5F * gain / (fabsf(gain) + tree->scale.margin);
    float share = tree->scale.is_decided ? 1 : MARGIN_SHARE;
    float value = (1 - share) * evaluation->win_rate + share * size;
    return side == SIDE_FIRST ? value : 1 - value;
}

static void add_visit(const MctsTree *tree, MctsNode *node, Side mover,
                      const MctsEvaluation *evaluation) {
    node->visits += node->visits < UINT32_MAX - 1;
    if (node->pending > 0) // else it was pruned meanwhile
        node->pending--;
    float weight = 1 / (float)node->visits;
    node->value += weight * (value_for(tree, mover, evaluation) - node->value);
    node->win_rate += weight * (evaluation->win_rate - node->win_rate);
    node->margin += weight * (evaluation->margin - node->margin);
}

static void add_children(MctsTree *tree, MctsNode *parent, const MctsEvaluation *evaluation) {
    MctsNode *children = mcts_nodes_add(&tree->nodes, parent, evaluation->count);
    for (int i = 0; i < evaluation->count; i++)
        children[i] = (MctsNode){.prior = evaluation->choices[i].prior,
                                 .move = (uint16_t)evaluation->choices[i].move};
}

void mcts_tree_start(MctsTree *tree, const Search *search, MctsScale scale,
                     const MctsEvaluation *survey) {
    *tree = (MctsTree){mcts_nodes_in(search->table, search->table_bytes), scale, search->mover,
                       survey->margin};
    add_visit(tree, tree->nodes.all, side_other(tree->mover), survey);
    add_children(tree, tree->nodes.all, survey);
}

MctsOutlook mcts_outlook(const MctsTree *tree, const MctsNode *parent) {
    const MctsNode *children = &tree->nodes.all[parent->children];
    float tried = 0, visits = (float)parent->visits + (float)parent->pending;
    for (int i = 0; i < parent->child_count; i++)
        tried += children[i].visits ? children[i].prior : 0;
    float growth = 1 + EXPLORATION_GROWTH * logf(1 + visits / EXPLORATION_VISITS);
    return (MctsOutlook){1 - parent->value - UNTRIED_REDUCTION * sqrtf(tried),
                         EXPLORATION * growth * sqrtf(visits)};
}

static MctsNode *most_urgent(const MctsTree *tree, const MctsNode *parent) {
    MctsOutlook outlook = mcts_outlook(tree, parent);
    MctsNode *children = &tree->nodes.all[parent->children], *best = children;
    float highest = -INFINITY;
    for (MctsNode *child = children; child < children + parent->child_count; child++) {
        float urgency = mcts_expected_value(child, outlook) + mcts_exploration(child, outlook);
        if (urgency > highest) {
            highest = urgency;
            best = child;
        }
    }
    return best;
}

void mcts_tree_select(MctsTree *tree, MctsNode *first, MctsPath *path) {
    path->length = 0;
    for (MctsNode *node = first; node;) {
        path->moves[path->length++] = node->move;
        MctsNode *next =
            node->children && path->length < MCTS_MAX_PATH ? most_urgent(tree, node) : NULL;
        node->pending++;
        node = next;
    }
}

// An insertion sort, since few moves are likely enough to take part.
void mcts_trim(MctsEvaluation *evaluation) {
    MctsChoice *choices = evaluation->choices;
    int kept = 0;
    for (int i = 0; i < evaluation->count; i++) {
        MctsChoice choice = choices[i];
        if (kept > 0 && choice.prior < fminf(LEAST_PRIOR, choices[0].prior))
            continue;
        int place = kept;
        for (; place > 0 && choices[place - 1].prior < choice.prior; place--)
            choices[place] = choices[place - 1];
        choices[place] = choice;
        kept += kept < MOST_CHILDREN;
    }
    evaluation->count = kept;
}

// When memory runs out the least visited branches go, until a quarter of it is free.
static void make_room(MctsNodes *nodes) {
    if (mcts_nodes_have_room(nodes, MOST_CHILDREN))
        return;
    for (uint32_t least = 2; nodes->count > nodes->capacity / 4 * 3;
         least = least < UINT32_MAX / 2 ? 2 * least : UINT32_MAX)
        mcts_nodes_prune(nodes, least);
}

void mcts_tree_back_up(MctsTree *tree, const MctsPath *path, const MctsEvaluation *evaluation) {
    make_room(&tree->nodes);
    MctsNode *node = tree->nodes.all;
    Side mover = side_other(tree->mover);
    add_visit(tree, node, mover, evaluation);
    for (int i = 0; i < path->length; i++) {
        if (!(node = mcts_nodes_child(&tree->nodes, node, path->moves[i])))
            return;
        add_visit(tree, node, mover = side_other(mover), evaluation);
    }
    node->ends_game = evaluation->count == 0;
    if (!node->ends_game && !node->children)
        add_children(tree, node, evaluation);
}
