#include "engine/search/driver.h"

#include <math.h>
#include <string.h>

#include "engine/search/advice.h"
#include "engine/search/mirrors.h"
#include "engine/search/threads.h"

// Of a weak level's nodes and time, one part in so many is kept for the figures.
enum { FIGURES_SHARE = 4 };

struct Driver {
    Folding folding;
    Threads threads;
    Analysis found;    // of the distinct moves
    Analysis *shown;   // the caller's, with their mirror images
    int steady_depths; // for which the best move has not changed
};

// Time management by best-move stability: a move that keeps changing gets up to twice the usual
// time, and a steady one less than half.
static bool has_had_its_time(const Driver *driver, const Budget *budget) {
    double share = fmax(0.4, 2.0 * pow(0.75, driver->steady_depths));
    return budget->elapsed_ms(budget->host) >= budget->target_ms * share;
}

static StopReason reason_to_stop(const Driver *driver, Search *search) {
    const Budget *budget = &search->meter.budget;
    bool is_on_a_clock = budget->target_ms > 0;
    if (search->is_solved || (is_on_a_clock && search->is_forced && !search->names_moves))
        return STOP_SOLVED;
    if (search->depth == budget->depth ||
        search->depth >= search->game->search.algorithm->max_depth)
        return STOP_DEPTH;
    if (is_on_a_clock && has_had_its_time(driver, budget))
        return STOP_TIME;
    meter_poll(&search->meter);
    return search->meter.stopped_by;
}

static void publish(Driver *driver) {
    driver->found.nodes = threads_nodes(&driver->threads);
    driver->found.threads = 1 + driver->threads.most_active;
    folding_unfold(&driver->folding, &driver->found, driver->shown);
}

static void show_found(Driver *driver, const AnalysisRequest *request) {
    publish(driver);
    request->progress(request->observer, driver->shown);
}

void search_show_progress(Search *search) {
    search->game->search.algorithm->report(search, &search->driver->found);
    show_found(search->driver, search->request);
}

// Iterative deepening.
static StopReason deepen(Driver *driver, Search *search) {
    const Algorithm *algorithm = search->game->search.algorithm;
    const AnalysisRequest *request = search->request;
    StopReason reason = STOP_NONE;
    for (Move best = search->root.moves[0].move; !reason;) {
        search->depth++;
        Iteration iteration = algorithm->deepen(search);
        if (iteration != ITERATION_ABANDONED)
            algorithm->report(search, &driver->found);
        if (iteration != ITERATION_COMPLETE)
            return search->meter.stopped_by;
        driver->threads.depth = driver->found.depth = search->depth;
        driver->steady_depths =
            driver->found.lines[0].pv[0] == best ? driver->steady_depths + 1 : 0;
        best = driver->found.lines[0].pv[0];
        if (request->progress)
            show_found(driver, request);
        reason =
            search->meter.stopped_by ? search->meter.stopped_by : reason_to_stop(driver, search);
    }
    return reason;
}

static void iterate(const Game *game, Position *position, const AnalysisRequest *request,
                    Workspace *workspace, Analysis *analysis) {
    Driver driver; // large, so not cleared
    const Folding *folding = &driver.folding;
    folding_start(&driver.folding, game, position, request);
    driver.found = (Analysis){0};
    driver.shown = analysis;
    driver.steady_depths = 0;
    SearchPlan plan = {game, request, folding->distinct, folding->distinct_count,
                       folding->distinct_lines};
    Search *search = threads_start(&driver.threads, plan, position, workspace);
    search->driver = &driver;
    driver.found.stopped_by = deepen(&driver, search);
    threads_stop(&driver.threads);
    if (game->search.algorithm->finish)
        game->search.algorithm->finish(search, &driver.found);
    publish(&driver);
}

// What a weak level chose, while the figures are searched for.
typedef struct {
    const AnalysisRequest *request;
    Analysis chosen;
    Move by_throw[ANALYSIS_MAX_THROWS]; // the chosen throws are lost with the workspace
} Choice;

// Puts the line of `move` first, and keeps `most` lines.
static void lead_with(Analysis *analysis, Move move, int most) {
    int place = 0;
    while (place < analysis->line_count - 1 && analysis->lines[place].pv[0] != move)
        place++;
    AnalysisLine line = analysis->lines[place];
    memmove(analysis->lines + 1, analysis->lines, (size_t)place * sizeof line);
    analysis->lines[0] = line;
    analysis->line_count = analysis->line_count < most ? analysis->line_count : most;
}

static void follow_choice(const Choice *choice, Analysis *analysis) {
    int most = analysis_count_lines(choice->request, ANALYSIS_MAX_LINES);
    for (int i = 0; i < analysis->throw_count; i++)
        lead_with(&analysis->throws[i].analysis, choice->by_throw[i], most);
    if (analysis->throw_count)
        analysis->lines[0] = analysis_mean_line(analysis->throws, analysis->throw_count);
    else
        lead_with(analysis, choice->chosen.lines[0].pv[0], most);
    analysis->nodes += choice->chosen.nodes;
}

static void report_choice(void *observer, const Analysis *so_far) {
    const Choice *choice = observer;
    Analysis analysis = *so_far;
    follow_choice(choice, &analysis);
    choice->request->progress(choice->request->observer, &analysis);
}

static void choose(const Game *game, Position *position, Workspace *workspace, Choice *choice) {
    AnalysisRequest request = *choice->request;
    request.budget.nodes -= request.budget.nodes / FIGURES_SHARE;
    request.budget.time_ms -= request.budget.time_ms / FIGURES_SHARE;
    request.progress = NULL;
    iterate(game, position, &request, workspace, &choice->chosen);
    for (int i = 0; i < choice->chosen.throw_count; i++)
        choice->by_throw[i] = choice->chosen.throws[i].analysis.lines[0].pv[0];
}

static Budget budget_left(const AnalysisRequest *request, const Analysis *so_far) {
    Budget budget = request->budget;
    if (budget.nodes)
        budget.nodes = budget.nodes > so_far->nodes ? budget.nodes - so_far->nodes : 1;
    return budget;
}

// The figures get what is left of the budget, but no more than a move of a review: a weak opponent
// is expected to be quick.
static void search_at_level(const Game *game, Position *position, const AnalysisRequest *request,
                            Workspace *workspace, Analysis *analysis) {
    Choice choice = {.request = request};
    const Analysis *chosen = &choice.chosen;
    choose(game, position, workspace, &choice);
    Move moves[ANALYSIS_MAX_LINES];
    for (int i = 0; i < chosen->line_count; i++)
        moves[i] = chosen->lines[i].pv[0];
    AnalysisRequest figures = {.multipv = ANALYSIS_MAX_LINES,
                               .balance = request->balance,
                               .only_moves = moves,
                               .only_move_count = chosen->throw_count ? 0 : chosen->line_count,
                               .plans = game->plans_turns ? chosen->lines : NULL,
                               .level = LEVEL_FULL,
                               .threads = 1,
                               .progress = request->progress ? report_choice : NULL,
                               .observer = &choice};
    bool was_forced =
        request->budget.target_ms > 0 && chosen->stopped_by == STOP_SOLVED && chosen->depth == 1;
    figures.budget = budget_capped(budget_left(request, chosen), game->review_nodes, was_forced);
    iterate(game, position, &figures, workspace, analysis);
    follow_choice(&choice, analysis);
    // The level's own nodes and depth are no news, but a choice that was cut short is.
    if (stop_graver(STOP_NODES, chosen->stopped_by) != STOP_NODES)
        analysis->stopped_by = stop_graver(analysis->stopped_by, chosen->stopped_by);
}

// Where the first line is a chosen move's, the position may be better than it says. What is left of
// the budget then looks for a better move.
static Advice advise(const Game *game, Position *position, const AnalysisRequest *request,
                     Workspace *workspace, Analysis *analysis) {
    Advice advice = advice_from(game, position, analysis);
    if (advice == ADVICE_PLAY ||
        (request->level == LEVEL_FULL && !request->only_move_count && !request->balance))
        return advice;
    if (analysis->throw_count) // they are in the workspace
        return ADVICE_PLAY;
    AnalysisRequest full = {
        .budget = budget_capped(budget_left(request, analysis), game->review_nodes, 0),
        .level = LEVEL_FULL};
    Analysis best;
    iterate(game, position, &full, workspace, &best);
    analysis->nodes += best.nodes;
    return advice_from(game, position, &best);
}

void search_analyse(const Game *game, Position *position, const AnalysisRequest *request,
                    Workspace *workspace, Analysis *analysis) {
    if (game_is_opening(game, position)) {
        game->search_opening(position, request, workspace, analysis);
        return;
    }
    if (request->level < LEVEL_FULL && !request->skips_figures)
        search_at_level(game, position, request, workspace, analysis);
    else
        iterate(game, position, request, workspace, analysis);
    if (request->wants_advice)
        analysis->advice = advise(game, position, request, workspace, analysis);
}
