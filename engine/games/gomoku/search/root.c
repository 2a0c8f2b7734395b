#include "engine/games/gomoku/search/root.h"

#include "engine/games/gomoku/search/pvs.h"
#include "engine/games/gomoku/search/tactics.h"

enum {
    ASPIRATION_DEPTH = 4,
    MOST_FAIL_HIGH_PLIES = 3,
    // Logits that put a move behind all others: it is far from every stone, or ignores a threat.
    FAR_PENALTY = 20 * POLICY_ONE,
    LOSING_PENALTY = 100 * POLICY_ONE,
    OPENING_STONES = 3,
};

// The fives to make, else the fives to block, else the defences. False if any move will do.
static bool list_urgent(Searcher *searcher, SquareSet *urgent) {
    Board *board = &searcher->board;
    Side side = searcher->mover;
    if (!board_has_at_least(board, side, THREAT_FIVE))
        side = side_other(side);
    if (!board_has_at_least(board, side, THREAT_FIVE))
        return tactics_defences(board, searcher->mover, urgent);
    Square squares[BOARD_MAX_AREA];
    *urgent = (SquareSet){0};
    int blocks = side == searcher->mover ? 0 : board_blocks(board, side, squares);
    for (int i = 0; i < blocks; i++)
        square_set_add(urgent, squares[i]);
    if (blocks)
        return true;
    for (int i = board_list(board, side, THREAT_FIVE, squares); i-- > 0;)
        square_set_add(urgent, squares[i]);
    return true;
}

// The network has no opinion of a square that is in line with no stone. In the opening such a move
// may well be the best, and the more so the nearer it is to the centre.
static void rate_far_moves(const Board *board, Picker *picker) {
    const SquareSet *near = &board_state(board)->near;
    int32_t best = -FAR_PENALTY;
    for (int i = 0; i < picker->count; i++)
        if (square_set_has(near, picker->squares[i]))
            best = score_max(best, picker->logits[i]);
    for (int i = 0; i < picker->count; i++) {
        Square square = picker->squares[i];
        int down = square_row(square) - board->size / 2;
        int across = square_col(square) - board->size / 2;
        if (square_set_has(near, square))
            continue;
        if (board->stone_count > OPENING_STONES)
            picker->logits[i] -= FAR_PENALTY;
        else
            picker->logits[i] =
                best - score_min((down * down + across * across) * POLICY_ONE / 2, FAR_PENALTY);
    }
}

void gomoku_root_start(GomokuRoot *top, Search *search) {
    const Referee *referee = (const Referee *)search->position;
    const Board *board = &referee->board;
    Searcher *searcher = &top->searcher;
    Root *root = top->root = &search->root;
    searcher_start(searcher, search, board);
    Picker *picker = &searcher->frames[0].picker;
    picker->count = 0;
    for (int i = 0; i < root->count; i++)
        if (root->moves[i].move != SQUARE_PASS)
            picker->squares[picker->count++] = (Square)root->moves[i].move;
    top->pass_draws = referee_follows_pass(referee);
    top->playable = 0;
    top->pinned = false;
    top->prunes = !root->balances && !(search->names_moves && root->count <= ANALYSIS_MAX_LINES);
    top->check = NULL;
    SquareSet urgent;
    top->threatened = list_urgent(searcher, &urgent);
    evaluator_policy(&searcher->evaluator, &searcher->board, searcher->mover, NULL, picker->squares,
                     picker->count, picker->logits);
    rate_far_moves(board, picker);
    for (int i = 0; i < picker->count; i++) {
        bool loses = top->threatened && !square_set_has(&urgent, picker->squares[i]);
        picker->logits[i] -= loses * LOSING_PENALTY;
        top->playable += !loses;
    }
    picker_start(picker, searcher->evaluator.kernels);
    Move moves[GOMOKU_MAX_MOVES];
    for (int id = 0; id < root->count; id++) {
        Pick pick = picker_next(picker);
        // A pass comes last, so that it must beat every square, and is never pruned.
        moves[id] = pick.move ? (Move)pick.move : SQUARE_PASS;
        top->surprise[id] = pick.surprise;
        top->was_line[id] = false;
        top->playable += !pick.move && top->pass_draws;
    }
    root_fill(root, moves);
}

RootMove *gomoku_root_promote(GomokuRoot *top, Square move) {
    for (int i = 0; i < top->root->count; i++)
        if (top->root->moves[i].move == (Move)move) {
            root_move_up(top->root, i, 0);
            return &top->root->moves[0];
        }
    return NULL;
}

static int score_move(GomokuRoot *top, const Node *node, Pick pick) {
    Searcher *searcher = &top->searcher;
    searcher->frames[1].pv.length = 0;
    if (pick.move == SQUARE_PASS)
        return top->pass_draws ? 0 : pvs_pass(searcher, node);
    bool five = board_threat(&searcher->board, searcher->mover, pick.move) == THREAT_FIVE;
    return five ? score_win_in(1) : pvs_move(searcher, node, pick);
}

// Returns the move's score, or a bound on it that lies outside the window.
static int search_move(GomokuRoot *top, const Node *node, RootMove *move, Pick pick) {
    Searcher *searcher = &top->searcher;
    // A move that was found to lose is searched again only to see which loses last.
    if (score_is_loss(move->score) ? move->score <= node->alpha : move->proved)
        return move->score;
    int score = score_move(top, node, pick);
    if (searcher->meter->stopped_by || (move->proved && score >= move->score))
        return move->score;
    move->proved = false; // it loses sooner than the solver showed
    if (score <= node->alpha) {
        move->score = score_min(move->score, score);
        return score;
    }
    // A score above the window comes without a line, so the move keeps the one that it had.
    if (score < node->beta || score_is_win(score) || move->pv.length == 1)
        pv_set(&move->pv, move->move, &searcher->frames[1].pv);
    move->score = score;
    if (top->check && !top->was_line[move->id]) {
        top->was_line[move->id] = true;
        top->check(top->checker, move);
    }
    return move->score;
}

// One pass over the moves, within one aspiration window.
typedef struct {
    GomokuRoot *top;
    Node node;
    int best;
} Pass;

static int try_move(void *context, RootMove *move, Window window) {
    Pass *pass = context;
    GomokuRoot *top = pass->top;
    Pick pick = {(Square)move->move, top->surprise[move->id]};
    pass->node.alpha = window.alpha;
    pass->node.beta = window.beta;
    // A move that has been a line before keeps its place in the search, however unlikely.
    if (top->prunes && !top->was_line[move->id] && pick.move != SQUARE_PASS &&
        !score_is_loss(pass->best) && pvs_prunes(&top->searcher, &pass->node, pick))
        return window.alpha;
    int score = search_move(top, &pass->node, move, pick);
    pass->node.searched++;
    pass->best = score_max(pass->best, score);
    return score;
}

// Aspiration windows (+59 ± 29 Elo): starts with a narrow one about the last score, and widens the
// side that fails. A move that fails high needs less depth to stay the best (+9 ± 8 Elo).
static void search_line(GomokuRoot *top, Root root, int depth) {
    int guess = root.moves[0].score, width = (int)top->searcher.tuning.aspiration;
    bool narrow = depth >= ASPIRATION_DEPTH && !score_is_decided(guess);
    Window window = narrow ? (Window){guess - width, guess + width} : WINDOW_FULL;
    Node node = {
        .depth = (float)depth, .on_pv = true, .threatened = top->threatened, .evaluation = guess};
    for (;;) {
        Pass pass = {top, node, -SCORE_INFINITE};
        root_search(&root, window, top->searcher.meter, try_move, &pass);
        if (top->searcher.meter->stopped_by ||
            (pass.best > window.alpha && pass.best < window.beta))
            return;
        width *= 2;
        if (pass.best <= window.alpha) {
            window.alpha = score_is_decided(pass.best) ? -SCORE_INFINITE : pass.best - width;
            node.depth = (float)depth;
        } else {
            window.beta = score_is_decided(pass.best) ? SCORE_INFINITE : pass.best + width;
            if (!score_is_decided(pass.best) && node.depth > (float)(depth - MOST_FAIL_HIGH_PLIES))
                node.depth -= top->searcher.tuning.fail_high_reduction;
        }
    }
}

// A search that stops just after a line was found to lose has had no time to replace it. Any move
// that has so far withstood the search is better, though it cannot be worth more than `ceiling`.
static void replace_lost_lines(Root *root, int ceiling) {
    int line = 0;
    for (int i = root->lines; i < root->count; i++) {
        while (line < root->lines && !score_is_loss(root->moves[line].score))
            line++;
        RootMove *move = &root->moves[i];
        if (line == root->lines || score_is_decided(move->score))
            continue;
        move->score = score_min(move->score, ceiling);
        move->pv.length = 1;
        root_move_up(root, i, line);
    }
}

// Each line gets a pass of its own: one window wide enough for them all costs half as much again.
void gomoku_root_search(GomokuRoot *top, int depth) {
    const Root *root = top->root;
    const Meter *meter = top->searcher.meter;
    if (root->balances) {
        Pass pass = {top,
                     .node = {.depth = (float)depth, .on_pv = true, .threatened = top->threatened}};
        root_search(top->root, WINDOW_FULL, meter, try_move, &pass);
        root_sort_lines(top->root);
        return;
    }
    int last_line_score = root->moves[root->lines - 1].score;
    for (int line = 0; line < root->lines && !meter->stopped_by; line++) {
        int count = line == 0 && top->pinned ? 1 : root->count - line;
        search_line(top, (Root){root->moves + line, .count = count, .lines = 1}, depth);
    }
    Root rest = {root->moves + top->pinned, .count = root->count - top->pinned,
                 .lines = root->lines - top->pinned};
    root_sort_lines(&rest);
    if (meter->stopped_by && !score_is_decided(last_line_score))
        replace_lost_lines(&rest, last_line_score);
    root_sort_lines(&rest);
}
