#include "engine/games/ordo/groups.h"

#include "engine/grid/fill.h"

void ordo_draw(Grid *grid, Bits white, Bits black) {
    grid_clear(grid, ORDO_RANKS, ORDO_FILES);
    for (Bits rest = white | black; rest; rest &= rest - 1)
        grid_put(grid, spot_cell(bits_first(rest)),
                 white & rest & -rest ? KIND_FIRST : KIND_SECOND);
}

static Bits group_of(const Grid *grid, Spot spot) {
    Fill fill;
    fill_start(&fill, spot_cell(spot));
    fill_spread(&fill, grid, ADJACENT_BY_SIDE_OR_CORNER, KIND_FIRST);
    Bits group = 0;
    for (int i = 0; i < fill.members.count; i++)
        group |= bits_of(point_spot(cell_point(fill.members.cells[i])));
    return group;
}

static void insert(OrdoGroups *groups, Bits group) {
    int place = groups->count++;
    for (; place > 0 && bits_count(groups->members[place - 1]) < bits_count(group); place--)
        groups->members[place] = groups->members[place - 1];
    groups->members[place] = group;
}

OrdoGroups ordo_groups(Bits pieces) {
    Grid grid;
    ordo_draw(&grid, pieces, 0);
    OrdoGroups groups = {0};
    for (Bits group; pieces; pieces ^= group) {
        group = group_of(&grid, bits_first(pieces));
        insert(&groups, group);
    }
    return groups;
}

bool ordo_is_united(Bits pieces) {
    return ordo_groups(pieces).count <= 1;
}

Bits ordo_cut_pieces(Bits pieces) {
    int count = ordo_groups(pieces).count;
    Bits found = 0;
    for (Bits rest = pieces; rest; rest &= rest - 1)
        if (ordo_groups(pieces ^ (rest & -rest)).count > count)
            found |= rest & -rest;
    return found;
}
