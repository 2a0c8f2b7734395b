// Fits Othello's evaluation to the results of its own games by least squares, and prints
// engine/games/othello/weights.c: see docs/games/othello.md.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "engine/games/othello/board.h"
#include "engine/games/othello/evaluation.h"
#include "engine/games/othello/othello.h"
#include "engine/search/random.h"

enum { MOVE_NODES = 2000, SOLVED_EMPTIES = 14, LONGEST_OPENING = 46, SLIP_ODDS = 4 };

// Keeps a feature that hardly occurs in a phase near 0.
static const double RIDGE = 20;

// The normal equations of one phase; the last column is the right-hand side.
typedef struct {
    double rows[OTHELLO_FEATURES][OTHELLO_FEATURES + 1];
    double count, squared_error;
} Equations;

static void add_sample(Equations *phases, Discs discs, int margin) {
    Equations *equations = &phases[discs_phase(discs)];
    int values[OTHELLO_FEATURES + 1];
    discs_features(discs, values);
    values[OTHELLO_FEATURES] = margin * DISC_SCORE;
    for (int i = 0; i < OTHELLO_FEATURES; i++)
        for (int j = 0; j <= OTHELLO_FEATURES; j++)
            equations->rows[i][j] += (double)values[i] * values[j];
    equations->count++;
    equations->squared_error += pow((double)discs_evaluate(discs) / DISC_SCORE - margin, 2);
}

static Move searched_move(Othello *othello, Workspace *workspace) {
    bool solves = bits_count(discs_empty(othello_now(othello)->discs)) <= SOLVED_EMPTIES;
    AnalysisRequest request = {
        .budget.nodes = solves ? OTHELLO.default_nodes : MOVE_NODES,
        .multipv = 1,
        .level = LEVEL_FULL,
    };
    Analysis analysis;
    OTHELLO.analyse((Position *)othello, &request, workspace, &analysis);
    return analysis.lines[0].pv[0];
}

// The opening has random slips, so that bad positions are met too. Only what follows it is used.
static void play_game(Equations *phases, Random *random, Workspace *workspace) {
    Othello othello;
    othello_start(&othello, OTHELLO_START, SIDE_FIRST);
    int opening = 4 + random_below(random, 1 + random_below(random, LONGEST_OPENING));
    while (!othello_now(&othello)->over) {
        Move moves[OTHELLO_SQUARES];
        int count = OTHELLO.legal_moves((Position *)&othello, moves);
        bool slips = othello.ply < opening && (othello.ply < 6 || othello.ply == opening - 1 ||
                                               random_below(random, SLIP_ODDS) == 0);
        othello_play(&othello, slips ? moves[random_below(random, count)]
                                     : searched_move(&othello, workspace));
    }
    for (int ply = opening; ply < othello.ply; ply++) {
        const OthelloState *state = &othello.states[ply];
        add_sample(phases, state->discs,
                   discs_margin(othello_discs_of(othello_now(&othello), state->mover)));
    }
}

// Gauss-Jordan elimination; the matrix is positive definite, so it needs no pivoting.
static void print_weights(Equations *equations) {
    for (int i = 0; i < OTHELLO_FEATURES; i++)
        equations->rows[i][i] += RIDGE;
    for (int pivot = 0; pivot < OTHELLO_FEATURES; pivot++)
        for (int i = 0; i < OTHELLO_FEATURES; i++) {
            double factor = equations->rows[i][pivot] / equations->rows[pivot][pivot];
            for (int j = 0; i != pivot && j <= OTHELLO_FEATURES; j++)
                equations->rows[i][j] -= factor * equations->rows[pivot][j];
        }
    for (int i = 0; i < OTHELLO_FEATURES; i++)
        printf("%s%4ld", i ? "," : "    {",
               lround(equations->rows[i][OTHELLO_FEATURES] / equations->rows[i][i]));
    puts("},");
}

int main(int argc, char **argv) {
    char *rest = "";
    long games = argc == 2 ? strtol(argv[1], &rest, 10) : 0;
    if (games <= 0 || *rest) {
        fputs("usage: othello-fit GAMES > weights.c\n", stderr);
        return 2;
    }
    Workspace *workspace = workspace_create(WORKSPACE_MIN_TABLE_BYTES);
    if (!workspace) {
        fputs("out of memory\n", stderr);
        return EXIT_FAILURE;
    }
    static Equations phases[OTHELLO_PHASES];
    Random random = {(uint64_t)games};
    for (long game = 0; game < games; game++)
        play_game(phases, &random, workspace);
    workspace_destroy(workspace);
    printf("// Written by `othello-fit %ld`.\n#include \"engine/games/othello/evaluation.h\"\n\n"
           "// clang-format off\n"
           "const int16_t OTHELLO_WEIGHTS[OTHELLO_PHASES][OTHELLO_FEATURES] = {\n",
           games);
    for (int phase = 0; phase < OTHELLO_PHASES; phase++) {
        print_weights(&phases[phase]);
        fprintf(stderr,
                "from %2d empties: %6.0f positions; the old weights were off by %.1f discs\n",
                phase * PHASE_SQUARES, phases[phase].count,
                sqrt(phases[phase].squared_error / fmax(1, phases[phase].count)));
    }
    puts("};\n// clang-format on");
    return EXIT_SUCCESS;
}
