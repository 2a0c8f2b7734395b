#include "engine/games/gomoku/search/prover.h"

#include "engine/games/gomoku/renju.h"

enum {
    FEWEST_NODES = 32,
    CHECK_NODES = 4000,
    ROOT_NODES = 500000,
    CONFIRM_NODES = 50000,
};

// Solves for the side to move, on at most `nodes` nodes and a `share` of the budget that is left.
static bool proves(Prover *prover, SolveMethod method, uint64_t nodes, unsigned share, int plies) {
    Searcher *searcher = &prover->top->searcher;
    Budget budget = searcher->meter->budget;
    uint64_t left =
        budget.nodes > searcher->meter->nodes ? budget.nodes - searcher->meter->nodes : 0;
    nodes = budget.nodes && left / share < nodes ? left / share : nodes;
    budget.nodes = nodes > FEWEST_NODES ? nodes : FEWEST_NODES;
    budget.depth = plies;
    if (budget.time_ms > 0) {
        double now = budget.elapsed_ms(budget.host);
        budget.time_ms = now + (budget.time_ms - now) / share;
    }
    Workspace workspace = {prover->scratch, prover->table, sizeof prover->table};
    gomoku_solve(&searcher->board, searcher->mover, method, &budget, &workspace, &prover->proof);
    searcher->meter->nodes += prover->proof.nodes;
    StopReason reason = prover->proof.stopped_by;
    if (reason == STOP_TIME || reason == STOP_LIMIT || reason == STOP_SHUTDOWN)
        prover->cut_by = reason;
    return prover->proof.result == PROOF_WIN;
}

// Gives the move the proof's score and line, after the `played` moves that lead to the proof.
static void adopt(RootMove *move, const Proof *proof, int played) {
    int plies = played + proof->plies;
    if (score_is_loss(move->score) && move->score < score_loss_in(plies))
        return; // the search knows of a quicker loss
    move->proved = true;
    move->score = played % 2 ? score_loss_in(plies) : score_win_in(plies);
    move->pv.length = score_min(played + proof->line_length, ANALYSIS_MAX_PV);
    for (int i = played; i < move->pv.length; i++)
        move->pv.moves[i] = proof->line[i - played];
}

// The root may hold only a mirror image of the proof's first move.
static void adopt_at_root(GomokuRoot *top, const Proof *proof) {
    const Board *board = &top->searcher.board;
    for (Symmetry symmetry = 0; symmetry < SYMMETRY_COUNT; symmetry++) {
        if (!board_is_symmetric(board, symmetry))
            continue;
        Proof image = *proof;
        for (int i = 0; i < proof->line_length; i++)
            image.line[i] = (Move)square_mirror((Square)proof->line[i], board->size, symmetry);
        RootMove *move = gomoku_root_promote(top, (Square)image.line[0]);
        if (move) {
            top->was_line[move->id] = true;
            adopt(move, &image, 0);
            return;
        }
    }
}

// Whether the mover's four, just played, wins by itself or goes on to a win by fours.
static void check_four(Prover *prover, RootMove *move) {
    Searcher *searcher = &prover->top->searcher;
    Board *board = &searcher->board;
    Side attacker = side_other(searcher->mover);
    Square blocks[2];
    int count = renju_legal_blocks(board, attacker, blocks);
    if (count != 1) { // with two, the solver at the root has had its say
        move->proved = count == 0 && score_is_win(move->score);
        return;
    }
    Square block = blocks[0];
    searcher_play(searcher, block);
    if (!board_is_full(board) && proves(prover, SOLVE_VCF, CHECK_NODES, 16, 0)) {
        move->pv.moves[1] = (Move)block;
        adopt(move, &prover->proof, 2);
    }
    searcher_undo(searcher);
}

static void check_move(void *checker, RootMove *move) {
    Prover *prover = checker;
    Searcher *searcher = &prover->top->searcher;
    Board *board = &searcher->board;
    Side mover = searcher->mover;
    if (move->score == score_win_in(1)) {
        move->proved = true;
        return;
    }
    if (move->move == SQUARE_PASS) {
        searcher_pass(searcher, 1);
        if (!prover->top->pass_draws && proves(prover, SOLVE_VCF, CHECK_NODES, 16, 0))
            adopt(move, &prover->proof, 1);
        searcher_pass(searcher, -1);
        return;
    }
    searcher_play(searcher, (Square)move->move);
    if (!board_is_full(board) && proves(prover, SOLVE_VCF, CHECK_NODES, 16, 0))
        adopt(move, &prover->proof, 1);
    else if (board_has_at_least(board, mover, THREAT_FIVE))
        check_four(prover, move);
    searcher_undo(searcher);
}

void prover_start(Prover *prover, GomokuRoot *top) {
    prover->top = top;
    prover->cut_by = STOP_NONE;
    prover->refutes_all = false;
    top->check = check_move;
    top->checker = prover;
    if (!top->pinned && proves(prover, SOLVE_VCF, ROOT_NODES, 2, 0))
        adopt_at_root(prover->top, &prover->proof);
}

static bool refutes_every_move(Prover *prover, const Root *root) {
    Searcher *searcher = &prover->top->searcher;
    bool refuted = true;
    for (int i = 0; refuted && i < root->count; i++) {
        if (root->moves[i].move == SQUARE_PASS)
            return false;
        searcher_play(searcher, (Square)root->moves[i].move);
        refuted = root->moves[i].proved ||
                  board_has_at_least(&searcher->board, searcher->mover, THREAT_FIVE) ||
                  proves(prover, SOLVE_VCF, CHECK_NODES, 4, SCORE_WIN + root->moves[0].score - 1);
        searcher_undo(searcher);
    }
    return refuted;
}

void prover_confirm(Prover *prover) {
    const Root *root = prover->top->root;
    const RootMove *best = &root->moves[0];
    if (prover->top->pinned)
        return;
    if (best->proved)
        prover->refutes_all = score_is_loss(best->score) && refutes_every_move(prover, root);
    else if (score_is_win(best->score) &&
             proves(prover, SOLVE_VCT, CONFIRM_NODES, 1, SCORE_WIN - best->score))
        adopt_at_root(prover->top, &prover->proof);
}
