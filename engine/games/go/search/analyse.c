#include "engine/games/go/search/analyse.h"

#include <assert.h>
#include <float.h>

#include "engine/games/go/go.h"
#include "engine/games/go/network/opinion.h"
#include "engine/games/go/search/ending.h"
#include "engine/games/go/search/judge.h"
#include "engine/search/mirrors.h"

enum { AREA_PER_NODE = 9 * 9 };

// Below the root, a less likely move is not worth checking against the earlier boards.
static const float LEAST_PRIOR = 0.0002F;

// The network does not know that a pass would end the game, so one is always looked at then.
static const float LEAST_LAST_PASS = 0.1F;

// Nor does it know when to stop. The moves that an ending calls for share this much more.
static const float ENDING_PRIOR = 1;

// A margin is well worth having at this many points for each line of the board.
static const float MARGIN_A_LINE = 0.7F;

static const float CYCLE_COST = 0.05F; // as a share of a win

// In the tree the rules are exact: the boards on the way are pushed on the game's own history.
typedef struct {
    Go *go;
    unsigned root_seen;
    uint64_t key;
    bool is_at_root, is_repeated;
    int prisoners[2];
    FastBoard root, board;
    int64_t opinions;      // that this thread has asked for
    GoOwnership ownership; // their mean
} Simulation;

static_assert(sizeof(Simulation) <= MCTS_GAME_BYTES && (int)GRID_CELLS <= (int)MCTS_MOVE_LIMIT,
              "the search has room for Go");

static void restart(void *state) {
    Simulation *simulation = state;
    while (simulation->go->seen.count > simulation->root_seen)
        repetition_pop(&simulation->go->seen);
    simulation->key = simulation->go->grid.key;
    simulation->is_at_root = true;
    simulation->is_repeated = false;
    memcpy(simulation->prisoners, simulation->go->now.prisoners, sizeof simulation->prisoners);
    simulation->board = simulation->root;
}

// The fast board knows no suicide, which only the root lists.
static void commit_suicide(Simulation *simulation, Cell cell) {
    Go *go = simulation->go;
    go_play(go, (Move)cell);
    fast_board_load(&simulation->board, go);
    memcpy(simulation->prisoners, go->now.prisoners, sizeof simulation->prisoners);
    simulation->key = go->grid.key;
    go_undo(go);
}

static void play(void *state, Move move) {
    Simulation *simulation = state;
    Go *go = simulation->go;
    FastBoard *board = &simulation->board;
    Side side = board->side;
    uint64_t left_behind = go_situation(go, simulation->key, side);
    if (move == GO_PASS) {
        fast_board_play(board, GO_PASS);
    } else if (simulation->is_at_root && !fast_board_is_legal(board, (Cell)move)) {
        commit_suicide(simulation, (Cell)move);
    } else {
        simulation->key ^= fast_board_key_change(board, (Cell)move);
        simulation->is_repeated = board->is_stoical && go_has_seen(go, simulation->key, side);
        fast_board_play(board, (Cell)move);
        simulation->prisoners[side] += board->caught;
    }
    simulation->is_at_root = false;
    if (go_is_remembered(go, move))
        repetition_push(&go->seen, left_behind);
}

static Grid grid_of(const FastBoard *board) {
    Grid grid;
    grid_clear(&grid, board->size, board->size);
    for (int i = 0; i < board->size * board->size; i++) {
        Cell cell = cell_of_index(board->size, i);
        if (board->heads[cell])
            grid_put(&grid, cell, kind_plain((Side)board->colours[cell]));
    }
    return grid;
}

static void consult(const Simulation *simulation, Symmetry symmetry, GoOpinion *opinion) {
    const GoTerms *terms = &simulation->go->terms;
    go_opinion_add(opinion, &simulation->board, terms->rules->rule,
                   go_known_lead(&simulation->board, terms, simulation->prisoners), symmetry);
}

// The full judgement of the dead stones is too slow for any board but the root's.
static double final_lead(const Simulation *simulation) {
    const Go *go = simulation->go;
    if (simulation->is_repeated)
        return 0;
    Grid grid = grid_of(&simulation->board);
    if (!go->terms.rules->removes_dead)
        return go_count_as_it_stands(&go->terms, &grid, simulation->prisoners).lead;
    GoOpinion opinion = {0};
    if (simulation->key != go->grid.key)
        consult(simulation, 0, &opinion);
    CellSet dead =
        opinion.count ? judge_find_doomed(&opinion.ownership, &grid, 0.5) : go_count_final(go).dead;
    return go_count_without(&go->terms, &grid, simulation->prisoners, &dead).lead;
}

// The fast board knows a simple ko by itself.
static bool is_legal(const Simulation *simulation, Cell cell) {
    const FastBoard *board = &simulation->board;
    GoKo ko = simulation->go->terms.rules->ko;
    return fast_board_is_legal(board, cell) &&
           (ko == GO_KO_SIMPLE || ko == GO_KO_STOICAL ||
            !go_has_seen(simulation->go, simulation->key ^ fast_board_key_change(board, cell),
                         side_other(board->side)));
}

static void normalise(MctsEvaluation *evaluation) {
    float total = 0;
    for (int i = 0; i < evaluation->count; i++)
        total += evaluation->choices[i].prior;
    for (int i = 0; i < evaluation->count; i++)
        evaluation->choices[i].prior /= total;
}

// The pass comes first.
static void list_moves(const Simulation *simulation, const GoOpinion *opinion,
                       MctsEvaluation *evaluation) {
    const FastBoard *board = &simulation->board;
    MctsChoice *choices = evaluation->choices;
    float least_pass = board->passes ? LEAST_LAST_PASS : FLT_MIN;
    choices[0] = (MctsChoice){GO_PASS, .prior = fmaxf(opinion->pass, least_pass)};
    evaluation->count = 1;
    for (int i = 0; i < board->size * board->size; i++) {
        Cell cell = cell_of_index(board->size, i);
        if (board->colours[cell] == COLOUR_EMPTY &&
            (simulation->is_at_root
                 ? go_try(simulation->go, cell) == GO_LEGAL
                 : opinion->policy[i] > LEAST_PRIOR && is_legal(simulation, cell)))
            choices[evaluation->count++] = (MctsChoice){(Move)cell, .prior = opinion->policy[i]};
    }
    normalise(evaluation);
}

static void adopt(Simulation *simulation, const GoOpinion *opinion, MctsEvaluation *evaluation) {
    evaluation->win_rate = opinion->win_rate;
    evaluation->margin = opinion->lead;
    list_moves(simulation, opinion, evaluation);
    double weight = (double)opinion->count / (double)(simulation->opinions += opinion->count);
    double *mean = simulation->ownership.points;
    for (int i = 0; i < simulation->board.size * simulation->board.size; i++)
        mean[i] += weight * (opinion->ownership.points[i] - mean[i]);
}

static void evaluate(void *state, Random *random, MctsEvaluation *evaluation) {
    Simulation *simulation = state;
    if (simulation->board.passes >= 2 || simulation->is_repeated) {
        evaluation->margin = (float)final_lead(simulation);
        evaluation->win_rate = evaluation->margin > 0 ? 1 : evaluation->margin < 0 ? 0 : 0.5F;
        evaluation->count = 0;
        return;
    }
    GoOpinion opinion = {0};
    consult(simulation, (Symmetry)random_below(random, SYMMETRY_COUNT), &opinion);
    adopt(simulation, &opinion, evaluation);
}

// Under the simple ko rule nothing else ends a long cycle, so each further turn of one costs more.
static float cycle_cost(const Simulation *simulation, Cell cell) {
    const Go *go = simulation->go;
    if (cell == GO_PASS || go->terms.rules->ko != GO_KO_SIMPLE)
        return 0;
    uint64_t key = go->grid.key ^ fast_board_key_change(&simulation->root, cell);
    int memory = go->seen.count < REPETITION_MEMORY ? (int)go->seen.count : REPETITION_MEMORY;
    int turns = repetition_count(&go->seen, key, memory);
    return CYCLE_COST * (float)(turns * turns);
}

static void favour_moves(const Simulation *simulation, const Ending *ending,
                         MctsEvaluation *evaluation) {
    MctsChoice *choices = evaluation->choices;
    int favoured = 0;
    for (int i = 0; i < evaluation->count; i++) {
        choices[i].favour = ending_favour(ending, (Cell)choices[i].move) -
                            cycle_cost(simulation, (Cell)choices[i].move);
        favoured += choices[i].favour > 0;
    }
    for (int i = 0; i < evaluation->count; i++)
        if (choices[i].favour > 0)
            choices[i].prior += ENDING_PRIOR / (float)favoured;
    normalise(evaluation);
}

// The network's ownership takes the mover's best move for granted. So before the game counts as
// over, each point has to keep its owner after a pass.
static void assess(Simulation *simulation, GoOwnership ownership, Ending *ending) {
    const Go *go = simulation->go;
    double lead = go->now.passes > 0 ? go_count_final(go).lead : NAN;
    ending_assess(ending, go, &simulation->root, ownership, lead);
    if (ending->stage == STAGE_OPEN)
        return;
    GoOpinion passed = {0};
    play(simulation, GO_PASS);
    for (Symmetry symmetry = 0; symmetry < SYMMETRY_COUNT / 2; symmetry++)
        consult(simulation, symmetry, &passed);
    restart(simulation);
    for (int i = 0; i < GO_MAX_AREA; i++)
        if (ownership.points[i] * passed.ownership.points[i] <= 0)
            ownership.points[i] = 0;
    ending_assess(ending, go, &simulation->root, ownership, lead);
}

static MctsScale survey(void *state, MctsEvaluation *evaluation) {
    Simulation *simulation = state;
    const Go *go = simulation->go;
    GoOpinion opinion = {0};
    for (Symmetry symmetry = 0; symmetry < SYMMETRY_COUNT; symmetry++)
        consult(simulation, symmetry, &opinion);
    adopt(simulation, &opinion, evaluation);
    Ending ending;
    assess(simulation, opinion.ownership, &ending);
    favour_moves(simulation, &ending, evaluation);
    int size = go->grid.rows;
    return (MctsScale){
        (size * size + AREA_PER_NODE - 1) / AREA_PER_NODE, MARGIN_A_LINE * (float)size,
        ending.stage == STAGE_DONE || (ending.stage == STAGE_TIDYING && !ending.pass_wins)};
}

static void start(void *state, Position *position) {
    Simulation *simulation = state;
    simulation->go = go_of(position);
    simulation->root_seen = simulation->go->seen.count;
    simulation->opinions = 0;
    simulation->ownership = (GoOwnership){{0}};
    fast_board_load(&simulation->root, simulation->go);
    restart(simulation);
}

// Mirror images of a point get the mean of their ownerships.
static void report(void *state, const Game *game) {
    const Simulation *simulation = state;
    Go *go = simulation->go;
    int size = go->grid.rows;
    Mirrors mirrors = mirrors_of(game, (const Position *)go);
    go->estimate.is_made = true;
    go->estimate.key = go->grid.key;
    for (int i = 0; i < size * size; i++) {
        double sum = 0;
        for (int j = 0; j < mirrors.count; j++) {
            Point image = point_mirror((Point){i / size, i % size}, size, mirrors.symmetries[j]);
            sum += simulation->ownership.points[image.row * size + image.col];
        }
        go->estimate.ownership.points[i] = sum / mirrors.count;
    }
}

const MctsGame GO_SEARCH = {start, survey, restart, play, evaluate, report, GO_POINT_SCORE};
