#include "engine/games/gomoku/search/pvs.h"

#include <stdlib.h>

#include "engine/games/gomoku/renju.h"
#include "engine/games/gomoku/search/quiescence.h"
#include "engine/games/gomoku/search/tactics.h"

enum { MAX_TRIED = 16 };

typedef struct {
    int score;
    Square move;
} Best;

static int pvs(Searcher *searcher, int alpha, int beta, float depth, bool expects_cut);

// Without a hit the entry has no bound and no move, but it always has an evaluation.
static TtEntry probe_tt(Searcher *searcher) {
    TtEntry entry;
    if (!tt_probe(&searcher->table, searcher_key(searcher), &entry))
        return (TtEntry){.evaluation = searcher_evaluate(searcher)};
    entry.score = (int16_t)score_shifted(entry.score, -searcher->ply);
    return entry;
}

static void store_in_tt(Searcher *searcher, Best best, Bound bound, float depth,
                        Evaluation evaluation) {
    int steps = score_min((int)(depth * TT_DEPTH_STEPS + 0.5F), UINT8_MAX);
    tt_store(&searcher->table, searcher_key(searcher),
             (TtEntry){.move = (uint16_t)best.move,
                       .score = (int16_t)score_shifted(best.score, searcher->ply),
                       .evaluation = evaluation,
                       .depth = (uint8_t)steps,
                       .bound = bound & BOUND_EXACT});
}

static float depth_of(TtEntry entry) {
    return (float)entry.depth / TT_DEPTH_STEPS;
}

// Whether the entry's score says on which side of `limit` the true score lies.
static bool bounds(TtEntry entry, int limit) {
    return entry.bound & (entry.score >= limit ? BOUND_LOWER : BOUND_UPPER);
}

// A forced win or loss holds at any depth.
static bool is_tt_cutoff(TtEntry entry, int beta, float depth) {
    bool certain = entry.score >= beta ? score_is_win(entry.score) : score_is_loss(entry.score);
    return bounds(entry, beta) && (certain || depth_of(entry) + 0.5F / TT_DEPTH_STEPS >= depth);
}

// The evaluation, unless the mover needs more and has a win by fours. None is looked for where
// the table shows that an earlier search found none (+7 ± 9 Elo).
static int search_leaf(Searcher *searcher, int beta, int evaluation, TtEntry entry) {
    Best best = {evaluation, SQUARE_NONE};
    Bound bound = BOUND_LOWER;
    if (best.score < beta) {
        const Pv *line = &searcher->frames[searcher->ply].pv;
        bool was_searched = (entry.bound & BOUND_UPPER) && !score_is_win(entry.score);
        int plies = was_searched ? 0 : quiescence_vcf(searcher);
        if (plies) {
            best = (Best){score_win_in(searcher->ply + plies), (Square)line->moves[0]};
            searcher_reward_fours(searcher, line);
        } else {
            bound = BOUND_EXACT;
        }
    }
    if (entry.bound == BOUND_NONE || best.move)
        store_in_tt(searcher, best, bound, 0, entry.evaluation);
    return best.score;
}

// The answer to a four costs no depth.
static int search_blocks(Searcher *searcher, int alpha, int beta, float depth, bool expects_cut) {
    Frame *frame = &searcher->frames[searcher->ply];
    Square blocks[2];
    int count = renju_legal_blocks(&searcher->board, side_other(searcher->mover), blocks);
    int best = score_loss_in(searcher->ply + 2);
    for (int i = 0; i < count && (i == 0 || best < beta); i++) {
        searcher_play(searcher, blocks[i]);
        int score = -pvs(searcher, -beta, -(i ? score_max(alpha, best) : alpha), depth,
                         !expects_cut && beta - alpha == 1);
        searcher_undo(searcher);
        if (i > 0 && score <= best)
            break;
        best = score;
        if (beta - alpha > 1)
            pv_set(&frame->pv, (Move)blocks[i], &frame[1].pv);
    }
    return best;
}

// Late move pruning, by count and by policy (+333 ± 37 Elo), and more of it against a threat
// (+10 ± 8 Elo).
bool pvs_prunes(const Searcher *searcher, const Node *node, Pick pick) {
    const Tuning *tuning = &searcher->tuning;
    float depth = node->depth + (node->on_pv ? tuning->pv_width : 0);
    float narrowing = node->threatened && !node->on_pv ? tuning->threatened_narrowing : 0;
    return node->searched &&
           ((float)node->searched + narrowing >=
                tuning->move_limit + tuning->move_limit_per_ply * depth ||
            pick.surprise + narrowing > tuning->surprise_limit + tuning->surprise_per_ply * depth);
}

// Fractional extensions: forcing play is narrow, so it is followed deeper (+19 ± 8 Elo for the
// threes). So is the play of the side that is behind (+5 ± 5 Elo).
static float cost_of(const Searcher *searcher, const Node *node, Square move) {
    const Tuning *tuning = &searcher->tuning;
    Threat threat = board_threat(&searcher->board, searcher->mover, move);
    if (threat >= THREAT_FOUR)
        return tuning->four_cost;
    if (node->threatened)
        return tuning->defence_cost;
    int lead = score_clamp(node->evaluation, -SCORE_ONE, SCORE_ONE);
    return (threat >= THREAT_THREE ? tuning->three_cost : tuning->quiet_cost) +
           tuning->ahead_cost * (float)lead / SCORE_ONE;
}

// Late move reduction (+58 ± 29 Elo): the less likely a move is to raise alpha, the shallower the
// first look at it. Less is taken off at the root (+10 ± 8 Elo).
static float reduction_of(const Searcher *searcher, const Node *node, Pick pick) {
    const Tuning *tuning = &searcher->tuning;
    int deficit = score_clamp(node->alpha - node->evaluation, -SCORE_ONE, 2 * SCORE_ONE);
    bool is_four = board_threat(&searcher->board, searcher->mover, pick.move) >= THREAT_FOUR;
    float lateness = fast_log(node->depth + 1) * fast_log((float)node->searched + 1);
    return tuning->late_reduction * lateness +
           tuning->surprise_reduction * (pick.surprise - tuning->surprise_allowed) +
           tuning->deficit_reduction * (float)deficit / SCORE_ONE +
           (is_four ? tuning->four_reduction : 0) +
           (node->expects_cut ? tuning->cut_reduction : 0) - (node->on_pv ? tuning->pv_relief : 0) -
           (searcher->ply == 0 ? tuning->root_relief : 0);
}

int pvs_move(Searcher *searcher, const Node *node, Pick pick) {
    const int alpha = node->alpha;
    float depth = node->depth - cost_of(searcher, node, pick.move);
    float reduction = node->searched && depth > 0 ? reduction_of(searcher, node, pick) : 0;
    searcher_play(searcher, pick.move);
    int score = SCORE_INFINITE;
    if (reduction > 0)
        score = -pvs(searcher, -alpha - 1, -alpha, depth - reduction, true);
    if (score > alpha && (node->searched || !node->on_pv))
        score = -pvs(searcher, -alpha - 1, -alpha, depth, !node->expects_cut);
    if (score > alpha && node->on_pv)
        score = -pvs(searcher, -node->beta, -alpha, depth, false);
    searcher_undo(searcher);
    return score;
}

int pvs_pass(Searcher *searcher, const Node *node) {
    searcher_pass(searcher, 1);
    int score = -pvs(searcher, -node->beta, -node->alpha, node->depth - 1, false);
    searcher_pass(searcher, -1);
    return score;
}

// The moves of one node, in the order in which they are tried.
typedef struct {
    const SquareSet *candidates;
    Square first;   // the table's move, or SQUARE_NONE
    int floor;      // the score of the moves that are not candidates
    Picker *picker; // NULL until it is needed, as the first move often settles the node
} Choice;

static Pick next_legal(Searcher *searcher, Choice *choice) {
    if (!choice->picker)
        choice->picker = searcher_order(searcher, choice->candidates);
    for (;;) {
        Pick pick = picker_next(choice->picker);
        if (!pick.move || (pick.move != choice->first &&
                           !renju_forbids(&searcher->board, searcher->mover, pick.move)))
            return pick;
    }
}

// Nothing is pruned while every move so far loses, so a forced loss has had every candidate tried.
static Best search_moves(Searcher *searcher, Node node, Choice *choice) {
    Frame *frame = &searcher->frames[searcher->ply];
    Best best = {choice->floor, SQUARE_NONE};
    Square tried[MAX_TRIED];
    Pick pick = choice->first ? (Pick){choice->first, 0} : next_legal(searcher, choice);
    for (; pick.move; pick = next_legal(searcher, choice), node.searched++) {
        if (!score_is_loss(best.score) && pvs_prunes(searcher, &node, pick))
            break;
        int score = pvs_move(searcher, &node, pick);
        if (searcher->meter->stopped_by)
            break;
        best.score = score_max(best.score, score);
        if (score > node.alpha) {
            node.alpha = score;
            best.move = pick.move;
            if (node.on_pv)
                pv_set(&frame->pv, (Move)pick.move, &frame[1].pv);
        }
        if (score >= node.beta) {
            searcher_reward(searcher, pick.move, tried, score_min(node.searched, MAX_TRIED),
                            node.depth);
            break;
        }
        if (node.searched < MAX_TRIED)
            tried[node.searched] = pick.move;
    }
    return best;
}

static int search_node(Searcher *searcher, Node node, TtEntry entry) {
    Board *board = &searcher->board;
    SquareSet defences;
    int loss_plies = tactics_defences(board, searcher->mover, &defences);
    node.threatened = loss_plies != 0;
    Choice choice = {.candidates = loss_plies ? &defences : &board_state(board)->near,
                     .floor =
                         loss_plies ? score_loss_in(searcher->ply + loss_plies) : -SCORE_INFINITE};
    if (entry.move && square_set_has(choice.candidates, entry.move))
        choice.first = entry.move;
    else if (node.depth > 3)
        // Internal iterative reduction (-4 ± 28 Elo): no earlier search found a move here.
        node.depth -= searcher->tuning.unhashed_reduction;
    Best best = search_moves(searcher, node, &choice);
    if (searcher->meter->stopped_by || best.score == -SCORE_INFINITE)
        return 0; // a side with no legal square draws
    Bound bound = best.score >= node.beta ? BOUND_LOWER : best.move ? BOUND_EXACT : BOUND_UPPER;
    store_in_tt(searcher, best, bound, node.depth, entry.evaluation);
    int error = best.score - node.evaluation;
    if (!score_is_decided(best.score) && bound & (error > 0 ? BOUND_LOWER : BOUND_UPPER))
        corrections_learn(&searcher->corrections, board, searcher->mover, &searcher->tuning, error,
                          node.depth);
    return best.score;
}

// Far outside the window, the remaining depth is unlikely to bring the score back: above it the
// evaluation is trusted (reverse futility pruning, +5 ± 28 Elo), and below it only a win by fours
// is looked for (razoring, +4 ± 27 Elo). The margins grow with the network's spread (+19 ± 5 Elo).
static bool is_out_of_reach(const Searcher *searcher, const Node *node, int estimate, int spread) {
    const Tuning *tuning = &searcher->tuning;
    if (node->on_pv || score_is_decided(node->beta) || score_is_decided(estimate))
        return false;
    float scale = fast_exp((int)(tuning->margin_spread * (float)spread), POLICY_ONE);
    float slack = tuning->margin_per_score * (float)abs(node->beta);
    if (estimate < node->beta)
        return (float)(node->alpha - estimate) >
               scale * (tuning->razor_margin + tuning->razor_per_ply * node->depth + slack);
    if (board_has_at_least(&searcher->board, side_other(searcher->mover), THREAT_FOUR_THREE))
        slack += tuning->futility_threatened;
    return (float)(estimate - node->beta) >=
           scale * (tuning->futility_per_ply * node->depth + slack);
}

static int pvs(Searcher *searcher, int alpha, int beta, float depth, bool expects_cut) {
    Board *board = &searcher->board;
    const int ply = searcher->ply;
    searcher->frames[ply].pv.length = 0;
    if (searcher->meter->stopped_by)
        return 0;
    meter_count(searcher->meter);
    int win_plies = tactics_quick_win(board, searcher->mover).plies;
    if (win_plies)
        return score_win_in(ply + win_plies);
    if (board_is_full(board) || ply >= SEARCH_MAX_PLIES)
        return 0;
    if (board_has_at_least(board, side_other(searcher->mover), THREAT_FIVE))
        return search_blocks(searcher, alpha, beta, depth, expects_cut);
    // Mate distance pruning: with no five to make on either side, neither can win sooner than this.
    if (alpha >= score_win_in(ply + 3))
        return score_win_in(ply + 3);
    if (beta <= score_loss_in(ply + 4))
        return score_loss_in(ply + 4);

    Node node = {alpha, beta, depth, expects_cut, .on_pv = beta - alpha > 1};
    TtEntry entry = probe_tt(searcher);
    if (!node.on_pv && is_tt_cutoff(entry, beta, depth))
        return entry.score;
    node.evaluation = evaluation_score(entry.evaluation) +
                      corrections_read(&searcher->corrections, board, searcher->mover);
    if (depth <= 0)
        return search_leaf(searcher, beta, node.evaluation, entry);
    int estimate = bounds(entry, node.evaluation) ? entry.score : node.evaluation;
    if (is_out_of_reach(searcher, &node, estimate, evaluation_spread(entry.evaluation))) {
        int needed = estimate < beta ? SCORE_DECIDED : -SCORE_INFINITE;
        int score = search_leaf(searcher, needed, node.evaluation, entry);
        return score_is_win(score) ? score : estimate;
    }
    return search_node(searcher, node, entry);
}
