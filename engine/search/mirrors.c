#include "engine/search/mirrors.h"

Mirrors mirrors_of(const Game *game, const Position *position) {
    Mirrors mirrors = {.game = game, .position = position, .count = 1};
    for (Symmetry symmetry = 1; game->is_symmetric && symmetry < SYMMETRY_COUNT; symmetry++)
        if (game->is_symmetric(position, symmetry))
            mirrors.symmetries[mirrors.count++] = symmetry;
    return mirrors;
}

static Move image(const Mirrors *mirrors, int index, Move move) {
    return index ? mirrors->game->mirror_move(mirrors->position, move, mirrors->symmetries[index])
                 : move;
}

Move mirrors_canonical(const Mirrors *mirrors, Move move) {
    Move highest = move;
    for (int i = 1; i < mirrors->count; i++) {
        Move other = image(mirrors, i, move);
        highest = other > highest ? other : highest;
    }
    return highest;
}

bool mirrors_equal(const Mirrors *mirrors, Move one, Move other) {
    return mirrors_canonical(mirrors, one) == mirrors_canonical(mirrors, other);
}

void mirrors_turn_line(const Mirrors *mirrors, AnalysisLine *line, Move first) {
    int index = 0;
    while (index < mirrors->count - 1 && image(mirrors, index, line->pv[0]) != first)
        index++;
    for (int ply = 0; ply < line->pv_length; ply++)
        line->pv[ply] = image(mirrors, index, line->pv[ply]);
}
