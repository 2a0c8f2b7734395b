// Playouts alone misjudge one finished game in ten, since they let a dead group fight on against a
// careless defence. But players pass only when every group is settled, so one that has no room for
// two eyes is dead unless the playouts all but always spare it, as they do a seki.
#include "engine/games/go/search/judge.h"

#include "engine/games/go/search/playout.h"
#include "engine/games/go/territory.h"

enum { PLAYOUTS = 400 };

// How often the playouts spare a group.
static const double HOPELESS = 0.1;  // less often, and it is dead before any other is judged
static const double UNLIKELY = 0.35; // less often, and it is dead whatever eyes it seems to have
static const double SAFE = 0.85;     // more often, and it lives without eyes
static const double GAP = 0.05;      // by which those that enclose it must be safer
// The most empty points for each enemy stone around them that still make an enclosure.
static const double ROOM = 2.5;

typedef struct {
    const Grid *grid;
    const Census *census;
    CellSet dead;
} Judge;

static double survival(const Judge *judge, Side side, const CellSet *cells, int *count) {
    CellList list;
    grid_list(judge->grid, cells, &list);
    double sum = 0;
    *count = 0;
    for (const Cell *cell = list.cells; cell < list.cells + list.count; cell++)
        if (go_side_at(judge->grid, *cell) == side) {
            sum += census_survival(judge->census, judge->grid, *cell);
            ++*count;
        }
    return *count ? sum / *count : 0;
}

// How often the playouts spare a dragon that should be dead, or else 1.
static double rate_dragon(const Judge *judge, const GoDragon *dragon) {
    int stones, rim;
    double own = survival(judge, dragon->side, &dragon->fill.inside, &stones);
    double enemy = survival(judge, side_other(dragon->side), &dragon->fill.rim, &rim);
    bool is_enclosed = dragon->fill.members.count - stones <= ROOM * rim && enemy > own + GAP;
    return own < (dragon->eyes < 2 && is_enclosed ? SAFE : UNLIKELY) ? own : 1;
}

static bool kill_weakest_dragon(Judge *judge) {
    GoCleared cleared = go_clear(judge->grid, &judge->dead);
    CellSet weakest = {{0}};
    double lowest = 1;
    for (Side side = SIDE_FIRST; side <= SIDE_SECOND; side++) {
        GoDragonWalk walk;
        for (go_dragons_start(&walk, &cleared, side); go_dragons_next(&walk);) {
            double rate = rate_dragon(judge, &walk.dragon);
            if (rate >= lowest)
                continue;
            lowest = rate;
            for (int line = 0; line < GRID_LINES; line++)
                weakest.lines[line] =
                    walk.dragon.fill.inside.lines[line] & judge->grid->pieces[side].lines[line];
        }
    }
    go_add_cells(&judge->dead, &weakest);
    return lowest < 1;
}

static CellSet decide(const Grid *grid, const Census *census) {
    Judge judge = {grid, census, census_find_dead(census, grid, 1 - 2 * HOPELESS)};
    while (kill_weakest_dragon(&judge))
        continue;
    CellSet rest = census_find_dead(census, grid, 1 - 2 * UNLIKELY);
    go_add_cells(&judge.dead, &rest);
    return judge.dead;
}

static void take_census(const Grid *grid, Census *census) {
    FastBoard start, board;
    Shapes shapes;
    Random random = {0};
    fast_board_lay_out(&start, grid);
    shapes_build(&shapes);
    *census = (Census){0};
    for (int i = 0; i < PLAYOUTS; i++) {
        board = start;
        board.side = i % 2 ? SIDE_SECOND : SIDE_FIRST;
        playout_run(&board, &shapes, &random, NULL);
        playout_count(&board, census);
    }
}

CellSet judge_dead_stones(const Go *go) {
    Census census;
    take_census(&go->grid, &census);
    return decide(&go->grid, &census);
}
