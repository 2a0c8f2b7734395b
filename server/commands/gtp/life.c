#include "server/commands/gtp/life.h"

#include "engine/grid/fill.h"

// The group that is on `cell`, or that a stone of `side` there would join. Returns its liberties.
static int fill_group(Fill *group, const Grid *grid, Cell cell, Side side) {
    fill_start(group, cell);
    fill_reaches(group, grid, ADJACENT_BY_SIDE, kind_plain(side), 0);
    return grid_count_both(grid, &group->rim, &grid->empty);
}

static void find_groups(const Grid *grid, Side side, const bool *dead, LifeAndDeath *life) {
    CellList stones;
    CellSet seen = {{0}};
    grid_list(grid, &grid->pieces[side], &stones);
    int next = side == SIDE_FIRST ? 0 : grid->counts[SIDE_FIRST];
    for (const Cell *stone = stones.cells; stone < stones.cells + stones.count; stone++) {
        if (cell_set_has(&seen, *stone))
            continue;
        Fill group;
        fill_group(&group, grid, *stone, side);
        Point point = cell_point(*stone);
        Status status = dead[point.row * grid->cols + point.col] ? STATUS_DEAD : STATUS_ALIVE;
        life->groups[life->group_count++] = (JudgedGroup){status, side, next, group.members.count};
        for (int i = 0; i < group.members.count; i++)
            cell_set_add(&seen, life->stones[next++] = group.members.cells[i]);
    }
}

// Whether a group shares a liberty that either side could fill only by putting itself in atari.
static bool is_in_seki(const Grid *living, Cell stone, Side side) {
    Fill group;
    CellList rim;
    fill_group(&group, living, stone, side);
    grid_list(living, &group.rim, &rim);
    for (const Cell *cell = rim.cells; cell < rim.cells + rim.count; cell++)
        if (grid_holds(living, *cell, KIND_EMPTY) &&
            grid_around(living, *cell) & kind_plain(side_other(side)) &&
            fill_group(&group, living, *cell, SIDE_FIRST) <= 1 &&
            fill_group(&group, living, *cell, SIDE_SECOND) <= 1)
            return true;
    return false;
}

void life_judge(const Goban *goban, LifeAndDeath *life) {
    bool dead[GO_MAX_AREA];
    life->lead = go_judge(goban->position, dead);
    Grid grid = *goban_grid(goban);
    life->group_count = 0;
    find_groups(&grid, SIDE_FIRST, dead, life);
    find_groups(&grid, SIDE_SECOND, dead, life);
    JudgedGroup *const end = life->groups + life->group_count;
    for (const JudgedGroup *group = life->groups; group < end; group++)
        for (int i = 0; group->status == STATUS_DEAD && i < group->count; i++)
            grid_put(&grid, life->stones[group->first + i], KIND_EMPTY);
    for (JudgedGroup *group = life->groups; group < end; group++)
        if (group->status == STATUS_ALIVE &&
            is_in_seki(&grid, life->stones[group->first], group->side))
            group->status = STATUS_SEKI;
}

bool life_has_dead(const LifeAndDeath *life, Side side) {
    for (int i = 0; i < life->group_count; i++)
        if (life->groups[i].status == STATUS_DEAD && life->groups[i].side == side)
            return true;
    return false;
}
