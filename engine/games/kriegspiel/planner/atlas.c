#include "engine/games/kriegspiel/planner/atlas.h"

#include <string.h>

#include "engine/grid/fill.h"

static Patch patch_spot(int row, int col) {
    if (row < -MAX_RANGE || row > MAX_RANGE || col < -MAX_RANGE || col > MAX_RANGE)
        return 0;
    return (Patch)1 << ((row + MAX_RANGE) * PATCH_STRIDE + col + MAX_RANGE);
}

static Patch patch_around(int row, int col, int radius) {
    Patch patch = 0;
    for (int down = -radius; down <= radius; down++)
        for (int across = -radius; across <= radius; across++)
            patch |= patch_spot(row + down, col + across);
    return patch;
}

static void draw_offsets(Atlas *atlas) {
    enum { FARTHEST = MAX_RANGE + MAX_SPEED };
    for (int row = -FARTHEST; row <= FARTHEST; row++)
        for (int col = -FARTHEST; col <= FARTHEST; col++)
            atlas->offsets[GRID_CELLS + row * GRID_STRIDE + col] = (Offset){
                patch_spot(row, col), {patch_around(row, col, 1), patch_around(row, col, 2)}};
    for (int radius = 0; radius <= MAX_RANGE; radius++)
        atlas->within[radius] = patch_around(0, 0, radius);
    for (int i = 0; i < 2 * GRID_CELLS; i++)
        atlas->bearings[i].steps = UINT8_MAX;
    atlas->bearings[GRID_CELLS].steps = 0;
    for (int i = 0; i < DIRECTIONS; i++) {
        int step = GRID_STEPS[i], longest = abs(step) == 1 ? MAP_COLS : MAP_ROWS;
        for (int steps = 1; steps < longest; steps++)
            atlas->bearings[GRID_CELLS + steps * step] = (Bearing){(uint8_t)i, (uint8_t)steps};
        for (int steps = 2; steps <= MAX_RANGE; steps++)
            atlas->behind[__builtin_ctzll(atlas_offset(atlas, 0, step)->spot)] |=
                atlas_offset(atlas, 0, steps * step)->spot;
    }
}

static void draw_lines(Atlas *atlas, Cell cell) {
    for (int arm = 0; arm < ARM_COUNT; arm++)
        atlas->defence[cell][arm] = (uint8_t)ARMS[arm].defence[terrain_cover(cell)];
    atlas->fire[cell] = atlas->within[0];
    for (int i = 0; i < DIRECTIONS; i++)
        for (Cell next = cell + GRID_STEPS[i]; terrain_is_open(next); next += GRID_STEPS[i])
            if (++atlas->rays[cell][i] <= MAX_RANGE)
                atlas->fire[cell] |= atlas_offset(atlas, cell, next)->spot;
}

void atlas_draw(Atlas *atlas) {
    memset(atlas, 0, sizeof *atlas);
    draw_offsets(atlas);
    grid_clear(&atlas->terrain, MAP_ROWS, MAP_COLS);
    for (Cell cell = 0; cell < GRID_CELLS; cell++)
        if (terrain_is_open(cell))
            draw_lines(atlas, cell);
        else if (grid_holds(&atlas->terrain, cell, KIND_EMPTY))
            grid_make_special(&atlas->terrain, cell);
    for (int i = 0; i < ARSENAL_COUNT; i++)
        atlas_measure_to(atlas, ARSENALS[i], NULL, &atlas->to_arsenal[i]);
}

// Whether it found a shorter way for any square.
static bool relax(const CellList *squares, const uint8_t *tolls, Distances *distances) {
    bool shortened = false;
    for (const Cell *cell = squares->cells; cell < squares->cells + squares->count; cell++) {
        uint8_t *here = &distances->steps[*cell];
        int steps = UINT8_MAX;
        for (int i = 0; i < DIRECTIONS; i++)
            steps = here[GRID_STEPS[i]] < steps ? here[GRID_STEPS[i]] : steps;
        steps += 1 + (tolls ? tolls[*cell] : 0);
        shortened |= steps < *here;
        *here = steps < *here ? (uint8_t)steps : *here;
    }
    return shortened;
}

// The fill finds squares in the order of their distance, so without tolls one pass is enough.
void atlas_measure(const Atlas *atlas, const CellSet *goals, const uint8_t *tolls,
                   Distances *distances) {
    Fill fill;
    fill_start_set(&fill, &atlas->terrain, goals);
    memset(distances->steps, UINT8_MAX, sizeof distances->steps);
    for (int i = 0; i < fill.members.count; i++)
        distances->steps[fill.members.cells[i]] = 0;
    fill_spread(&fill, &atlas->terrain, ADJACENT_BY_SIDE_OR_CORNER, KIND_EMPTY);
    while (relax(&fill.members, tolls, distances) && tolls)
        continue;
}

void atlas_measure_to(const Atlas *atlas, Cell goal, const uint8_t *tolls, Distances *distances) {
    CellSet goals = {{0}};
    cell_set_add(&goals, goal);
    atlas_measure(atlas, &goals, tolls, distances);
}

void atlas_add_lines(const Atlas *atlas, Cell cell, CellSet *cells) {
    for (int i = 0; i < DIRECTIONS; i++)
        for (int steps = 0; steps <= atlas->rays[cell][i]; steps++)
            cell_set_add(cells, cell + steps * GRID_STEPS[i]);
}
