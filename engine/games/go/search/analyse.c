#include "engine/games/go/search/analyse.h"

#include <assert.h>

#include "engine/games/go/go.h"
#include "engine/games/go/search/priors.h"
#include "engine/games/go/search/tactics.h"
#include "engine/search/mirrors.h"

enum {
    AREA_PER_NODE = 9 * 9,
    ENDINGS_WORTH_JUDGING = 100, // playouts that end the game on the root's board
};

// In the tree the rules are exact: the boards on the way are pushed on the game's own history.
typedef struct {
    Go *go;
    unsigned root_seen;
    uint64_t key;
    bool is_at_root, is_repeated;
    int prisoners[2];
    double final_lead; // of the root's board, once it has been judged; else NAN
    int root_endings;
    FastBoard root, board;
    Shapes shapes;
    Census census;      // of every playout
    Census root_census; // of those from the root, which no experiment of the tree has spoilt
    Priors priors;
    Ending ending; // of the root, as of the latest depth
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

static Side mover(const void *state) {
    const Simulation *simulation = state;
    return simulation->board.passes == 2 || simulation->is_repeated ? SIDE_NONE
                                                                    : simulation->board.side;
}

// The playouts' board knows no suicide, which only the root lists.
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

// A game that has ended is played out all the same, to learn which stones are dead. The real
// judgement is too slow for that, except of the root's board once passing looks likely.
static double play_out_ended(Simulation *simulation, Random *random) {
    const Go *go = simulation->go;
    Grid grid = grid_of(&simulation->board);
    playout_run(&simulation->board, &simulation->shapes, random, NULL);
    playout_count(&simulation->board, &simulation->census);
    if (simulation->is_repeated)
        return 0;
    bool is_root_board = simulation->key == go->grid.key;
    if (is_root_board && ++simulation->root_endings == ENDINGS_WORTH_JUDGING)
        simulation->final_lead = go_count_final(go).lead;
    if (is_root_board && !isnan(simulation->final_lead))
        return simulation->final_lead;
    if (!go->terms.rules->removes_dead)
        return go_count_as_it_stands(&go->terms, &grid, simulation->prisoners).lead;
    CellSet dead = playout_find_dead(&simulation->board, &grid);
    return go_count_without(&go->terms, &grid, simulation->prisoners, &dead).lead;
}

// A playout counts area. Territory counting gives nothing for the stones that were played before
// it, nor for the odd one out among the disputed points, which the mover gets.
static int area_beyond_territory(const Simulation *simulation) {
    const FastBoard *board = &simulation->board;
    const CellList *disputed = &simulation->ending.disputed;
    int left = 0, stones = simulation->prisoners[SIDE_SECOND] - simulation->prisoners[SIDE_FIRST];
    for (int i = 0; i < disputed->count; i++)
        left += board->colours[disputed->cells[i]] == COLOUR_EMPTY;
    for (Cell cell = cell_at(0, 0); cell < cell_at(board->size, 0); cell++)
        stones += (board->colours[cell] == SIDE_FIRST) - (board->colours[cell] == SIDE_SECOND);
    return stones + side_sign(board->side) * (left % 2);
}

static double play_out(void *state, Random *random, MctsTrace *trace) {
    Simulation *simulation = state;
    const GoTerms *terms = &simulation->go->terms;
    if (mover(state) == SIDE_NONE)
        return play_out_ended(simulation, random);
    int excess = terms->rules->rule == GO_RULE_TERRITORY ? area_beyond_territory(simulation) : 0;
    playout_run(&simulation->board, &simulation->shapes, random, trace);
    if (simulation->is_at_root)
        playout_count(&simulation->board, &simulation->root_census);
    return playout_count(&simulation->board, &simulation->census) - excess - go_white_bonus(terms);
}

// The playouts' board knows a simple ko by itself.
static bool is_legal(const Simulation *simulation, Cell cell) {
    const FastBoard *board = &simulation->board;
    GoKo ko = simulation->go->terms.rules->ko;
    return fast_board_is_legal(board, cell) &&
           (ko == GO_KO_SIMPLE || ko == GO_KO_STOICAL ||
            !go_has_seen(simulation->go, simulation->key ^ fast_board_key_change(board, cell),
                         side_other(board->side)));
}

// Below the root, a guess at who wins if a pass ends the game.
static double guess_final_lead(const Simulation *simulation) {
    const GoTerms *terms = &simulation->go->terms;
    Grid grid = grid_of(&simulation->board);
    if (!terms->rules->removes_dead)
        return go_count_as_it_stands(terms, &grid, simulation->prisoners).lead;
    CellSet dead = census_find_dead(&simulation->root_census, &grid, 0.5);
    return go_count_without(terms, &grid, simulation->prisoners, &dead).lead;
}

static MctsChoice judge_pass(const Simulation *simulation, bool is_root) {
    const FastBoard *board = &simulation->board;
    if (board->passes == 0)
        return (MctsChoice){GO_PASS, is_root ? 5 : 2, 10};
    double lead = is_root ? simulation->final_lead : guess_final_lead(simulation);
    float result = side_ahead(lead) == board->side ? 1 : lead == 0 ? 0.5F : 0.1F;
    return (MctsChoice){GO_PASS, result, 1};
}

static const Ending *assess(Simulation *simulation) {
    ending_assess(&simulation->ending, simulation->go, &simulation->root, &simulation->root_census,
                  simulation->final_lead);
    return &simulation->ending;
}

// The priors are for a fight. Once all is settled, no stone is likelier to be right than a pass,
// and a move against dead stones is good even where it is a self-atari.
static void revise_for_ending(Simulation *simulation, MctsChoice *choices, int count) {
    const Ending *ending = assess(simulation);
    bool is_closing = ending->stage != STAGE_OPEN || simulation->root.passes > 0;
    for (MctsChoice *choice = choices; is_closing && choice < choices + count; choice++)
        if (ending_is_chore(ending, (Cell)choice->move))
            *choice = (MctsChoice){choice->move, 15, 20};
        else if (ending->stage != STAGE_OPEN)
            *choice = (MctsChoice){choice->move, 5, 10};
}

// Below the root, a stone in settled territory only blurs the margin, unless it answers a move
// nearby.
static bool is_idle(const Simulation *simulation, Cell cell) {
    return cell_set_has(&simulation->ending.costly, cell) && !simulation->priors.nearness[cell];
}

static int list_moves(void *state, bool is_root, MctsChoice *choices) {
    Simulation *simulation = state;
    const FastBoard *board = &simulation->board;
    int count = 0;
    priors_start(&simulation->priors, board, &simulation->shapes);
    for (int i = 0; i < board->empty_count; i++) {
        Cell cell = board->empties[i];
        if ((is_root || !(tactics_is_eye(board, cell) || is_idle(simulation, cell))) &&
            is_legal(simulation, cell))
            choices[count++] = priors_judge(&simulation->priors, cell);
        else if (is_root && go_try(simulation->go, cell) == GO_LEGAL)
            choices[count++] = (MctsChoice){(Move)cell, 1, 20}; // a suicide
    }
    choices[count++] = judge_pass(simulation, is_root);
    if (is_root)
        revise_for_ending(simulation, choices, count);
    return count;
}

static void favour(void *state, const Move *moves, int count, float *favours) {
    const Ending *ending = assess(state);
    for (int i = 0; i < count; i++)
        favours[i] = ending_favour(ending, (Cell)moves[i]);
}

static MctsScale start(void *state, Position *position) {
    Go *go = go_of(position);
    int size = go->grid.rows;
    Simulation *simulation = state;
    simulation->go = go;
    simulation->root_seen = go->seen.count;
    simulation->census = simulation->root_census = (Census){0};
    simulation->ending.disputed.count = 0;
    simulation->final_lead = go->now.passes > 0 ? go_count_final(go).lead : NAN;
    simulation->root_endings = 0;
    fast_board_load(&simulation->root, go);
    shapes_build(&simulation->shapes);
    return (MctsScale){(size * size + AREA_PER_NODE - 1) / AREA_PER_NODE, size};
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
            sum += census_share(&simulation->census, image.row * size + image.col);
        }
        go->estimate.ownership.points[i] = sum / mirrors.count;
    }
}

const MctsGame GO_SEARCH = {.start = start,
                            .report = report,
                            .restart = restart,
                            .mover = mover,
                            .list_moves = list_moves,
                            .play = play,
                            .play_out = play_out,
                            .favour = favour,
                            .pass = GO_PASS,
                            .margin_score = GO_POINT_SCORE};
