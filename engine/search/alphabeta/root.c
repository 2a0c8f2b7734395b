// The root: one depth of search, the proofs of its wins and losses, and the exact endgame.
#include <assert.h>
#include <stdlib.h>

#include "engine/base/random.h"
#include "engine/search/alphabeta/pvs.h"

enum {
    NODES_PER_MS = 5000,
    SMALLEST_PROOF_NODES = 20000,
    // A good order of the root's moves is worth about this share of what solving will cost.
    SOLVE_TO_SEARCH_RATIO = 25,
};

typedef struct AlphaBeta AlphaBeta;

// As alphabeta_move, for one way of searching a root move.
typedef int MoveSearch(AlphaBeta *run, const RootMove *move, Window window);

struct AlphaBeta {
    Search *search;
    Root *root;
    MoveSearch *search_move;         // of the pass under way
    Window bounds[SEARCH_MAX_MOVES]; // by RootMove.id: its true score is proved to be within these
    Tree tree;
};

static_assert(sizeof(AlphaBeta) <= SEARCH_STATE_BYTES, "the search has room");

static void shuffle(Move *moves, int count, Random random) {
    for (int i = count; i > 1; i--) {
        int other = random_below(&random, i);
        Move moved = moves[other];
        moves[other] = moves[i - 1];
        moves[i - 1] = moved;
    }
}

static void order_moves(AlphaBeta *run) {
    Tree *tree = &run->tree;
    MovePicker *picker = &tree->frames[0].picker;
    int count = run->root->count;
    for (int i = 0; i < count; i++)
        picker->moves[i] = run->root->moves[i].move;
    if (run->search->request->seed)
        shuffle(picker->moves, count, (Random){tree->seed ^ tree->hooks->hash(tree->position)});
    move_picker_start(picker, count, 0,
                      (PickerHints){tree->hooks, tree->position, &tree->histories[0], MOVE_NONE});
    bool quiet;
    while (move_picker_next(picker, &quiet) != MOVE_NONE)
        continue;
    root_fill(run->root, picker->moves);
}

// The score that is one logit of the win rate.
static double fitted_scale(const AlphaBetaGame *hooks, const Position *position) {
    return hooks->win_rate_scale / (hooks->win_rate_slope ? hooks->win_rate_slope(position) : 1);
}

static void start(Search *search) {
    const AlphaBetaGame *hooks = search->game->search.hooks;
    hooks = hooks->variant ? hooks->variant(search->position) : hooks;
    // A selective search stores its leaves too.
    search_take_table(search, (TableUse){hooks->pass ? 16 : 8, NODES_PER_MS, 500, 3});
    AlphaBeta *run = search->state;
    Tree *tree = &run->tree;
    tree->game = search->game;
    tree->hooks = hooks;
    tree->position = search->position;
    tree->table = tt_in(search->table, search->table_bytes, 0);
    tree->meter = &search->meter;
    tree->seed = search->seed;
    tree->noise = (int)ceil(search->noise * hooks->win_rate_scale);
    alphabeta_start(tree);
    run->search = search;
    run->root = &search->root;
    double bias = hooks->win_rate_bias ? hooks->win_rate_bias(search->position) : 0;
    run->root->even =
        (int)lround(-side_sign(search->mover) * bias * fitted_scale(hooks, search->position));
    for (int id = 0; id < search->root.count; id++)
        run->bounds[id] = WINDOW_FULL;
    order_moves(run);
}

// A move that has a line to beat gets a null window first.
static int search_root_move(void *context, RootMove *move, Window window) {
    AlphaBeta *run = context;
    const Window *bounds = &run->bounds[move->id];
    int bar = window.alpha;
    if (bounds->beta <= bar ||
        (bar > -SCORE_INFINITE && run->search_move(run, move, (Window){bar, bar + 1}) <= bar))
        return bar;
    int found = run->search_move(run, move, window);
    int score = score_max(bounds->alpha, score_min(found, bounds->beta));
    if (!run->tree.meter->stopped_by && score > bar && score == found)
        pv_set(&move->pv, move->move, &run->tree.frames[1].pv);
    return score;
}

static Iteration search_moves(AlphaBeta *run, MoveSearch *search_move) {
    run->search_move = search_move;
    int found = root_search(run->root, WINDOW_FULL, run->tree.meter, search_root_move, run);
    if (!run->tree.meter->stopped_by)
        return ITERATION_COMPLETE;
    // A loss is no verdict on the position while other moves wait their turn.
    bool is_usable = found == run->root->lines && !score_is_loss(run->root->moves[0].score);
    return is_usable ? ITERATION_PARTIAL : ITERATION_ABANDONED;
}

static int search_to_depth(AlphaBeta *run, const RootMove *move, Window window, int depth) {
    return alphabeta_move(&run->tree, run->search->mover, move->move, window, depth - 1);
}

// A selective search has late move reductions at the root too.
static int search_deeper(AlphaBeta *run, const RootMove *move, Window window) {
    int depth = run->search->depth, place = (int)(move - run->root->moves) + 1 - run->root->lines;
    bool reduces =
        run->tree.hooks->pass && window.beta - window.alpha == 1 && !score_is_decided(window.alpha);
    int reduction = reduces ? alphabeta_reduction(&run->tree, depth, place, true) : 0;
    int score = search_to_depth(run, move, window, depth - reduction);
    return reduction && score > window.alpha ? search_to_depth(run, move, window, depth) : score;
}

// The first depth is never cut short. Once its nodes are spent, a move that cannot be the best gets
// only its evaluation, so that further lines do not multiply the overrun.
static int search_first_depth(AlphaBeta *run, const RootMove *move, Window window) {
    Tree *tree = &run->tree;
    int best = run->root->moves[0].score;
    bool is_spent = tree->meter->budget.nodes && tree->meter->nodes >= tree->meter->budget.nodes &&
                    !run->root->balances;
    if (!is_spent || move == run->root->moves || window.alpha >= best ||
        search_to_depth(run, move, (Window){best, best + 1}, 1) > best)
        return search_to_depth(run, move, window, 1);
    int quiescence_plies = tree->quiescence_plies;
    tree->quiescence_plies = 0;
    int score = search_to_depth(run, move, window, 1);
    tree->quiescence_plies = quiescence_plies;
    return score_min(score, best);
}

// Whether the move wins by at least `score` or, if that is a loss, does no better.
static bool prove(AlphaBeta *run, const RootMove *move, int score) {
    Window *bounds = &run->bounds[move->id];
    bool wins = score > 0;
    if (wins ? bounds->alpha >= score : bounds->beta <= score)
        return true;
    int depth = run->tree.hooks->endgame ? run->search->depth
                                         : score_min(SCORE_WIN - abs(score), ANALYSIS_MAX_DEPTH);
    int found = search_to_depth(run, move, (Window){score - wins, score + !wins}, depth);
    if (run->tree.meter->stopped_by || (wins ? found < score : found > score))
        return false;
    *(wins ? &bounds->alpha : &bounds->beta) = score;
    return true;
}

// A proof that will not come must leave the search most of its budget.
static void prove_lines(AlphaBeta *run) {
    const Root *root = run->root;
    Meter *meter = run->tree.meter, whole = *meter;
    uint64_t limit = 2 * whole.nodes + SMALLEST_PROOF_NODES;
    bool capped = !whole.budget.nodes || limit < whole.budget.nodes;
    meter->budget.nodes = capped ? limit : whole.budget.nodes;
    meter->next_poll = whole.next_poll < limit ? whole.next_poll : limit;
    run->tree.proving = true;
    for (int line = 0; line < root->lines; line++) {
        int score = root->moves[line].score;
        int end = score_is_loss(score) ? root->count : line + score_is_win(score);
        for (int i = line; i < end && prove(run, &root->moves[i], score);)
            i++;
    }
    run->tree.proving = false;
    meter->budget = whole.budget;
    if (capped && meter->stopped_by == STOP_NODES)
        meter->stopped_by = STOP_NONE;
}

// A lost line counts only if no later move does better.
static bool is_proved(const AlphaBeta *run, int line) {
    const RootMove *moves = run->root->moves;
    int score = moves[line].score;
    if (!score_is_loss(score))
        return score_is_win(score) && run->bounds[moves[line].id].alpha >= score;
    for (int i = line; i < run->root->count; i++)
        if (run->bounds[moves[i].id].beta > score)
            return false;
    return true;
}

// A win by a margin may yet grow.
static bool is_settled(const AlphaBeta *run) {
    const Endgame *endgame = run->tree.hooks->endgame;
    for (int line = 0; line < run->root->lines; line++)
        if (!is_proved(run, line) ||
            (endgame && run->root->moves[line].score != score_of_margin(endgame->max_margin)))
            return false;
    return true;
}

// The root mover's margin, or a bound on it. `reply` is the best move, if the game goes on.
static int solve_position(const AlphaBeta *run, Window margins, Move *reply) {
    Search *search = run->search;
    const Endgame *endgame = run->tree.hooks->endgame;
    Side mover = search->game->turn(search->position).side;
    *reply = MOVE_NONE;
    if (mover == SIDE_NONE)
        return side_sign(search->mover) * endgame->margin(search->position);
    if (mover != search->mover)
        margins = window_flipped(margins);
    int margin = endgame->solve(search->position, margins.alpha, margins.beta, &search->meter,
                                search->table, search->table_bytes, reply);
    return mover == search->mover ? margin : -margin;
}

static int solve_move(AlphaBeta *run, const RootMove *move, Window window) {
    Tree *tree = &run->tree;
    if (tree->meter->stopped_by)
        return 0;
    Window margins = {margin_of_score(window.alpha), -margin_of_score(-window.beta)};
    Move reply;
    tree->game->play(tree->position, move->move);
    int score = score_of_margin(solve_position(run, margins, &reply));
    tree->game->undo(tree->position);
    tree->frames[1].pv.length = 0;
    Window *bounds = &run->bounds[move->id];
    if (!tree->meter->stopped_by && score > window.alpha)
        bounds->alpha = score_max(bounds->alpha, score);
    if (!tree->meter->stopped_by && score < window.beta)
        bounds->beta = score_min(bounds->beta, score);
    return score;
}

// Plays the line out to the end of the game, as far as the budget lasts.
static void complete_line(AlphaBeta *run, RootMove *move) {
    Tree *tree = &run->tree;
    int margin = margin_of_score(move->score), played = 0;
    for (Move next = move->move;
         next != MOVE_NONE && played < ANALYSIS_MAX_PV && !tree->meter->stopped_by;) {
        move->pv.moves[played++] = next;
        move->pv.length = played;
        tree->game->play(tree->position, next);
        solve_position(run, (Window){margin - 1, margin + 1}, &next);
    }
    while (played-- > 0)
        tree->game->undo(tree->position);
}

// The exact margin of a bad move is dear and of no use. So the first to be solved is one that is
// known to reach the margin that the search expects or, if none does, the next that any may reach.
static void choose_first_to_solve(AlphaBeta *run) {
    RootMove *first = run->root->moves;
    int aim = score_is_decided(first->score)
                  ? first->score
                  : score_of_margin(first->score / run->tree.hooks->endgame->margin_score);
    while (!run->tree.meter->stopped_by) {
        int highest = -SCORE_INFINITE;
        for (RootMove *each = first; each < first + run->root->count; each++) {
            const Window *bounds = &run->bounds[each->id];
            if (bounds->beta >= aim)
                solve_move(run, each, (Window){aim - 1, aim});
            if (bounds->alpha >= aim) {
                RootMove chosen = *each;
                *each = *first;
                *first = chosen;
                return;
            }
            highest = score_max(highest, bounds->beta);
        }
        aim = highest;
    }
}

static double solving_nodes(const AlphaBeta *run) {
    return run->tree.hooks->endgame->expected_nodes(run->tree.position) * run->root->lines;
}

static bool is_time_to_solve(const AlphaBeta *run) {
    const Search *search = run->search;
    const Budget *budget = &search->meter.budget;
    int depth_left = run->tree.hooks->endgame->depth_left(search->position);
    if (search->main || search->depth == 1 || (budget->depth && budget->depth < depth_left))
        return false;
    double spent = (double)search->meter.nodes, needed = solving_nodes(run);
    return search->depth >= depth_left ||
           (spent * SOLVE_TO_SEARCH_RATIO >= needed &&
            spent + needed <= budget_affordable_nodes(budget, NODES_PER_MS));
}

// The last pass, in which the game's solver gives each line's true margin.
static Iteration solve(AlphaBeta *run) {
    Search *search = run->search;
    search_take_own_table(search, 16 * solving_nodes(run));
    if (run->root->lines == 1 && run->root->count > 1 && !run->root->balances)
        choose_first_to_solve(run);
    if (search_moves(run, solve_move) == ITERATION_ABANDONED)
        return ITERATION_ABANDONED;
    for (int line = 0; line < run->root->lines; line++)
        complete_line(run, &run->root->moves[line]);
    search->depth =
        score_max(run->tree.hooks->endgame->depth_left(search->position), search->depth);
    search->is_solved = true;
    return search->meter.stopped_by ? ITERATION_PARTIAL : ITERATION_COMPLETE;
}

static Iteration deepen(Search *search) {
    AlphaBeta *run = search->state;
    if (run->tree.hooks->endgame && is_time_to_solve(run))
        return solve(run);
    run->tree.quiescence_plies = score_min(search->depth + 1, MAX_QUIESCENCE_PLIES);
    Iteration iteration =
        search_moves(run, search->depth == 1 ? search_first_depth : search_deeper);
    if (iteration == ITERATION_COMPLETE && !search->main) {
        prove_lines(run);
        search->is_solved = is_settled(run);
    }
    return iteration;
}

static void report(Search *search, Analysis *analysis) {
    const AlphaBeta *run = search->state;
    const Endgame *endgame = run->tree.hooks->endgame;
    for (int i = 0; i < run->root->lines; i++)
        run->root->moves[i].proved = is_proved(run, i);
    const AlphaBetaGame *hooks = run->tree.hooks;
    root_report(run->root, search->mover, fitted_scale(hooks, search->position), analysis);
    for (AnalysisLine *line = analysis->lines; line < analysis->lines + run->root->lines; line++)
        if (endgame && score_is_decided(line->score)) {
            line->forced_win.plies = endgame->plies_left(search->position);
            line->score = margin_of_score(line->score) * endgame->margin_score;
        }
}

const Algorithm ALPHABETA = {.ladder = LADDER_ALPHABETA,
                             .helpers = HELPERS_STAGGERED,
                             .max_depth = ANALYSIS_MAX_DEPTH,
                             .start = start,
                             .deepen = deepen,
                             .report = report};
