#include "engine/games/kriegspiel/combat.h"

// A unit bears on its own square too.
static bool bears_on(const Battle *battle, Unit unit, Cell target) {
    Cell cell = battle->cells[unit];
    int rows = target / GRID_STRIDE - cell / GRID_STRIDE;
    int cols = target % GRID_STRIDE - cell % GRID_STRIDE;
    int distance = abs(rows) > abs(cols) ? abs(rows) : abs(cols);
    int step = ((rows > 0) - (rows < 0)) * GRID_STRIDE + (cols > 0) - (cols < 0);
    if (distance > unit_traits(unit)->range || cell + distance * step != target)
        return false;
    return distance == 0 || (terrain_is_open(cell + step) && terrain_is_open(target - step));
}

static Units charging(const Battle *battle, Cell target, Units cavalry) {
    Units found = 0;
    if (terrain_cover(target) != COVER_NONE)
        return found;
    for (Units leaders = cavalry & battle_near(battle, target, 1); leaders;) {
        int step = battle->cells[units_pop(&leaders)] - target;
        for (Cell cell = target + step;
             TERRAIN[cell] != TERRAIN_FORT && battle_on(battle, cell) & cavalry; cell += step)
            found |= battle_on(battle, cell);
    }
    return found;
}

int combat_attack(const Battle *battle, Unit target) {
    Cell cell = battle->cells[target];
    Units able = battle->online & ~army_of(unit_side(target)) & ~battle->retreated &
                 ~battle->retreating & COMBAT_UNITS;
    Units charge = charging(battle, cell, able & CAVALRY);
    int attack = charge ? CHARGE_ATTACK * units_count(charge) : 0;
    for (Units near = able & ~charge & battle_near(battle, cell, MAX_RANGE); near;) {
        Unit unit = units_pop(&near);
        if (bears_on(battle, unit, cell))
            attack += unit_traits(unit)->attack;
    }
    return attack;
}

int combat_defence(const Battle *battle, Unit target) {
    Cell cell = battle->cells[target];
    Units able = battle->online & army_of(unit_side(target));
    int defence = 0;
    for (Units near = able & battle_near(battle, cell, MAX_RANGE); near;) {
        Unit unit = units_pop(&near);
        if (bears_on(battle, unit, cell))
            defence += unit_traits(unit)->defence[terrain_cover(battle->cells[unit])];
    }
    return defence;
}

CombatResult combat_result(const Battle *battle, Unit target) {
    int attack = combat_attack(battle, target);
    int margin = attack ? attack - combat_defence(battle, target) : 0;
    if (margin < MARGIN_RETREAT)
        return RESULT_NONE;
    return margin < MARGIN_DESTROYS && battle_can_retreat(battle, target) ? RESULT_RETREAT
                                                                          : RESULT_DESTROYED;
}

Units combat_doomed(const Battle *battle, Side side) {
    Units doomed = 0;
    for (Units army = battle_army(battle, side); army;) {
        Unit unit = units_pop(&army);
        if (combat_result(battle, unit) == RESULT_DESTROYED)
            doomed |= unit_bit(unit);
    }
    return doomed;
}
