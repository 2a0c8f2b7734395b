// The moves of the position being analysed, and the passes that are made over them.
#pragma once

#include "engine/search/alphabeta/tree.h"

typedef struct {
    int score;
    Window proved; // the true score is within these, both included
    MoveLine pv;   // begins with the move
} Candidate;

typedef struct {
    Tree *tree;
    Side mover;
    int count;
    int lines; // the first moves, which have true scores, the best first
    Candidate moves[ALPHABETA_MAX_MOVES];
} Candidates;

// As tree_try, for the way of searching that `context` describes.
typedef int CandidateSearch(Candidates *candidates, Candidate *candidate, Window window,
                            const void *context);

// Lists the legal moves that the request allows.
void candidates_start(Candidates *candidates, Tree *tree, const AnalysisRequest *request);

// Searches every move. False if the meter stopped the pass before its lines were worth reporting.
bool candidates_pass(Candidates *candidates, CandidateSearch *search, const void *context);

bool candidates_deepen(Candidates *candidates, int depth);

// Tries to prove the lines that are won or lost, which a search to `depth` has found.
void candidates_prove(Candidates *candidates, int depth);

// A lost line counts only if no later move does better.
bool candidates_is_proved(const Candidates *candidates, int line);

void candidates_report(const Candidates *candidates, Analysis *analysis);
