#include "engine/games/kriegspiel/terrain.h"

#include <assert.h>

static_assert(GRID_STRIDE == 32 && GRID_TOP == 2, "the map is drawn in the grid's own layout");

// clang-format off
const char TERRAIN[GRID_CELLS + 1] =
    "################################"
    "################################"
    "#.........................######" // 1
    "#.......+......@..........######" // 2
    "#.........####............######" // 3
    "#.......@.#...............######" // 4
    "#.........#...............######" // 5
    "#.........=...............######" // 6
    "#.........#...............######" // 7
    "#.........#..........+....######" // 8
    "#.........#..+............######" // 9
    "#.........................######" // 10
    "#.........................######" // 11
    "#..............+..........######" // 12
    "#..+......................######" // 13
    "#..........######.........######" // 14
    "#...............=......+..######" // 15
    "#...............#.........######" // 16
    "#...............#.........######" // 17
    "#...............#.........######" // 18
    "#.........................######" // 19
    "#..@...................@..######" // 20
    "################################"
    "################################";
// clang-format on

#define SQUARE(letter, number) ((GRID_TOP + (number)-1) * GRID_STRIDE + (letter) - 'a' + 1)
const Cell ARSENALS[ARSENAL_COUNT] = {SQUARE('h', 4), SQUARE('o', 2), SQUARE('c', 20),
                                      SQUARE('w', 20)};

unsigned arsenal_at(Cell cell) {
    for (int i = 0; i < ARSENAL_COUNT; i++)
        if (ARSENALS[i] == cell)
            return 1U << i;
    return 0;
}

int square_distance(Cell one, Cell other) {
    int rows = abs(one / GRID_STRIDE - other / GRID_STRIDE);
    int cols = abs(one % GRID_STRIDE - other % GRID_STRIDE);
    return rows > cols ? rows : cols;
}

PointName square_name(Cell cell) {
    return coordinates_name(MAP_COORDINATES, cell_point(cell));
}

bool square_read(const char **text, Cell *cell, Fault *fault) {
    Point point;
    if (!coordinates_read(MAP_COORDINATES, text, &point, fault))
        return false;
    *cell = cell_at(point.row, point.col);
    return true;
}
