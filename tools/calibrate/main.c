// Shows how well `win_rate` and `draw_rate` foretell the results of self-play games, in any game,
// and fits the scale of the win rate to them. See docs/training.md.
#include <limits.h>
#include <math.h>

#include "engine/search/driver.h"
#include "system/flags.h"
#include "tools/common/scored_game.h"

enum { BANDS = 10, TABLE_BYTES = 16 << 20, NEWTON_STEPS = 50 };

static const char USAGE[] =
    "Usage: calibrate [OPTIONS] < GAMES\n\n"
    "Analyses positions of games from `selfplay --explore 0`, and compares the rates with how the\n"
    "games ended. A position whose result is forced is left out.\n";

// The first mover's.
typedef struct {
    size_t game;
    int ply;
    double win_rate, draw_rate; // the latter NAN where the game has none
    double points;
} Forecast;

typedef struct {
    int nodes, every, phase_plies;
    Forecast *forecasts;
    size_t count, capacity;
    int last_ply;
} Survey;

static void survey_game(Survey *survey, size_t number, ScoredGame *game, Workspace *workspace) {
    Arena *arena = &game->arena;
    Side winner = scored_game_winner(game);
    AnalysisRequest request = {.budget.nodes = survey->nodes ? (uint64_t)survey->nodes
                                                             : arena->game->default_nodes,
                               .multipv = 1,
                               .level = LEVEL_FULL,
                               .threads = 1};
    size_t searched = number; // so that games differ in which plies are taken
    for (int i = 0, count = scored_game_rewind(game); i < count;
         arena_play(arena, arena->moves[i++].move)) {
        if (game->notes[i].best == MOVE_NONE || searched++ % (size_t)survey->every)
            continue;
        Analysis analysis;
        search_analyse(arena->game, arena->position, &request, workspace, &analysis);
        double rate = analysis.lines[0].win_rate;
        if (rate <= 0 || rate >= 1 || analysis.stopped_by == STOP_SOLVED)
            continue;
        survey->forecasts =
            with_room(survey->forecasts, survey->count + 1, &survey->capacity, sizeof(Forecast));
        survey->forecasts[survey->count++] = (Forecast){
            number, arena->plies, rate,
            arena->game->rates_draws ? analysis_draw_rate(rate, analysis.draw_share) : NAN,
            winner == SIDE_NONE ? 0.5 : winner == SIDE_FIRST};
        survey->last_ply = arena->plies > survey->last_ply ? arena->plies : survey->last_ply;
    }
}

// The first mover's true logit is taken to be slope * logit + bias.
enum { SLOPE, BIAS, TERMS };

// Of the log-likelihood, by each term.
typedef struct {
    double gradient[TERMS], curvature[TERMS][TERMS];
    // The sum of the products of each game's gradients: its positions share one result.
    double spread[TERMS][TERMS];
    int positions;
} Derivatives;

static void add_forecast(Derivatives *sums, const Forecast *forecast, const double *terms,
                         double *of_game) {
    double inputs[TERMS] = {log(forecast->win_rate / (1 - forecast->win_rate)), 1};
    double rate = 1 / (1 + exp(-terms[SLOPE] * inputs[SLOPE] - terms[BIAS]));
    for (int i = 0; i < TERMS; i++) {
        of_game[i] += (forecast->points - rate) * inputs[i];
        for (int j = 0; j < TERMS; j++)
            sums->curvature[i][j] += rate * (1 - rate) * inputs[i] * inputs[j];
    }
    sums->positions++;
}

static Derivatives differentiate(const Survey *survey, int from, int to, const double *terms) {
    Derivatives sums = {0};
    for (const Forecast *each = survey->forecasts, *end = each + survey->count; each < end;) {
        double of_game[TERMS] = {0};
        for (size_t game = each->game; each < end && each->game == game; each++)
            if (each->ply >= from && each->ply < to)
                add_forecast(&sums, each, terms, of_game);
        for (int i = 0; i < TERMS; i++) {
            sums.gradient[i] += of_game[i];
            for (int j = 0; j < TERMS; j++)
                sums.spread[i][j] += of_game[i] * of_game[j];
        }
    }
    return sums;
}

// Inverts the curvature. Without `has_bias`, that term stays as it is. False if the games do not
// determine the terms.
static bool invert(const Derivatives *sums, bool has_bias, double inverse[TERMS][TERMS]) {
    double slope = sums->curvature[SLOPE][SLOPE];
    double both = has_bias ? sums->curvature[SLOPE][BIAS] : 0;
    double bias = has_bias ? sums->curvature[BIAS][BIAS] : 1;
    double determinant = slope * bias - both * both;
    if (!(determinant > 1e-9))
        return false;
    inverse[SLOPE][SLOPE] = bias / determinant;
    inverse[SLOPE][BIAS] = inverse[BIAS][SLOPE] = -both / determinant;
    inverse[BIAS][BIAS] = has_bias ? slope / determinant : 0;
    return true;
}

static double dot(const double *one, const double *other) {
    return one[SLOPE] * other[SLOPE] + one[BIAS] * other[BIAS];
}

// Half the 95% range of the term with that row of the inverse (the sandwich estimate).
static double error_of(const Derivatives *sums, const double *row) {
    double spread[TERMS] = {dot(sums->spread[SLOPE], row), dot(sums->spread[BIAS], row)};
    return 1.96 * sqrt(dot(spread, row));
}

// Logistic regression by Newton's method, from 0.
static void print_fit(const Survey *survey, const char *name, int from, int to, bool has_bias) {
    double terms[TERMS] = {0}, inverse[TERMS][TERMS];
    Derivatives sums;
    for (int step = 0; step < NEWTON_STEPS; step++) {
        sums = differentiate(survey, from, to, terms);
        if (!invert(&sums, has_bias, inverse))
            return;
        for (int i = 0; i < TERMS; i++)
            terms[i] += dot(inverse[i], sums.gradient);
    }
    printf("%-12s slope %.2f +- %.2f, ", name, terms[SLOPE], error_of(&sums, inverse[SLOPE]));
    if (has_bias)
        printf("bias %+.2f +- %.2f\n", terms[BIAS], error_of(&sums, inverse[BIAS]));
    else
        printf("%d positions\n", sums.positions);
}

static void print_bands(const Survey *survey, bool of_draws) {
    struct {
        double positions, expected, observed;
    } bands[BANDS + 1] = {0};
    for (const Forecast *each = survey->forecasts; each < survey->forecasts + survey->count;
         each++) {
        double expected = of_draws ? each->draw_rate : each->win_rate;
        if (isnan(expected))
            return;
        long band = lround(expected * BANDS);
        bands[band].positions++;
        bands[band].expected += expected;
        bands[band].observed += of_draws ? each->points == 0.5 : each->points;
    }
    printf("%9s  observed  positions\n", of_draws ? "draw_rate" : "win_rate");
    double gap = 0;
    for (int i = 0; i <= BANDS; i++) {
        if (bands[i].positions > 0)
            printf("%9.3f %9.3f %10.0f\n", bands[i].expected / bands[i].positions,
                   bands[i].observed / bands[i].positions, bands[i].positions);
        gap += fabs(bands[i].expected - bands[i].observed);
    }
    printf("mean gap %.3f\n", gap / (double)survey->count);
}

static void report(const Survey *survey) {
    print_fit(survey, "all", 0, INT_MAX, false);
    print_fit(survey, "with a bias", 0, INT_MAX, true);
    for (int from = 0; survey->phase_plies && from <= survey->last_ply;
         from += survey->phase_plies) {
        char name[32];
        snprintf(name, sizeof name, "from ply %d", from);
        print_fit(survey, name, from, from + survey->phase_plies, false);
    }
    print_bands(survey, false);
    print_bands(survey, true);
}

int main(int argc, char **argv) {
    static ScoredGame game;
    Survey survey = {.every = 5};
    const Flag flags[] = {
        FLAG_INT("nodes", &survey.nodes, 1, INT_MAX, "of each analysis (default: the game's)"),
        FLAG_INT("every", &survey.every, 1, GAME_MAX_MOVES, "take one position in N (default 5)"),
        FLAG_INT("phase", &survey.phase_plies, 1, GAME_MAX_MOVES, "also fit each N plies apart"),
        {0},
    };
    if (argc < 1 || !flags_read(&(FlagReader){"calibrate", USAGE, flags, .arguments = argv + 1}))
        return EXIT_USAGE;
    Corpus corpus = corpus_read(stdin);
    Workspace *workspace = allocate_workspace(TABLE_BYTES);
    for (size_t i = 0; i < corpus.count; i++) {
        corpus_replay(&corpus, i, &game);
        survey_game(&survey, i, &game, workspace);
    }
    if (survey.count)
        report(&survey);
    else
        complain("calibrate: the games have no position that is still open");
    free(survey.forecasts);
    workspace_destroy(workspace);
    corpus_free(&corpus);
    return survey.count ? EXIT_SUCCESS : EXIT_FAILURE;
}
