// The root's moves: which to visit next, how they rank, and the lines that they make.
#pragma once

#include "engine/search/mcts/tree.h"

typedef struct {
    MctsNode *node;
    float prior; // the game's, before mirror images, favour and noise
    float favour;
} MctsCandidate;

typedef struct {
    MctsTree tree;
    int count, lines;
    bool balances;
    uint64_t visits;                           // begun, by all threads
    MctsCandidate candidates[MCTS_MOVE_LIMIT]; // best first, as last ranked
} MctsRoot;

// Changes the survey.
void mcts_root_start(MctsRoot *root, const Search *search, MctsScale scale, MctsEvaluation *survey);

MctsNode *mcts_root_choose(MctsRoot *root);

// Brings the best `count` moves to the front.
void mcts_root_rank(MctsRoot *root, int count);

// Of the moves as ranked, up to the first that has no visit.
void mcts_root_report(const MctsRoot *root, const Search *search, Analysis *analysis);

// Every line ends the game at once, and no move that is left out could do better.
bool mcts_root_is_settled(const MctsRoot *root);
