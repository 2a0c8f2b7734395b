#include "engine/games/gomoku/search/search.h"

#include <assert.h>

#include "engine/games/gomoku/search/impulse.h"
#include "engine/games/gomoku/search/prover.h"
#include "engine/games/gomoku/search/tactics.h"

// A win or loss gets this many more depths, in which a quicker win or longer defence may show.
enum { DECIDED_DEPTHS = 3 };

typedef struct {
    int decided_depths;
    GomokuRoot top;
    Prover prover;
} GomokuSearch;

static_assert(sizeof(GomokuSearch) <= SEARCH_STATE_BYTES, "the search has room");

static void start(Search *search) {
    GomokuSearch *run = search->state;
    GomokuRoot *top = &run->top;
    run->decided_depths = 0;
    gomoku_root_start(top, search);
    if (!search->main && !search->names_moves && !top->pass_draws &&
        top->root->moves[0].move != SQUARE_PASS)
        impulse_choose(top, search->request->level, search->request->seed);
    search->is_forced = search->root.lines == 1 && (top->playable <= 1 || top->pinned);
}

static bool is_solved(GomokuSearch *run, const Search *search) {
    bool all_decided = true, all_won = true, all_final = true;
    for (int i = 0; i < search->root.lines; i++) {
        const RootMove *line = &search->root.moves[i];
        all_decided &= score_is_decided(line->score);
        all_won &= line->proved && score_is_win(line->score);
        all_final &= line->score == 0 || score_is_decided(line->score);
    }
    run->decided_depths = all_decided ? run->decided_depths + 1 : 0;
    // Only a board that is all but full is searched to the greatest depth.
    return all_won || run->decided_depths > DECIDED_DEPTHS ||
           (all_final && search->depth == ANALYSIS_MAX_DEPTH);
}

static Iteration deepen(Search *search) {
    GomokuSearch *run = search->state;
    if (!search->main && search->depth == 1)
        prover_start(&run->prover, &run->top);
    gomoku_root_search(&run->top, search->depth);
    if (search->meter.stopped_by)
        return ITERATION_PARTIAL;
    search->is_solved = is_solved(run, search);
    return ITERATION_COMPLETE;
}

static Square first_legal(Board *board, Side side, const SquareSet *set) {
    Square squares[BOARD_MAX_AREA];
    for (int i = 0, count = square_set_list(set, squares); i < count; i++)
        if (!renju_forbids(board, side, squares[i]))
            return squares[i];
    return SQUARE_NONE;
}

// The loser takes the square that the winner wants most, if it may.
static Square last_stand(Board *board, Side loser) {
    Square wanted = tactics_quick_win(board, side_other(loser)).move, blocks[2];
    if (board_has_at_least(board, side_other(loser), THREAT_FIVE) &&
        board_blocks(board, side_other(loser), blocks))
        wanted = blocks[0];
    if (wanted && renju_forbids(board, loser, wanted))
        return first_legal(board, loser, &board_state(board)->near);
    return wanted;
}

// A line is cut short where its score fell outside the window, but the table remembers more.
static Square tt_move(Searcher *searcher, Side mover) {
    Board *board = &searcher->board;
    TtEntry entry;
    uint64_t key = searcher_key_of(board_state(board)->hash, mover);
    bool found = tt_probe(&searcher->table, key, &entry) && entry.move &&
                 board_is_empty(board, entry.move) && !renju_forbids(board, mover, entry.move);
    return found ? entry.move : SQUARE_NONE;
}

static Square next_move(Searcher *searcher, Side mover, Side winner) {
    Board *board = &searcher->board;
    Side other = side_other(mover);
    Square move = tactics_quick_win(board, mover).move;
    if (move)
        return mover == winner ? move : SQUARE_NONE;
    if (winner == other || board_has_at_least(board, other, THREAT_FIVE))
        move = last_stand(board, mover);
    return move ? move : tt_move(searcher, mover);
}

// A line that wins or loses is played out to the five, as far as the threats show the way.
static void write_pv(GomokuRoot *top, const Pv *pv, AnalysisLine *line) {
    Searcher *searcher = &top->searcher;
    Board *board = &searcher->board;
    const int stone_count = board->stone_count;
    Side mover = searcher->mover;
    bool over = false;
    for (line->pv_length = 0; !over && line->pv_length < ANALYSIS_MAX_PV; line->pv_length++) {
        Square move = line->pv_length < pv->length
                          ? (Square)pv->moves[line->pv_length]
                          : next_move(searcher, mover, line->forced_win.side);
        if (!move)
            break;
        line->pv[line->pv_length] = (Move)move;
        over = move == SQUARE_PASS ? top->pass_draws && line->pv_length == 0
                                   : board_threat(board, mover, move) == THREAT_FIVE;
        if (move != SQUARE_PASS)
            board_play(board, mover, move);
        mover = side_other(mover);
    }
    while (board->stone_count > stone_count)
        board_undo(board);
}

// It is read after the best move, since the network has nothing to go by on an empty board.
static double draw_share(GomokuRoot *top, const Search *search) {
    Searcher *searcher = &top->searcher;
    Square best = (Square)search->root.moves[0].move;
    if ((search->is_solved && search->depth == ANALYSIS_MAX_DEPTH) ||
        (best == SQUARE_PASS && top->pass_draws))
        return 1;
    if (best != SQUARE_PASS)
        searcher_play(searcher, best);
    double learned = evaluator_draw_share(&searcher->evaluator, &searcher->board, searcher->mover);
    if (best != SQUARE_PASS)
        searcher_undo(searcher);
    return network_calibrate_draws(learned);
}

static void report(Search *search, Analysis *analysis) {
    GomokuSearch *run = search->state;
    Searcher *searcher = &run->top.searcher;
    const RootMove *moves = search->root.moves;
    analysis->line_count = search->root.lines;
    for (int i = 0; i < search->root.lines; i++) {
        // No first stone has more room than the centre, whatever the noise of the search says.
        int score = moves[i].score;
        if (!searcher->board.stone_count && !search->root.balances)
            score = score_min(score, moves[0].score);
        // That the best move loses says that the game is lost, which takes a proof for every move.
        bool speaks_for_all = i == 0 && score_is_loss(score) && !search->names_moves;
        bool proved = moves[i].proved && (!speaks_for_all || run->prover.refutes_all);
        analysis_score_line(&analysis->lines[i], search->mover, score,
                            SCORE_ONE * WIN_RATE_TEMPERATURE, proved);
        write_pv(&run->top, &moves[i].pv, &analysis->lines[i]);
    }
    analysis->draw_share = draw_share(&run->top, search);
}

static void finish(Search *search, Analysis *analysis) {
    Prover *prover = &((GomokuSearch *)search->state)->prover;
    // In a game that is being played, a proof would only use up the clock.
    if (analysis->stopped_by == STOP_SOLVED && !search->names_moves &&
        !search->request->keep_table && !(search->meter.budget.target_ms > 0)) {
        prover_confirm(prover);
        report(search, analysis);
    }
    analysis->stopped_by = prover->cut_by ? prover->cut_by : analysis->stopped_by;
}

const Algorithm GOMOKU_SEARCH = {.ladder = LADDER_POLICY,
                                 .helpers = HELPERS_STAGGERED,
                                 .max_depth = ANALYSIS_MAX_DEPTH,
                                 .start = start,
                                 .deepen = deepen,
                                 .report = report,
                                 .finish = finish};
