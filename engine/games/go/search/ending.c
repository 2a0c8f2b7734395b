#include "engine/games/go/search/ending.h"

#include "engine/games/go/search/tactics.h"

static const double SURE_SHARE = 0.7, DEAD_SHARE = 0.3;

static const float EYE_FILLING = -2, EARLY_PASS = -0.1F, TIMELY = 0.05F;

// Slight, since stones that the playouts take for dead may yet have a ko.
static const float CHORE = 0.008F;

// A sure win is put off for the dead stones only while playing on is nearly as sure.
static const float UNTIDY_WIN = -0.08F, TIDY_WIN = 2;

bool ending_is_dead(const Grid *grid, const Census *census, int index) {
    Side side = go_side_at(grid, cell_of_index(grid->rows, index));
    return side != SIDE_NONE && side_sign(side) * census_share(census, index) < -DEAD_SHARE;
}

// A point that is nobody's for sure is settled only as a seki's shared liberty.
static bool is_contested(const FastBoard *board, Cell cell, int counted) {
    return counted != 0 || tactics_is_safe(board, cell);
}

Ending ending_assess(const Go *go, const FastBoard *board, const Census *census) {
    const Grid *grid = &go->grid;
    int sign = side_sign(board->side);
    GoArea area = go_count_area(grid);
    Ending ending = {.board = board,
                     .stage = STAGE_DONE,
                     .pass_wins = board->passes > 0 && sign * go_count_lead(grid, go->komi) > 0};
    for (int i = 0; i < grid->rows * grid->cols; i++) {
        Cell cell = cell_of_index(grid->rows, i);
        double share = sign * census_share(census, i);
        int counted = sign * go_area_sign(&area, cell);
        ending.has_weak_enemy |=
            board->colours[cell] == side_other(board->side) && share > -SURE_SHARE;
        if (share > SURE_SHARE && counted < 1)
            cell_set_add(&ending.chores, cell);
        else if (fabs(share) <= SURE_SHARE && is_contested(board, cell, counted))
            ending.stage = STAGE_OPEN;
    }
    if (ending.stage == STAGE_DONE && grid_count(grid, &ending.chores) > 0)
        ending.stage = STAGE_TIDYING;
    return ending;
}

static float favour_pass(const Ending *ending) {
    if (ending->pass_wins)
        return ending->has_weak_enemy ? UNTIDY_WIN : TIDY_WIN;
    return ending->stage == STAGE_DONE ? TIMELY : EARLY_PASS;
}

bool ending_is_chore(const Ending *ending, Cell cell) {
    const FastBoard *board = ending->board;
    if (cell == GO_PASS)
        return false;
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
    if (ending->stage == STAGE_OPEN)
        return 0;
    if (ending->stage == STAGE_DONE)
        return -TIMELY;
    return ending_is_chore(ending, cell) ? CHORE : -CHORE;
}
