#include "engine/games/go/symmetry.h"

// Once stones have left the board, a ko may bar a point and not its image.
bool go_is_symmetric(const Position *position, Symmetry symmetry) {
    const Go *go = go_in(position);
    return !go->has_past && !go->now.prisoners[SIDE_FIRST] && !go->now.prisoners[SIDE_SECOND] &&
           grid_is_symmetric(&go->grid, symmetry);
}

Move go_mirror_move(const Position *position, Move move, Symmetry symmetry) {
    return (Move)grid_mirror(&go_in(position)->grid, (Cell)move, symmetry);
}

void go_even_ownership(Go *go) {
    int size = go->grid.rows, count = 0;
    GoOwnership sum = {{0}};
    for (Symmetry symmetry = 0; symmetry < SYMMETRY_COUNT; symmetry++) {
        if (symmetry && !go_is_symmetric((Position *)go, symmetry))
            continue;
        count++;
        for (int i = 0; i < size * size; i++) {
            Point image = point_mirror((Point){i / size, i % size}, size, symmetry);
            sum.points[i] += go->estimate.ownership.points[image.row * size + image.col];
        }
    }
    for (int i = 0; i < size * size; i++)
        go->estimate.ownership.points[i] = sum.points[i] / count;
}
