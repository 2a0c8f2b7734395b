#include "api/appraisal.h"

#include "api/render.h"

StopReason appraisal_graver_stop(StopReason a, StopReason b) {
    static const int gravity[] = {
        [STOP_NONE] = 0, [STOP_SOLVED] = 1, [STOP_DEPTH] = 2,    [STOP_NODES] = 3,
        [STOP_TIME] = 4, [STOP_LIMIT] = 5,  [STOP_SHUTDOWN] = 6,
    };
    return gravity[a] >= gravity[b] ? a : b;
}

typedef struct {
    const Game *game;
    Position *position;
    SearchClock *clock;
    Appraisal *appraisal;
} Appraiser;

typedef struct {
    int depth;
    StopReason stopped_by;
} Reach;

// Searches every move, or just `only`.
static Reach search(const Appraiser *appraiser, Budget budget, const Move *only,
                    AnalysisLine *line) {
    AnalysisRequest request = {.budget = budget,
                               .multipv = 1,
                               .only_moves = only,
                               .only_move_count = only ? 1 : 0,
                               .level = LEVEL_FULL,
                               .threads = 1};
    Analysis analysis;
    appraiser->game->analyse(appraiser->position, &request, appraiser->clock->host->workspace,
                             &analysis);
    *line = analysis.lines[0];
    Appraisal *appraisal = appraiser->appraisal;
    appraisal->nodes += analysis.nodes;
    appraisal->stopped_by = appraisal_graver_stop(
        appraisal->stopped_by, search_clock_reason(appraiser->clock, analysis.stopped_by));
    return (Reach){analysis.depth, analysis.stopped_by};
}

// On a clock a search gives a forced move at once, with no score worth the name; asked about that
// move alone, it uses its time. Returns the depth reached.
static int search_best(const Appraiser *appraiser, Budget budget, AnalysisLine *best) {
    Reach reach = search(appraiser, budget, NULL, best);
    if (budget.time_ms > 0 && reach.stopped_by == STOP_SOLVED &&
        best->forced_win.side == SIDE_NONE && !budget.nodes && !budget.depth) {
        Move forced = best->pv[0];
        reach = search(appraiser, budget, &forced, best);
    }
    return reach.depth;
}

// A move that ends the game needs no search, and may be one that no search would try.
static bool score_ending(const Appraiser *appraiser, Move move, AnalysisLine *line) {
    const Game *game = appraiser->game;
    game->play(appraiser->position, move);
    Turn turn = game->turn(appraiser->position);
    game->undo(appraiser->position);
    *line = (AnalysisLine){.win_rate = render_final_win_rate(turn),
                           .forced_win = {.side = turn.winner, .plies = 1, .proved = true},
                           .pv_length = 1,
                           .pv = {move}};
    return turn.side == SIDE_NONE;
}

// A score may be a margin, which is not what is played for, so it only settles ties.
static bool outscores(Side side, const AnalysisLine *line, const AnalysisLine *other) {
    if (line->win_rate != other->win_rate)
        return (line->win_rate > other->win_rate) == (side == SIDE_FIRST);
    return side == SIDE_FIRST ? line->score >= other->score : line->score <= other->score;
}

static void compare(const Appraiser *appraiser, Side side, Move move) {
    AnalysisLine *best = &appraiser->appraisal->best, *played = &appraiser->appraisal->played;
    bool ends = score_ending(appraiser, move, played);
    if (ends && played->forced_win.side == side) {
        *best = *played;
        return;
    }
    Budget budget = search_clock_budget(appraiser->clock), first = budget;
    first.time_ms /= APPRAISAL_SEARCHES;
    int depth = search_best(appraiser, first, best);
    if (ends && best->pv[0] == move)
        *best = *played;
    if (best->pv[0] == move)
        *played = *best;
    if (ends || best->pv[0] == move)
        return;
    // Seen deeper than the best move, the played one would be blamed for what lay ahead of both.
    if (best->forced_win.side == SIDE_NONE && depth > 0)
        budget.depth = depth;
    search(appraiser, budget, &move, played);
    if (outscores(side, played, best))
        *best = *played;
}

void appraise(const Game *game, Position *position, Move move, SearchClock *clock,
              Appraisal *appraisal) {
    Side side = game->turn(position).side;
    appraisal->nodes = 0;
    appraisal->stopped_by = STOP_SOLVED;
    compare(&(Appraiser){game, position, clock, appraisal}, side, move);
    const AnalysisLine *best = &appraisal->best, *played = &appraisal->played;
    appraisal->judged = (Judged){
        .side = side,
        .is_best = best->pv[0] == move,
        .lets_win_go = best->forced_win.side == side && best->forced_win.proved &&
                       played->forced_win.side != side,
        .allows_loss = played->forced_win.side == side_other(side) &&
                       best->forced_win.side != side_other(side),
        .best_win_rate = best->win_rate,
        .win_rate = played->win_rate,
    };
}
