// Which rule an action breaks.
#include "engine/games/kriegspiel/combat.h"
#include "engine/games/kriegspiel/war.h"

static bool check_attack(const Battle *battle, Cell cell, Fault *fault) {
    Unit target = battle_unit_at(battle, cell);
    PointName name = square_name(cell);
    if (target == UNIT_NONE && arsenal_at(cell) & battle->arsenals)
        return REFUSE_MOVE(fault,
                           "an arsenal is not attacked: a combat unit takes it by moving there");
    if (target == UNIT_NONE)
        return REFUSE_MOVE(fault, "there is no unit on %s to attack", name.text);
    if (unit_side(target) == battle->side)
        return REFUSE_MOVE(fault, "%s cannot attack its own unit", war_side_name(battle->side));
    int attack = combat_attack(battle, target), defence = combat_defence(battle, target);
    const char *note = battle->retreated ? " (the unit that retreated adds nothing)" : "";
    if (attack == 0)
        return REFUSE_MOVE(fault, "no online combat unit has %s in range along an open line%s",
                           name.text, note);
    return attack - defence >= MARGIN_RETREAT ||
           REFUSE_MOVE(fault, "an attack must exceed the defence, and this is %d against %d%s",
                       attack, defence, note);
}

static bool check_mover(const Battle *battle, Cell from, Fault *fault) {
    Unit unit = battle_unit_at(battle, from);
    PointName name = square_name(from);
    if (unit == UNIT_NONE)
        return REFUSE_MOVE(fault, "there is no unit on %s", name.text);
    const char *arm = unit_traits(unit)->name;
    if (unit_side(unit) != battle->side)
        return REFUSE_MOVE(fault,
                           "the %s on %s is %s's, and %s's turn lasts until an attack or end", arm,
                           name.text, war_side_name(unit_side(unit)), war_side_name(battle->side));
    if (battle->moves_left == 0)
        return REFUSE_MOVE(fault,
                           "five units have moved: the turn must close with an attack or end");
    if (units_have(battle->moved, unit))
        return REFUSE_MOVE(fault, "the %s on %s has already moved in this turn", arm, name.text);
    return units_have(battle_movers(battle), unit) ||
           REFUSE_MOVE(fault, "the %s on %s is offline, and a combat unit moves only when online",
                       arm, name.text);
}

static bool check_path(const Battle *battle, Move move, Fault *fault) {
    if (battle_allows_move(battle, move))
        return true;
    Cell from = move_from(move), to = move_to(move);
    const ArmTraits *traits = unit_traits(units_first(battle_on(battle, from)));
    PointName name = square_name(to);
    if (from == to)
        return REFUSE_MOVE(fault, "a unit must end its move on a new square");
    if (square_distance(from, to) > traits->speed)
        return REFUSE_MOVE(fault, "%s is %d steps away, and the %s has a speed of %d", name.text,
                           square_distance(from, to), traits->name, traits->speed);
    if (!terrain_is_open(to))
        return REFUSE_MOVE(fault, "%s is a mountain", name.text);
    if (battle_on(battle, to))
        return REFUSE_MOVE(fault, "%s is taken", name.text);
    if (battle->retreating && arsenal_at(to) & battle->arsenals & ~arsenals_of(battle->side))
        return REFUSE_MOVE(fault, "a retreat may not end on an enemy arsenal");
    return REFUSE_MOVE(fault, "units or mountains block every way to %s", name.text);
}

bool war_check_move(Position *position, Move move, Fault *fault) {
    const Battle *battle = &war_in(position)->now.battle;
    if (battle->retreating) {
        Unit unit = units_first(battle->retreating);
        if (move_from(move) != battle->cells[unit])
            return REFUSE_MOVE(fault, "the %s on %s must retreat first", unit_traits(unit)->name,
                               square_name(battle->cells[unit]).text);
    }
    if (action_is_attack(move))
        return check_attack(battle, move_to(move), fault);
    return move == ACTION_END ||
           (check_mover(battle, move_from(move), fault) && check_path(battle, move, fault));
}
