#include "engine/games/go/search/analyse.h"

#include <assert.h>

#include "engine/games/go/explain.h"
#include "engine/games/go/search/ending.h"
#include "engine/games/go/search/priors.h"
#include "engine/games/go/search/tactics.h"

enum { AREA_PER_NODE = 9 * 9, JUDGING_PLAYOUTS = 1000 };

// In the tree the rules are exact: the boards on the way are pushed on the game's own history.
typedef struct {
    Go *go;
    unsigned root_seen;
    uint64_t key;
    bool is_at_root, is_repeated;
    FastBoard root, board;
    Shapes shapes;
    Census census; // of every playout
    Census survey; // of those from the root, which no experiment of the tree has spoilt
    Priors priors;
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
    simulation->board = simulation->root;
}

static Side mover(const void *state) {
    const Simulation *simulation = state;
    return simulation->board.passes == 2 || simulation->is_repeated ? SIDE_NONE
                                                                    : simulation->board.side;
}

static void play(void *state, Move move) {
    Simulation *simulation = state;
    Repetition *seen = &simulation->go->seen;
    simulation->is_at_root = false;
    if (move != GO_PASS) {
        uint64_t left_behind = simulation->key;
        simulation->key ^= fast_board_key_change(&simulation->board, (Cell)move);
        simulation->is_repeated =
            simulation->board.is_stoical && go_has_seen(seen, simulation->key);
        repetition_push(seen, left_behind);
    }
    fast_board_play(&simulation->board, (Cell)move);
}

// By the rules, with every stone alive.
static double exact_lead(const Simulation *simulation) {
    const FastBoard *board = &simulation->board;
    Grid grid;
    grid_clear(&grid, board->size, board->size);
    for (int i = 0; i < board->size * board->size; i++) {
        Cell cell = cell_of_index(board->size, i);
        if (board->heads[cell])
            grid_put(&grid, cell, kind_plain((Side)board->colours[cell]));
    }
    return go_count_lead(&grid, simulation->go->komi);
}

// A game that has ended is played out all the same, or the census would take its dead stones for
// alive.
static double play_out(void *state, Random *random, MctsTrace *trace) {
    Simulation *simulation = state;
    bool is_over = mover(state) == SIDE_NONE;
    double result = is_over && !simulation->is_repeated ? exact_lead(simulation) : 0;
    playout_run(&simulation->board, &simulation->shapes, random, is_over ? NULL : trace);
    double lead = playout_count(&simulation->board, &simulation->census) - simulation->go->komi;
    if (simulation->is_at_root)
        playout_count(&simulation->board, &simulation->survey);
    return is_over ? result : lead;
}

static bool is_legal(const Simulation *simulation, Cell cell) {
    const FastBoard *board = &simulation->board;
    const Repetition *seen = &simulation->go->seen;
    return fast_board_is_legal(board, cell) &&
           (board->is_stoical ||
            !go_has_seen(seen, simulation->key ^ fast_board_key_change(board, cell)));
}

static MctsChoice judge_pass(const Simulation *simulation, bool is_root) {
    const FastBoard *board = &simulation->board;
    if (board->passes == 0)
        return (MctsChoice){GO_PASS, is_root ? 5 : 2, 10};
    double lead = exact_lead(simulation);
    float result = side_ahead(lead) == board->side ? 1 : lead == 0 ? 0.5F : 0.1F;
    return (MctsChoice){GO_PASS, result, 1};
}

static Ending assess(const Simulation *simulation) {
    return ending_assess(simulation->go, &simulation->root, &simulation->survey);
}

// The priors are for a fight. Once all is settled, no stone is likelier to be right than a pass,
// and a move against dead stones is good even where it is a self-atari.
static void revise_for_ending(const Simulation *simulation, MctsChoice *choices, int count) {
    Ending ending = assess(simulation);
    bool is_closing = ending.stage != STAGE_OPEN || simulation->root.passes > 0;
    for (MctsChoice *choice = choices; is_closing && choice < choices + count; choice++)
        if (ending_is_chore(&ending, (Cell)choice->move))
            *choice = (MctsChoice){choice->move, 15, 20};
        else if (ending.stage != STAGE_OPEN)
            *choice = (MctsChoice){choice->move, 5, 10};
}

static int list_moves(void *state, bool is_root, MctsChoice *choices) {
    Simulation *simulation = state;
    const FastBoard *board = &simulation->board;
    int count = 0;
    priors_start(&simulation->priors, board, &simulation->shapes);
    for (int i = 0; i < board->empty_count; i++) {
        Cell cell = board->empties[i];
        if ((is_root || !tactics_is_eye(board, cell)) && is_legal(simulation, cell))
            choices[count++] = priors_judge(&simulation->priors, cell);
    }
    choices[count++] = judge_pass(simulation, is_root);
    if (is_root)
        revise_for_ending(simulation, choices, count);
    return count;
}

static void favour(void *state, const Move *moves, int count, float *favours) {
    Ending ending = assess(state);
    for (int i = 0; i < count; i++)
        favours[i] = ending_favour(&ending, (Cell)moves[i]);
}

void go_analyse(Go *go, const AnalysisRequest *request, Workspace *workspace, Analysis *analysis) {
    int size = go->grid.rows;
    Simulation *simulation = workspace->scratch;
    simulation->go = go;
    simulation->root_seen = go->seen.count;
    simulation->census = simulation->survey = (Census){0};
    fast_board_load(&simulation->root, go);
    shapes_build(&simulation->shapes);
    MctsGame hooks = {.state = simulation,
                      .restart = restart,
                      .mover = mover,
                      .list_moves = list_moves,
                      .play = play,
                      .play_out = play_out,
                      .favour = favour,
                      .pass = GO_PASS,
                      .nodes_per_playout = (size * size + AREA_PER_NODE - 1) / AREA_PER_NODE,
                      .margin_scale = size,
                      .margin_score = GO_POINT_SCORE};
    mcts_analyse(&hooks, request, workspace, analysis);
    go->estimate.is_made = true;
    go->estimate.key = go->grid.key;
    for (int i = 0; i < size * size; i++)
        go->estimate.ownership.points[i] = census_share(&simulation->census, i);
}

CellSet go_find_dead(const Go *go) {
    FastBoard start, board;
    Shapes shapes;
    Census census = {0};
    Random random = {0};
    fast_board_load(&start, go);
    shapes_build(&shapes);
    for (int i = 0; i < JUDGING_PLAYOUTS; i++) {
        board = start;
        if (i % 2) // neither side gets the first move every time
            fast_board_play(&board, GO_PASS);
        playout_run(&board, &shapes, &random, NULL);
        playout_count(&board, &census);
    }
    CellSet dead = {{0}};
    for (int i = 0; i < start.size * start.size; i++)
        if (ending_is_dead(&go->grid, &census, i))
            cell_set_add(&dead, cell_of_index(start.size, i));
    return dead;
}
