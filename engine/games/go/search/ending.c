#include "engine/games/go/search/ending.h"

#include "engine/games/go/scoring.h"
#include "engine/games/go/search/judge.h"
#include "engine/games/go/search/tactics.h"

static const double SURE_SHARE = 0.7;

static const float EYE_FILLING = -2, EARLY_PASS = -0.1F, TIMELY = 0.05F, COSTLY = -0.02F;

// Slight, since stones that the network takes for dead may yet have a ko.
static const float CHORE = 0.025F;

// A sure win is put off for what is in doubt only while playing on is nearly as sure.
static const float UNTIDY_WIN = -0.08F, CERTAIN = 2;

// A point that is nobody's for sure is settled only as a seki's shared liberty.
static bool is_contested(const FastBoard *board, Cell cell, int counted) {
    return counted != 0 || board->colours[cell] != COLOUR_EMPTY || tactics_is_safe(board, cell);
}

// Where the rules remove dead stones, those that are surely dead need no capture.
static GoCount count_as_is(const Go *go, const GoOwnership *ownership) {
    if (!go->terms.rules->removes_dead)
        return go_count_as_it_stands(&go->terms, &go->grid, go->now.prisoners);
    CellSet dead = judge_find_doomed(ownership, &go->grid, (1 - SURE_SHARE) / 2);
    Grid living = go_without(&go->grid, &dead);
    return go_count_as_it_stands(&go->terms, &living, go->now.prisoners);
}

// `share` and `counted` are from 1 for the mover's point to -1 for the opponent's.
static void assess_point(Ending *ending, const Go *go, Cell cell, double share, int counted) {
    const FastBoard *board = ending->board;
    ending->is_in_doubt |=
        board->colours[cell] == side_other(board->side) && share > -SURE_SHARE && counted < 1;
    if (share > SURE_SHARE && counted < 1) {
        cell_set_add(&ending->chores, cell);
    } else if (fabs(share) > SURE_SHARE) {
        if (go->terms.rules->rule == GO_RULE_TERRITORY && counted * share > 0)
            cell_set_add(&ending->costly, cell);
    } else if (is_contested(board, cell, counted)) {
        ending->stage = STAGE_OPEN;
    }
}

// Whether over half of the board is one empty region that is not the mover's. Players try their
// luck there, however many handicap stones they face.
static bool has_room_to_invade(const Grid *grid, const GoCount *count, Side mover) {
    CellSet visited = count->points[mover];
    CellList empty;
    grid_list(grid, &grid->empty, &empty);
    for (const Cell *cell = empty.cells; cell < empty.cells + empty.count; cell++) {
        if (cell_set_has(&visited, *cell))
            continue;
        Fill region;
        go_fill_alike(grid, *cell, &region);
        if (2 * region.members.count > grid->rows * grid->cols)
            return true;
        go_add_cells(&visited, &region.inside);
    }
    return false;
}

void ending_assess(Ending *ending, const Go *go, const FastBoard *board, GoOwnership ownership,
                   double final_lead) {
    const Grid *grid = &go->grid;
    int sign = side_sign(board->side);
    bool is_misjudged = judge_spare_groups(&ownership, grid);
    GoCount count = count_as_is(go, &ownership);
    *ending = (Ending){.board = board,
                       .stage = STAGE_DONE,
                       .is_misjudged = is_misjudged,
                       .pass_wins = board->passes > 0 && sign * final_lead > 0};
    for (int i = 0; i < grid->rows * grid->cols; i++) {
        Cell cell = cell_of_index(grid->rows, i);
        assess_point(ending, go, cell, sign * ownership.points[i],
                     sign * go_count_sign(&count, cell));
    }
    if (ending->stage == STAGE_DONE)
        ending->urgent = judge_find_unsettled(grid);
    if (grid_count(grid, &ending->urgent) > 0 || has_room_to_invade(grid, &count, board->side))
        ending->stage = STAGE_OPEN;
    if (ending->stage == STAGE_DONE && grid_count(grid, &ending->chores) > 0)
        ending->stage = STAGE_TIDYING;
    // An opponent who may resume the game will not accept the count of an unfinished board.
    ending->is_in_doubt |= go->terms.rules->removes_dead && ending->stage != STAGE_DONE;
}

static float favour_pass(const Ending *ending) {
    if (ending->pass_wins)
        return ending->is_in_doubt ? UNTIDY_WIN : CERTAIN;
    if (ending->stage != STAGE_DONE)
        return EARLY_PASS;
    return ending->is_misjudged ? CERTAIN : TIMELY;
}

// Whether a move takes a liberty from dead stones, or closes a border.
static bool is_chore(const Ending *ending, Cell cell) {
    const FastBoard *board = ending->board;
    bool touches_enemy = false;
    for (int i = 0; i < ADJACENT_BY_SIDE; i++)
        touches_enemy |= board->colours[cell + GRID_STEPS[i]] == side_other(board->side);
    return touches_enemy && cell_set_has(&ending->chores, cell);
}

float ending_favour(const Ending *ending, Cell cell) {
    if (cell == GO_PASS)
        return favour_pass(ending);
    if (tactics_is_eye(ending->board, cell))
        return EYE_FILLING;
    if (cell_set_has(&ending->urgent, cell))
        return CHORE;
    if (ending->stage == STAGE_OPEN)
        return cell_set_has(&ending->costly, cell) ? COSTLY : 0;
    if (ending->stage == STAGE_DONE)
        return -TIMELY;
    return is_chore(ending, cell) ? CHORE : -CHORE;
}
