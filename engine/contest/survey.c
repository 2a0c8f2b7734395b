#include "engine/contest/survey.h"

Survey contest_survey(Contest *contest, Side side) {
    const Grid *grid = &contest->grid;
    Survey found = {0};
    if (contest->now.placing) {
        found.moves = grid_count(grid, &grid->empty) - 1; // the centre stays empty
        return found;
    }
    Move moves[CONTEST_MAX_MOVES];
    found.moves = slide_moves(grid, side, contest->rules->range, moves);
    for (int i = 0; i < found.moves; i++) {
        CellList caught;
        found.capturing_moves += contest_captures_of(contest, side, moves[i], &caught) > 0;
        for (int j = 0; j < caught.count; j++)
            cell_set_add(&found.targets, caught.cells[j]);
    }
    return found;
}
