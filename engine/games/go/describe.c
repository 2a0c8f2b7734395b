#include "engine/games/go/describe.h"

#include <math.h>

#include "engine/games/go/go.h"
#include "engine/games/go/notation.h"
#include "engine/games/go/set_up.h"
#include "engine/grid/diagram.h"

#define SIDE_COUNTERS(side)                                                                        \
    {side "_stones", "The stones of " side " on the board."},                                      \
        {side "_groups", "The groups of " side "."},                                               \
        {side "_liberties", "The empty points next to a stone of " side "."},                      \
        {side "_groups_in_atari", "The groups of " side " that have one liberty."},                \
        {side "_prisoners", "The stones that " side " has captured."},                             \
        {side "_territory", "The points of the empty regions that border only " side "."}, {       \
        side "_area", "The stones and the territory of " side ", with every stone alive."          \
    }

const GameTerm GO_COUNTERS[] = {
    SIDE_COUNTERS("black"),
    SIDE_COUNTERS("white"),
    {"neutral", "The empty points that count for neither side."},
    {"komi", "The points that white adds to its area."},
    {"lead", "Black's area less white's and the komi: the result, were both to pass now."},
    {0},
};

// Goes through a side's groups, from the top left.
typedef struct {
    const Grid *grid;
    CellList stones;
    int next;
    CellSet visited;
    Fill group;
    CellSet liberties;
    int liberty_count;
} GroupWalk;

static void walk_start(GroupWalk *walk, const Grid *grid, Side side) {
    *walk = (GroupWalk){.grid = grid};
    grid_list(grid, &grid->pieces[side], &walk->stones);
}

static bool walk_next(GroupWalk *walk) {
    while (walk->next < walk->stones.count) {
        Cell stone = walk->stones.cells[walk->next++];
        if (cell_set_has(&walk->visited, stone))
            continue;
        walk->liberty_count = go_fill_group(walk->grid, stone, &walk->group);
        for (int line = 0; line < GRID_LINES; line++) {
            walk->visited.lines[line] |= walk->group.inside.lines[line];
            walk->liberties.lines[line] =
                walk->group.rim.lines[line] & walk->grid->empty.lines[line];
        }
        return true;
    }
    return false;
}

static int count_liberties(const Grid *grid, Side side) {
    Fill stones;
    fill_start_set(&stones, grid, &grid->pieces[side]);
    fill_spread(&stones, grid, ADJACENT_BY_SIDE, 0);
    return grid_count_both(grid, &stones.rim, &grid->empty);
}

// In the order of GO_COUNTERS.
static void describe_counters(const Go *go, Writer *writer) {
    const Grid *grid = &go->grid;
    const GameTerm *term = GO_COUNTERS;
    GoArea area = go_count_area(grid);
    writer->begin_group(writer, "counters");
    for (Side side = SIDE_FIRST; side <= SIDE_SECOND; side++) {
        int groups = 0, in_atari = 0, stones = grid->counts[side];
        GroupWalk walk;
        for (walk_start(&walk, grid, side); walk_next(&walk); groups++)
            in_atari += walk.liberty_count == 1;
        const int values[] = {stones,
                              groups,
                              count_liberties(grid, side),
                              in_atari,
                              go->now.prisoners[side],
                              area.counts[side] - stones,
                              area.counts[side]};
        for (size_t i = 0; i < sizeof values / sizeof *values; i++)
            writer->integer(writer, term++->name, values[i]);
    }
    writer->integer(writer, term++->name,
                    grid->rows * grid->cols - area.counts[SIDE_FIRST] - area.counts[SIDE_SECOND]);
    writer->decimal(writer, term++->name, go->komi);
    writer->decimal(writer, term->name, go_count_lead(grid, go->komi));
    writer->end_group(writer);
}

static void describe_points(const Grid *grid, const char *name, const CellSet *points,
                            Writer *writer) {
    CellList list;
    grid_list(grid, points, &list);
    writer->begin_list(writer, name);
    for (int i = 0; i < list.count; i++)
        writer->text(writer, NULL, go_name_move(grid, (Move)list.cells[i]).text);
    writer->end_list(writer);
}

static void describe_groups(const Grid *grid, Writer *writer) {
    writer->begin_list(writer, "groups");
    for (Side side = SIDE_FIRST; side <= SIDE_SECOND; side++) {
        GroupWalk walk;
        for (walk_start(&walk, grid, side); walk_next(&walk);) {
            writer->begin_group(writer, NULL);
            writer->text(writer, "side", GO.sides[side].name);
            describe_points(grid, "stones", &walk.group.inside, writer);
            describe_points(grid, "liberties", &walk.liberties, writer);
            writer->end_group(writer);
        }
    }
    writer->end_list(writer);
}

static void describe_forbidden(Go *go, Writer *writer) {
    CellSet forbidden = {{0}};
    CellList empty;
    grid_list(&go->grid, &go->grid.empty, &empty);
    for (int i = 0; i < empty.count && !go_is_over(go); i++)
        if (go_try(go, empty.cells[i]) != GO_LEGAL)
            cell_set_add(&forbidden, empty.cells[i]);
    describe_points(&go->grid, "forbidden", &forbidden, writer);
}

// Who each point counts for as the board stands: `unit` for black, and its negative for white.
static void describe_area(const Grid *grid, const char *name, int unit, Writer *writer) {
    GoArea area = go_count_area(grid);
    int size = grid->rows, values[GO_MAX_AREA];
    for (int i = 0; i < size * size; i++)
        values[i] = unit * go_area_sign(&area, cell_of_index(size, i));
    writer->grid(writer, name, size, size, values);
}

static void describe_ownership(const Go *go, Writer *writer) {
    if (go_is_over(go) || !go->estimate.is_made || go->estimate.key != go->grid.key) {
        describe_area(&go->grid, "ownership", 100, writer);
        return;
    }
    int size = go->grid.rows, values[GO_MAX_AREA];
    for (int i = 0; i < size * size; i++)
        values[i] = (int)lround(100 * go->estimate.ownership.points[i]);
    writer->grid(writer, "ownership", size, size, values);
}

void go_describe(Go *go, unsigned topics, Writer *writer) {
    if (topics & DESCRIBE_SETUP) {
        diagram_write_grid(&GO, &go->grid, writer);
        writer->text(writer, "state", go_write_state(go));
    }
    if (topics & DESCRIBE_COUNTERS)
        describe_counters(go, writer);
    if (topics & DESCRIBE_SITUATION) {
        describe_forbidden(go, writer);
        describe_groups(&go->grid, writer);
        describe_area(&go->grid, "area", 1, writer);
    }
    if (topics & DESCRIBE_FINDINGS)
        describe_ownership(go, writer);
}
