#include "server/commands/gtp/analysis_info.h"

#include <inttypes.h>
#include <math.h>

#include "engine/registry.h"
#include "engine/search/mirrors.h"

static void print_move(const Goban *goban, const char *before, Move move) {
    printf("%s%s", before, GO.name_move(goban->position, move).text);
}

// Leela Zero counts in ten-thousandths.
static void print_share(const AnalysisOptions *options, const char *key, double share) {
    if (options->dialect == DIALECT_LEELA)
        printf(" %s %ld", key, lround(1e4 * share));
    else
        printf(" %s %.6f", key, share);
}

static void print_worth(const Goban *goban, const AnalysisOptions *options,
                        const AnalysisLine *line) {
    print_share(options, "winrate", line_win_rate_for(line, options->side));
    double lead = goban_true_lead(goban, (double)line->score / GO_POINT_SCORE);
    lead = side_sign(options->side) * lead + 0.0; // never a negative zero
    if (options->dialect == DIALECT_KATAGO)
        printf(" scoreMean %.2f scoreLead %.2f", lead, lead);
}

static void print_candidate(const Goban *goban, const AnalysisOptions *options,
                            const Analysis *analysis, int order) {
    const AnalysisLine *line = &analysis->lines[order], *original = analysis->lines;
    print_move(goban, order ? " info move " : "info move ", line->pv[0]);
    printf(" visits %" PRIu64, line->visits);
    print_worth(goban, options, line);
    print_share(options, "prior", line->prior);
    Mirrors mirrors = mirrors_of(&GO, goban->position);
    while (!mirrors_equal(&mirrors, original->pv[0], line->pv[0]))
        original++;
    if (original != line && options->dialect == DIALECT_KATAGO)
        print_move(goban, " isSymmetryOf ", original->pv[0]);
    printf(" order %d pv", order);
    for (int ply = 0; ply < line->pv_length; ply++)
        print_move(goban, " ", line->pv[ply]);
}

static void print_ownership(const Goban *goban, Side side) {
    const Go *go = go_in(goban->position);
    fputs(" ownership", stdout);
    for (int i = 0; i < goban->size * goban->size; i++)
        printf(" %.3f", side_sign(side) * go->estimate.ownership.points[i]);
}

void analysis_info_print(const Goban *goban, const AnalysisOptions *options,
                         const Analysis *analysis) {
    for (int i = 0; i == 0 || (i < analysis->line_count && i < options->most_moves); i++)
        print_candidate(goban, options, analysis, i);
    if (options->has_root_info) {
        printf(" rootInfo visits %" PRIu64, analysis->nodes);
        print_worth(goban, options, &analysis->lines[0]);
    }
    if (options->has_ownership)
        print_ownership(goban, options->side);
    putchar('\n');
    fflush(stdout);
}
