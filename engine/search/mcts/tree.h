// The tree, and a visit to it: the selection of a leaf, its expansion and the backup of its value.
#pragma once

#include <math.h>

#include "engine/search/mcts.h"
#include "engine/search/mcts/nodes.h"

enum { MCTS_MAX_PATH = 256 };

typedef struct {
    MctsNodes nodes;
    MctsScale scale;
    Side mover;
    float usual_margin; // of the survey
} MctsTree;

// Moves, and not nodes: another thread may prune the tree while a leaf is being evaluated.
typedef struct {
    int length;
    uint16_t moves[MCTS_MAX_PATH];
} MctsPath;

// What the children of one node have in common, in the choice among them.
typedef struct {
    float untried_value; // first-play urgency
    float exploration;
} MctsOutlook;

// The root's children are the survey's choices, in their order.
void mcts_tree_start(MctsTree *tree, const Search *search, MctsScale scale,
                     const MctsEvaluation *survey);

// Begins a visit through one of the root's children.
void mcts_tree_select(MctsTree *tree, MctsNode *first, MctsPath *path);

// Leaves only the likeliest moves, the best first. It touches no tree, so it needs no lock.
void mcts_trim(MctsEvaluation *evaluation);

// Ends that visit.
void mcts_tree_back_up(MctsTree *tree, const MctsPath *path, const MctsEvaluation *evaluation);

MctsOutlook mcts_outlook(const MctsTree *tree, const MctsNode *parent);

// Visits that are under way count as poor ones (virtual loss), so that threads spread out.
static inline float mcts_expected_value(const MctsNode *node, MctsOutlook outlook) {
    const float virtual_loss = 0.05F;
    float pending = node->pending;
    return (node->visits ? node->value : outlook.untried_value) -
           virtual_loss * pending / ((float)node->visits + pending + 1);
}

static inline float mcts_exploration(const MctsNode *node, MctsOutlook outlook) {
    return outlook.exploration * node->prior / ((float)node->visits + (float)node->pending + 1);
}
