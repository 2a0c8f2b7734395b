#include "engine/games/go/count.h"

#include "engine/games/go/territory.h"

static void add_up(GoCount *count, const GoTerms *terms, const Grid *living) {
    count->lead = -go_white_bonus(terms);
    for (Side side = SIDE_FIRST; side <= SIDE_SECOND; side++) {
        count->areas[side] = grid_count(living, &count->points[side]);
        count->territories[side] = count->areas[side] - living->counts[side];
        int total = terms->rules->rule == GO_RULE_TERRITORY
                        ? count->territories[side] + count->prisoners[side]
                        : count->areas[side];
        count->lead += side_sign(side) * total;
    }
}

GoCount go_count_as_it_stands(const GoTerms *terms, const Grid *grid, const int prisoners[2]) {
    GoCount count = {.prisoners = {prisoners[SIDE_FIRST], prisoners[SIDE_SECOND]}};
    go_find_areas(grid, count.points);
    add_up(&count, terms, grid);
    return count;
}

static void find_true_areas(const Grid *grid, const CellSet *dead, CellSet areas[2]) {
    GoCleared cleared = go_clear(grid, dead);
    CellSet seki = go_find_seki(&cleared);
    CellSet eyes = go_common_cells(&seki, &cleared.living.empty);
    for (Side side = SIDE_FIRST; side <= SIDE_SECOND; side++)
        areas[side] = go_cells_but(&cleared.areas[side], &eyes);
}

GoCount go_count_without(const GoTerms *terms, const Grid *grid, const int prisoners[2],
                         const CellSet *dead) {
    GoCount count = {.dead = *dead};
    Grid living = go_without(grid, dead);
    for (Side side = SIDE_FIRST; side <= SIDE_SECOND; side++)
        count.prisoners[side] =
            prisoners[side] + grid->counts[side_other(side)] - living.counts[side_other(side)];
    if (terms->rules->rule == GO_RULE_TERRITORY)
        find_true_areas(grid, dead, count.points);
    else
        go_find_areas(&living, count.points);
    add_up(&count, terms, &living);
    return count;
}
