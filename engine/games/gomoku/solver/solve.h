// Proves forced wins: by continuous fours (VCF), or by continuous threats (VCT), where an attacking
// move is a four or any move that threatens a VCF. docs/solver.md describes the methods.
#pragma once

#include "engine/analysis.h"
#include "engine/base/workspace.h"
#include "engine/games/gomoku/board.h"
#include "engine/games/gomoku/solver/proof_table.h"

typedef enum { SOLVE_VCF, SOLVE_VCT } SolveMethod;

enum {
    // For callers whose user names no budget: a second or two. The solver never applies it itself.
    SOLVE_DEFAULT_NODES = 2000000,
    SOLVE_SCRATCH_BYTES = 3712 << 10,
};

// `attacker` is to move, in a game that is not over.
//
// `budget->depth` is the longest win to look for, in plies, the five included. Where that limit may
// have hidden a win the result is PROOF_UNKNOWN with STOP_DEPTH, never PROOF_NONE. A win or
// PROOF_NONE comes with STOP_SOLVED. Once it has a win, the solver spends a bounded share of what
// is left on finding a shorter one.
//
// The line can be shorter than Proof.plies. It ends with the five.
//
// It overwrites SOLVE_SCRATCH_BYTES of the workspace's scratch area, which must not hold `board`,
// and as much of the table as the search grows into; the table may be any aligned slice of
// PROOF_TABLE_MIN_BYTES or more. Under a node budget the answer does not depend on what either
// held.
void gomoku_solve(const Board *board, Side attacker, SolveMethod method, const Budget *budget,
                  Workspace *workspace, Proof *proof);

// The same for each of a study's moves, within one budget; `mover` is to move.
void gomoku_study(const Board *board, Side mover, SolveMethod method, const Budget *budget,
                  Workspace *workspace, Study *study);
