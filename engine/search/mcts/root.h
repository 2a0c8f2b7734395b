// The root's moves: which to try next, how they rank, and the lines that they make.
#pragma once

#include "engine/search/mcts/tree.h"

typedef struct {
    MctsNode *node;
    float favour;
    float blur; // a weaker level's whim
    bool ends_game;
    double playouts, wins, margins; // the last two are the first mover's totals
} MctsCandidate;

typedef struct {
    MctsTree *tree;
    Side mover;
    int count, lines;
    MctsCandidate candidates[MCTS_MOVE_LIMIT]; // best first, as of the latest mcts_root_rank
    bool
        speaks_for_all; // the first line stands for the position, and not for a move that was named
} MctsRoot;

// `blur` is the most that a whim adds to a move's value.
void mcts_root_start(MctsRoot *root, MctsTree *tree, const AnalysisRequest *request, float blur);

// Asks the game again which moves it favours.
void mcts_root_update_favours(MctsRoot *root);

void mcts_root_simulate(MctsRoot *root);

// Brings the `count` most visited moves to the front.
void mcts_root_rank(MctsRoot *root, int count);

// Whether the search would try the most visited move next, as last ranked.
bool mcts_root_is_steady(const MctsRoot *root);

// Fills the lines, after a playout for any that has had none.
void mcts_root_report(MctsRoot *root, Analysis *analysis);
