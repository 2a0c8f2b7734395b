// Victory by continuous fours: a depth-first search, since the defender has no choice,
// or with caps one of two blocks.
#include <string.h>

#include "engine/games/gomoku/solver/solver.h"

enum { NEVER = UINT16_MAX }; // as ProofEntry.vcf.failed: VCF_NONE

typedef struct {
    Solver *solver;
    Side side;
    VcfScope scope;
    int max_plies;
    const WinningLine *script; // if set, the only fours to try
} VcfSearch;

// A move and, above it, its rank: higher is tried sooner.
typedef uint16_t RankedFour;
enum { RANK_UNIT = 2048, RANK_TT_MOVE = 7 };
_Static_assert((int)SQUARE_LIMIT <= (int)RANK_UNIT, "a square fits below its rank");

static VcfResult search(const VcfSearch *vcf, int ply, const ProofEntry *entry);

static ProofKey key_for(const VcfSearch *vcf, ProofKey stones) {
    return proof_key_toggle(stones, FEATURE_VCF + vcf->side);
}

// Whether the board's shapes nominate the block as forbidden. The four itself adds none of black's.
static bool block_may_be_forbidden(const Board *board, Side side, Square four) {
    return board_has_fouls(board, side_other(side)) &&
           board_threat(board, SIDE_FIRST, board_five_square(board, side, four)) >=
               THREAT_FORBIDDEN;
}

// Move ordering; 0 for a four outside the scope. The quick scope is a dependency-based search: each
// four must use the stone of the one before.
static int rank_four(const VcfSearch *vcf, int ply, Square four) {
    const Board *board = &vcf->solver->board;
    Threat threat = board_threat(board, vcf->side, four);
    if (threat >= THREAT_FOUR_THREE)
        return threat == THREAT_OPEN_FOUR ? 6 : 5;
    bool follows = !ply || solver_builds_on(board, vcf->side, four, SHAPE_FOUR,
                                            vcf->solver->line.moves[ply - 2]);
    bool leads_on = threat == THREAT_FOUR_PLUS;
    if (vcf->scope == VCF_QUICK &&
        !(follows && (leads_on || block_may_be_forbidden(board, vcf->side, four))))
        return 0;
    return 1 + 2 * follows + leads_on;
}

// Lists the fours worth a try, best first. Sets `*partial` if the scope left any out.
static int list_fours(const VcfSearch *vcf, int ply, Square tt_move, RankedFour *fours,
                      bool *partial) {
    const Board *board = &vcf->solver->board;
    bool must_block = board_count(board, side_other(vcf->side), THREAT_FIVE);
    if (must_block || vcf->script) {
        Square only[2] = {must_block ? SQUARE_NONE : vcf->script->moves[ply]};
        int count = 0, listed = must_block ? board_blocks(board, side_other(vcf->side), only) : 1;
        for (int i = 0; i < listed; i++)
            if (square_set_has(&board_state(board)->forcing[vcf->side], only[i]))
                fours[count++] = (RankedFour)only[i];
        *partial = !must_block;
        return count;
    }
    Square *squares = vcf->solver->squares;
    int total = square_set_list(&board_state(board)->forcing[vcf->side], squares);
    int count = 0;
    for (int i = 0; i < total; i++) {
        int rank = squares[i] == tt_move ? RANK_TT_MOVE : rank_four(vcf, ply, squares[i]);
        if (!rank)
            continue;
        RankedFour four = (RankedFour)(rank * RANK_UNIT + squares[i]);
        int at = count++;
        for (; at > 0 && fours[at - 1] < four; at--)
            fours[at] = fours[at - 1];
        fours[at] = four;
    }
    *partial = count < total;
    return count;
}

// Plays a four that the defender may be unable to stop, and ends the line with it if so.
static bool finishes(const VcfSearch *vcf, int ply, Square four) {
    Solver *solver = vcf->solver;
    Board *board = &solver->board;
    Side defender = side_other(vcf->side);
    board_play(board, vcf->side, four);
    Square five = board_find(board, vcf->side, THREAT_FIVE);
    Square reply =
        renju_forbids(board, defender, five) ? renju_any_legal_move(board, defender) : five;
    bool won = reply != five || board_count(board, vcf->side, THREAT_FIVE) > 1;
    if (won && reply == five) {
        board_play(board, defender, reply);
        five = board_find(board, vcf->side, THREAT_FIVE);
        board_undo(board);
    }
    board_undo(board);
    if (won) {
        solver->line.moves[ply + 1] = reply;
        solver->line.moves[ply + 2] = five;
        solver->line.length = ply + 3;
    }
    return won;
}

static bool tt_cutoff(const VcfSearch *vcf, const ProofEntry *entry, int ply, VcfResult *result) {
    if (!entry)
        return false;
    int plies = vcf->max_plies - ply;
    *result = entry->vcf.failed[VCF_FULL] == NEVER ? VCF_NONE : VCF_UNSURE;
    return entry->vcf.failed[VCF_FULL] >= plies ||
           (entry->vcf.failed[vcf->scope] >= plies && (!entry->plies || entry->plies > plies));
}

static VcfResult try_four(const VcfSearch *vcf, int ply, Square four) {
    Solver *solver = vcf->solver;
    Board *board = &solver->board;
    Side defender = side_other(vcf->side);
    solver->line.moves[ply] = four;

    // Whether a block is forbidden depends on the order of the moves, so ask before the table.
    bool may_finish = board_threat(board, vcf->side, four) == THREAT_OPEN_FOUR ||
                      block_may_be_forbidden(board, vcf->side, four);
    if (may_finish && finishes(vcf, ply, four))
        return VCF_WIN;
    if (ply + 5 > vcf->max_plies)
        return VCF_UNSURE;

    Square block = board_five_square(board, vcf->side, four);
    ProofKey before = solver->key;
    ProofKey after = proof_key_stone(proof_key_stone(before, vcf->side, four), defender, block);
    const ProofEntry *entry = proof_table_probe(&solver->table, key_for(vcf, after));
    VcfResult result;
    if (tt_cutoff(vcf, entry, ply + 2, &result))
        return result;
    solver->line.moves[ply + 1] = block;
    board_play(board, vcf->side, four);
    board_play(board, defender, block);
    solver->key = after;
    result = search(vcf, ply + 2, entry);
    solver->key = before;
    board_undo(board);
    board_undo(board);
    return result;
}

// Adds the squares where a stone could bear on the fives that `side` has to make: their own, and
// their caps.
static void add_fives(SquareSet *set, const Board *board, Side side) {
    Square fives[BOARD_MAX_AREA];
    for (int i = board_list(board, side, THREAT_FIVE, fives); i-- > 0;) {
        square_set_add(set, fives[i]);
        for (int end = 0; board_has_caps(board) && end < 2 * DIRECTIONS; end++) {
            int step = direction_step(end / 2) * (end % 2 ? 1 : -1);
            Square cap = board_run_end(board, side, fives[i], step);
            if (board_shape(board, side, fives[i], end / 2) == SHAPE_FIVE &&
                board_is_empty(board, cap))
                square_set_add(set, cap);
        }
    }
}

// With the four on the board, and the plies up to it in the line.
static VcfResult beat_block(const VcfSearch *vcf, int ply, Square block) {
    Solver *solver = vcf->solver;
    solver->line.moves[ply + 1] = block;
    solver_play(solver, side_other(vcf->side), block);
    VcfResult result = VCF_WIN;
    if (board_count(&solver->board, vcf->side, THREAT_FIVE)) {
        solver->line.moves[ply + 2] = board_find(&solver->board, vcf->side, THREAT_FIVE);
        solver->line.length = ply + 3;
    } else {
        const ProofEntry *entry = proof_table_probe(&solver->table, key_for(vcf, solver->key));
        if (!tt_cutoff(vcf, entry, ply + 2, &result))
            result = search(vcf, ply + 2, entry);
    }
    solver_undo(solver);
    return result;
}

// With caps a four may have two blocks, and must beat both.
static VcfResult try_capped_four(const VcfSearch *vcf, int ply, Square four) {
    Solver *solver = vcf->solver;
    Board *board = &solver->board;
    solver->line.moves[ply] = four;
    solver_play(solver, vcf->side, four);
    Square blocks[2];
    int count = board_blocks(board, vcf->side, blocks);
    VcfResult result = beat_block(vcf, ply, blocks[0]); // with no block, it is a five's square
    if (result == VCF_WIN && count == 2) {
        WinningLine first = solver->line;
        result = beat_block(vcf, ply, blocks[1]);
        if (result == VCF_WIN && first.length >= solver->line.length)
            solver->line = first;
    }
    if (result == VCF_WIN)
        add_fives(&solver->zone, board, vcf->side);
    solver_undo(solver);
    if (result == VCF_WIN) {
        square_set_add(&solver->zone, four);
        square_set_add_all(&solver->zone, &board_state(board)->forcing[side_other(vcf->side)]);
    }
    return result;
}

static void tt_store(const VcfSearch *vcf, int ply, VcfResult result, uint64_t nodes) {
    Solver *solver = vcf->solver;
    ProofEntry *entry = proof_table_store(&solver->table, key_for(vcf, solver->key), nodes);
    if (result == VCF_WIN) {
        entry->move = (uint16_t)solver->line.moves[ply];
        entry->plies = (uint16_t)(solver->line.length - ply);
    } else if (result == VCF_NONE)
        entry->vcf.failed[VCF_FULL] = NEVER;
    else // every limit beyond the longest game is the same limit
        entry->vcf.failed[vcf->scope] =
            (uint16_t)(vcf->max_plies > BOARD_MAX_AREA ? PLIES_UNLIMITED : vcf->max_plies - ply);
}

// The attacker has no five to make. A win in the table is only a move to try first: it is played
// out again.
static VcfResult search(const VcfSearch *vcf, int ply, const ProofEntry *entry) {
    Solver *solver = vcf->solver;
    Board *board = &solver->board;
    if (!board_has_at_least(board, vcf->side, THREAT_FOUR) ||
        (board_count(board, side_other(vcf->side), THREAT_FIVE) > 1 && !board_has_caps(board)))
        return VCF_NONE;
    if (ply + 3 > vcf->max_plies)
        return VCF_UNSURE;
    RankedFour fours[BOARD_MAX_AREA];
    bool partial = false;
    int count = list_fours(vcf, ply, entry ? entry->move : SQUARE_NONE, fours, &partial);
    VcfResult result = partial ? VCF_UNSURE : VCF_NONE;
    uint64_t first_node = solver->nodes;
    for (int i = 0; i < count && result != VCF_WIN; i++) {
        Square four = fours[i] % RANK_UNIT;
        if (renju_forbids(board, vcf->side, four))
            continue;
        if (!solver_take_node(solver))
            return VCF_UNSURE;
        VcfResult outcome =
            board_has_caps(board) ? try_capped_four(vcf, ply, four) : try_four(vcf, ply, four);
        if (outcome != VCF_NONE)
            result = outcome;
    }
    if (result != VCF_UNSURE || (!solver_is_spent(solver) && !vcf->script))
        tt_store(vcf, ply, result, solver->nodes - first_node);
    return result;
}

VcfResult vcf_search(Solver *solver, Side side, VcfScope scope, int max_plies) {
    const Board *board = &solver->board;
    solver->zone = (SquareSet){0};
    if (board_count(board, side, THREAT_FIVE)) {
        if (board_has_caps(board))
            add_fives(&solver->zone, board, side);
        solver->line.length = 1;
        solver->line.moves[0] = board_find(board, side, THREAT_FIVE);
        return max_plies >= 1 ? VCF_WIN : VCF_UNSURE;
    }
    if (!board_has_at_least(board, side, THREAT_FOUR))
        return VCF_NONE;
    VcfSearch vcf = {solver, side, scope, max_plies, NULL};
    const ProofEntry *entry = proof_table_probe(&solver->table, key_for(&vcf, solver->key));
    VcfResult result;
    return tt_cutoff(&vcf, entry, 0, &result) ? result : search(&vcf, 0, entry);
}

// Drops the fours that the win does not need, last first, since they may rest on one another.
static void trim(Solver *solver, WinningLine *line) {
    for (int drop = line->length - 5; drop >= 0; drop -= 2) {
        if (drop > line->length - 5)
            continue;
        WinningLine script = *line;
        script.length -= 2;
        memcpy(&script.moves[drop], &line->moves[drop + 2],
               (size_t)(script.length - drop) * sizeof(Square));
        VcfSearch vcf = {solver, solver->attacker, VCF_FULL, script.length, &script};
        if (search(&vcf, 0, NULL) == VCF_WIN)
            *line = solver->line;
    }
}

// From above, so that a quota that runs out still leaves the best so far.
void vcf_shorten(Solver *solver, WinningLine *line) {
    trim(solver, line);
    for (VcfScope scope = VCF_QUICK; scope <= VCF_FULL; scope++)
        while (vcf_search(solver, solver->attacker, scope, line->length - 2) == VCF_WIN) {
            *line = solver->line;
            trim(solver, line);
        }
}

// A white stone adds no shape of black's. It can forbid a legal move only by making a false three
// real, through the recursion, and that takes a move with two threes' shapes.
static bool rests_on_false_three(const Board *board, Square square) {
    int threes = 0;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        Shape shape = board_shape(board, SIDE_FIRST, square, direction);
        threes += shape == SHAPE_SPLIT_THREE || shape == SHAPE_SOLID_THREE;
    }
    return threes > 1;
}

// The VCF's relevance zone. A stone stops a VCF by standing on one of its squares, by giving the
// defender a four (at once, or together with the blocks that the VCF forces), or by changing what
// is forbidden. Leaving one out would make a false proof.
bool vcf_defences(Board *board, Side attacker, const WinningLine *line, SquareSet *defences) {
    Side defender = side_other(attacker);
    *defences = (SquareSet){0};
    bool complete = true;
    int last_four = line->length - 3;
    for (int ply = 0; ply <= last_four; ply++) {
        Square move = line->moves[ply];
        if (ply % 2 == 0) {
            square_set_add_all(defences, &board_state(board)->forcing[defender]);
            complete &= !board_has_fouls(board, attacker) || !rests_on_false_three(board, move);
        }
        square_set_add(defences, move);
        board_play(board, ply % 2 ? defender : attacker, move);
    }
    add_fives(defences, board, attacker);
    bool block_is_forbidden = last_four >= 0 && board_count(board, attacker, THREAT_FIVE) == 1;
    for (int ply = 0; ply <= last_four; ply++)
        board_undo(board);
    return complete && !block_is_forbidden;
}
