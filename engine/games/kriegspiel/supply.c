#include "engine/games/kriegspiel/supply.h"

#include "engine/grid/fill.h"

static void send_rays(const Battle *battle, Side side, Cell source, Supply *supply) {
    Units blockers = army_of(side_other(side)) & COMBAT_UNITS;
    cell_set_add(&supply->lit, source);
    for (int i = 0; i < DIRECTIONS; i++) {
        Cell next = source + GRID_STEPS[i];
        for (; terrain_is_open(next) && !(battle_on(battle, next) & blockers);
             next += GRID_STEPS[i])
            cell_set_add(&supply->lit, next);
        Ray ray = {source, next - GRID_STEPS[i], terrain_is_open(next) ? next : CELL_NONE};
        if (ray.to != source || ray.cut_by)
            supply->rays[supply->ray_count++] = ray;
    }
}

static Units standing_in(const Battle *battle, Units units, const CellSet *cells) {
    Units found = 0;
    while (units) {
        Unit unit = units_pop(&units);
        if (cell_set_has(cells, battle->cells[unit]))
            found |= unit_bit(unit);
    }
    return found;
}

static void light(const Battle *battle, Side side, Supply *supply) {
    for (int i = 0; i < ARSENAL_COUNT; i++)
        if (arsenal_side(i) == side && battle_has_arsenal(battle, i))
            send_rays(battle, side, ARSENALS[i], supply);
    Units dark = battle_army(battle, side) & RELAYS;
    for (Units lit; (lit = standing_in(battle, dark, &supply->lit));) {
        send_rays(battle, side, battle->cells[units_first(lit)], supply);
        dark ^= unit_bit(units_first(lit));
    }
}

// Online are the units on lit squares, and every friend that they are joined to.
void supply_trace(const Battle *battle, Side side, Supply *supply) {
    *supply = (Supply){0};
    light(battle, side, supply);
    Grid grid;
    grid_clear(&grid, MAP_ROWS, MAP_COLS);
    CellSet fed = {{0}};
    for (Units army = battle_army(battle, side); army;) {
        Cell cell = battle->cells[units_pop(&army)];
        grid_put(&grid, cell, kind_plain(side));
        if (cell_set_has(&supply->lit, cell))
            cell_set_add(&fed, cell);
    }
    Fill fill;
    fill_start_set(&fill, &grid, &fed);
    fill_spread(&fill, &grid, ADJACENT_BY_SIDE_OR_CORNER, kind_plain(side));
    supply->online = standing_in(battle, battle_army(battle, side), &fill.inside);
    supply->lit_count = grid_count(&grid, &supply->lit);
}

void supply_update(Battle *battle) {
    Supply north, south;
    supply_trace(battle, SIDE_FIRST, &north);
    supply_trace(battle, SIDE_SECOND, &south);
    battle->online = north.online | south.online;
}
