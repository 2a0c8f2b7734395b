// Victory by continuous threats: a depth-first proof-number search (df-pn). Stones never leave the
// board, so a position fixes its own ply and the graph has no cycles: what the table says of a
// position holds however it was reached.
#include <math.h>

#include "engine/games/gomoku/solver/solver.h"

// A proof number estimates the work of showing that the attacker wins, a disproof number that of
// showing the opposite. When one is 0, the other is INFINITY; no estimate passes NUMBER_MAX.
#define NUMBER_MAX 1e30F

typedef enum {
    STAGE_NEW,
    STAGE_POSTPONED, // the defender's turn, and no threat has been seen yet
    STAGE_LIKELY_MOVES,
    STAGE_EVERY_MOVE,
} NodeStage;

typedef struct {
    Side mover;
    int max_plies;
    uint32_t path; // a hash of the moves that led here, less the defender's fours and their blocks
    Child *children;
    int child_count;
    bool complete;        // no move outside the children can matter
    float unlisted_proof; // on the attacker's turn: stands for those moves
    NodeStage stage;
    int retries;
    int threat_plies; // on the defender's turn: of the VCF that beats the moves outside them
    float proof, disproof;
    int plies; // of a win, from here
    Square move;
} Node;

static void node_prove(Node *node, int plies, Square move) {
    node->proof = 0;
    node->disproof = INFINITY;
    node->plies = plies;
    node->move = move;
}

static void node_disprove(Node *node) {
    node->proof = INFINITY;
    node->disproof = 0;
}

// The children become the legal moves among the first `total` of solver->squares.
static void set_children(Solver *solver, Node *node, int total) {
    Square *squares = solver->squares;
    ProofKey keys[BOARD_MAX_AREA];
    int count = 0;
    for (int i = 0; i < total; i++) {
        if (renju_forbids(&solver->board, node->mover, squares[i]))
            continue;
        keys[count] = proof_key_stone(solver->key, node->mover, squares[i]);
        proof_table_prefetch(&solver->table, keys[count]);
        squares[count++] = squares[i];
    }
    node->child_count = count;
    node->unlisted_proof = vct_estimate(solver, node->mover, node->path, count, node->children);
    for (int i = 0; i < count; i++) {
        Child *child = &node->children[i];
        const ProofEntry *entry = proof_table_probe(&solver->table, keys[i]);
        if (entry && entry->plies < node->max_plies)
            *child = (Child){child->square, entry->plies, entry->vct.proof, entry->vct.disproof,
                             child->weight};
    }
}

static void list_likely_attacks(Solver *solver, Node *node) {
    const Board *board = &solver->board;
    Square *squares = solver->squares;
    int count = 0;
    for (int i = 0, total = square_set_list(&board_state(board)->near, squares); i < total; i++) {
        squares[count] = squares[i];
        count += board_threat(board, node->mover, squares[i]) >= THREAT_DOUBLE_TWO;
    }
    set_children(solver, node, count);
}

static void list_every_move(Solver *solver, Node *node) {
    const Board *board = &solver->board;
    int count = 0;
    for (int row = 0; row < board->size; row++)
        for (Square square = square_at(row, 0); square < square_at(row, board->size); square++)
            if (board_is_empty(board, square))
                solver->squares[count++] = square;
    node->stage = STAGE_EVERY_MOVE;
    node->complete = true;
    set_children(solver, node, count);
}

// The two expansions list the children and return true, or else set the node's numbers.
//
// An OR node. Whether a move threatens anything is settled after it, in expand_defence. The quick
// VCF search is only a short cut, since fours are children too.
static bool expand_attack(Solver *solver, Node *node) {
    const Board *board = &solver->board;
    if (node->stage == STAGE_NEW) {
        node->stage = STAGE_LIKELY_MOVES;
        if (vcf_search(solver, node->mover, VCF_QUICK, node->max_plies) == VCF_WIN) {
            node_prove(node, solver->line.length, solver->line.moves[0]);
            return false;
        }
    }
    Side defender = side_other(node->mover);
    bool must_block = board_count(board, defender, THREAT_FIVE);
    int blocks = must_block ? board_blocks(board, defender, solver->squares) : 0;
    if (node->max_plies < 3 || (must_block && !blocks)) {
        solver->cut_by_depth |= node->max_plies < 3;
        node_disprove(node);
        return false;
    }
    if (must_block) {
        node->complete = true;
        set_children(solver, node, blocks);
    } else if (node->stage == STAGE_EVERY_MOVE)
        list_every_move(solver, node);
    else
        list_likely_attacks(solver, node);
    return true;
}

// The full search for a threat that the quick one missed is costly and seldom pays, so it comes in
// instalments that each raise the proof number. False if that reaches `threshold` first.
static bool find_hidden_threat(Solver *solver, Node *node, float threshold, VcfResult *threat) {
    enum { FIRST_NODES = 10, GROWTH = 8, MOST_POSTPONED = 200, MOST_RETRIES = 20 };
    if (node->stage == STAGE_NEW && node->proof < MOST_POSTPONED)
        node->proof *= GROWTH;
    node->stage = STAGE_POSTPONED;
    for (uint64_t quota = solver->quota; node->proof < threshold;) {
        uint64_t until = solver->nodes + ((uint64_t)FIRST_NODES << 2 * node->retries);
        solver->quota = until < quota ? until : quota;
        *threat = vcf_search(solver, solver->attacker, VCF_FULL, node->max_plies - 1);
        bool ran_out = *threat == VCF_UNSURE && solver_is_spent(solver);
        solver->quota = quota;
        if (!ran_out || solver_is_spent(solver))
            return true;
        node->retries += node->retries < MOST_RETRIES;
        node->proof = number_min(node->proof * GROWTH, NUMBER_MAX);
    }
    node->disproof = 0.02F; // most such moves threaten nothing
    return false;
}

// Null move: looks for the VCF that the attacker would have if the defender passed.
static bool find_threat(Solver *solver, Node *node, float threshold) {
    VcfResult threat = VCF_UNSURE;
    if (node->stage != STAGE_POSTPONED)
        threat = vcf_search(solver, solver->attacker, VCF_QUICK, node->max_plies - 1);
    if (threat == VCF_UNSURE && node->stage > STAGE_POSTPONED)
        threat = vcf_search(solver, solver->attacker, VCF_FULL, node->max_plies - 1);
    else if (threat == VCF_UNSURE && !find_hidden_threat(solver, node, threshold, &threat))
        return false;
    solver->cut_by_depth |= threat == VCF_UNSURE && !solver_is_spent(solver);
    if (threat != VCF_WIN)
        node_disprove(node);
    return threat == VCF_WIN;
}

// An AND node. Only the threat's relevance zone is listed, since any other move loses to the
// threat.
static bool expand_defence(Solver *solver, Node *node, float threshold) {
    Board *board = &solver->board;
    if (board_count(board, node->mover, THREAT_FIVE)) {
        node_disprove(node);
        return false;
    }
    if (!find_threat(solver, node, threshold))
        return false;
    SquareSet defences = solver->zone;
    node->complete =
        board_has_caps(board) || vcf_defences(board, solver->attacker, &solver->line, &defences);
    node->threat_plies = solver->line.length;
    if (node->stage <= STAGE_POSTPONED) {
        node->stage = STAGE_LIKELY_MOVES;
        if (vcf_search(solver, node->mover, VCF_QUICK, PLIES_UNLIMITED) == VCF_WIN) {
            node_disprove(node);
            return false;
        }
    }
    if (node->stage == STAGE_EVERY_MOVE)
        list_every_move(solver, node);
    else
        set_children(solver, node, square_set_list(&defences, solver->squares));
    return true;
}

// The search leaves a node once either of its numbers reaches its threshold.
typedef struct {
    float proof, disproof;
} Thresholds;

// The mover needs one child to work out, and the opponent needs all of them to. So the mover's
// number (the attacker's is the proof number) is the least of the children's, and the other is
// their sum.
typedef struct {
    Child *best; // NULL when no listed child is worth a try
    float least, second, sum;
} Selection;

static void search(Solver *solver, Node *node, Thresholds thresholds);

static Selection select_child(const Node *node, bool attacks) {
    // Dynamic widening: the attacks that are not listed stand in as one more child.
    bool more = attacks && !node->complete;
    Selection selection = {.least = more ? node->unlisted_proof : INFINITY, .second = INFINITY};
    float sum = more;
    for (Child *child = node->children; child < node->children + node->child_count; child++) {
        float own = attacks ? child->proof : child->disproof;
        if (attacks && own < INFINITY)
            own = number_min(own * child->weight, NUMBER_MAX);
        sum += attacks ? child->disproof : child->proof;
        if (own < selection.least ||
            (own == 0 && selection.best && child->plies < selection.best->plies)) {
            selection.second = selection.least;
            selection.least = own;
            selection.best = child;
        } else if (own < selection.second)
            selection.second = own;
    }
    selection.sum = number_min(sum, NUMBER_MAX);
    return selection;
}

// Every listed defence has lost, and any other move loses to the threat.
static void settle_lost_defence(Solver *solver, Node *node) {
    const Child *longest = NULL;
    for (int i = 0; i < node->child_count; i++)
        if (!longest || node->children[i].plies > longest->plies)
            longest = &node->children[i];
    int plies =
        longest && longest->plies > node->threat_plies ? longest->plies : node->threat_plies;
    Square move = longest ? longest->square : renju_any_legal_move(&solver->board, node->mover);
    node_prove(node, plies + 1, move);
}

static void settle(Solver *solver, Node *node, const Selection *selection) {
    bool attacks = node->mover == solver->attacker;
    bool mover_wins = selection->best && selection->least == 0;
    if (attacks != mover_wins)
        node_disprove(node);
    else if (attacks) {
        square_set_add(&solver->killers, selection->best->square);
        if (node->child_count > 1)
            solver->twin_moves[node->path % TWIN_SLOTS] = selection->best->square;
        node_prove(node, selection->best->plies + 1, selection->best->square);
    } else
        settle_lost_defence(solver, node);
}

// The 1 + epsilon trick: the best child runs past the second best, so that the search does not keep
// swapping between the two: an attack by a quarter, a defence to nine times the number. Each
// threshold also lies above the child's own number, which rounding alone would not ensure.
static Thresholds child_thresholds(const Selection *selection, bool attacks, Thresholds parent) {
    const Child *best = selection->best;
    if (attacks)
        return (Thresholds){
            number_max(number_min(selection->second * 1.25F, parent.proof) / best->weight,
                       best->proof * 1.01F),
            number_max(parent.disproof - selection->sum + best->disproof, best->disproof * 1.2F)};
    return (Thresholds){
        number_max(parent.proof - selection->sum + best->proof, best->proof * 1.2F),
        number_max(number_min(selection->second * 9, parent.disproof), best->disproof * 1.01F)};
}

static uint32_t path_after(const Solver *solver, const Node *node, Square move) {
    const Board *board = &solver->board;
    Side defender = side_other(solver->attacker);
    bool interposed = node->mover == defender
                          ? board_threat(board, defender, move) >= THREAT_FOUR &&
                                !board_count(board, solver->attacker, THREAT_FIVE)
                          : board_count(board, defender, THREAT_FIVE) > 0;
    return interposed ? node->path : node->path ^ (uint32_t)board_stone_hash(node->mover, move);
}

static void undo(Solver *solver) {
    solver_undo(solver);
    evaluator_rewind(&solver->evaluator, &solver->board);
}

static void search_child(Solver *solver, const Node *node, Child *child, Thresholds thresholds) {
    Node next = {.mover = side_other(node->mover),
                 .max_plies = node->max_plies - 1,
                 .path = path_after(solver, node, child->square),
                 .children = node->children + node->child_count,
                 .proof = child->proof,
                 .disproof = child->disproof};
    solver_play(solver, node->mover, child->square);
    search(solver, &next, thresholds);
    undo(solver);
    *child = (Child){child->square, (uint16_t)next.plies, next.proof, next.disproof, child->weight};
}

// The children keep their own numbers, so this makes progress even if the table forgets them.
static void search_children(Solver *solver, Node *node, Thresholds thresholds) {
    bool attacks = node->mover == solver->attacker;
    for (;;) {
        Selection selection = select_child(node, attacks);
        if (selection.least == 0 || (!selection.best && node->complete)) {
            settle(solver, node, &selection);
            return;
        }
        if (selection.best || attacks) {
            node->proof = attacks ? selection.least : selection.sum;
            node->disproof = attacks ? selection.sum : selection.least;
            if (node->proof >= thresholds.proof || node->disproof >= thresholds.disproof)
                return;
        }
        if (solver_is_spent(solver))
            return;
        if (selection.best)
            search_child(solver, node, selection.best,
                         child_thresholds(&selection, attacks, thresholds));
        else
            list_every_move(solver, node);
    }
}

// Whether the table settles the node. A win that is too long for this search is looked for anew.
static bool tt_probe(const Solver *solver, Node *node) {
    const ProofEntry *entry = proof_table_probe(&solver->table, solver->key);
    if (!entry || entry->plies > node->max_plies)
        return false;
    node->stage = (NodeStage)entry->stage;
    node->retries = entry->retries;
    if (entry->vct.proof == 0)
        node_prove(node, entry->plies, entry->move);
    else if (entry->vct.disproof == 0)
        node_disprove(node);
    return node->proof == 0 || node->disproof == 0;
}

static void tt_store(Solver *solver, const Node *node, uint64_t nodes) {
    ProofEntry *entry = proof_table_store(&solver->table, solver->key, nodes);
    entry->vct.proof = node->proof;
    entry->vct.disproof = node->disproof;
    entry->plies = (uint16_t)node->plies;
    entry->move = (uint16_t)node->move;
    entry->stage = (uint8_t)node->stage;
    entry->retries = (uint8_t)node->retries;
}

// The node comes with its parent's estimate of its numbers.
static void search(Solver *solver, Node *node, Thresholds thresholds) {
    uint64_t first_node = solver->nodes;
    if (tt_probe(solver, node) || !solver_take_node(solver))
        return;
    if (node->mover == solver->attacker ? expand_attack(solver, node)
                                        : expand_defence(solver, node, thresholds.proof))
        search_children(solver, node, thresholds);
    if (node->proof > 0 && solver_is_spent(solver))
        node->proof = node->disproof = 1; // a failure may be no more than the end of the budget
    else
        tt_store(solver, node, solver->nodes - first_node);
}

static Node solve(Solver *solver, Side mover, int max_plies) {
    Node node = {.mover = mover,
                 .max_plies = max_plies,
                 .children = solver->children,
                 .proof = 1,
                 .disproof = 1};
    search(solver, &node, (Thresholds){INFINITY, INFINITY});
    return node;
}

// Follows a proved node to the five, proving again whatever the table does not hold.
static bool write_line(Solver *solver, Node node, WinningLine *line) {
    int played = 0;
    for (; node.proof == 0 && node.plies > 1 && node.move != SQUARE_NONE; played++) {
        line->moves[played] = node.move;
        solver_play(solver, node.mover, node.move);
        node = solve(solver, side_other(node.mover), node.plies - 1);
    }
    line->moves[played] = node.move;
    line->length = played + 1;
    // After a pass, the threat is carried out.
    if (node.move == SQUARE_NONE && node.proof == 0 &&
        vcf_search(solver, solver->attacker, VCF_FULL, node.plies - 1) == VCF_WIN)
        for (int i = 0; i < solver->line.length; i++)
            line->moves[line->length++] = solver->line.moves[i];
    for (; played > 0; played--)
        undo(solver);
    return node.proof == 0;
}

static Node solve_after(Solver *solver, Square first, int max_plies) {
    solver_play(solver, solver->attacker, first);
    Node node = solve(solver, side_other(solver->attacker), max_plies - 1);
    undo(solver);
    node.mover = solver->attacker;
    node.move = first;
    node.plies++;
    return node;
}

ProofResult vct_search(Solver *solver, Square first, int max_plies, WinningLine *line, int *plies) {
    evaluator_start(&solver->evaluator, instructions_best(), &solver->board);
    Node root = first == SQUARE_NONE ? solve(solver, solver->attacker, max_plies)
                                     : solve_after(solver, first, max_plies);
    if (root.proof > 0)
        return root.disproof > 0 ? PROOF_UNKNOWN : PROOF_NONE;
    *plies = root.plies;
    return write_line(solver, root, line) ? PROOF_WIN : PROOF_UNKNOWN;
}
