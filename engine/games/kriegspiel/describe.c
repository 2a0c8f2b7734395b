// The board, the counters, and what a map of the position shows.
#include "engine/games/kriegspiel/combat.h"
#include "engine/games/kriegspiel/supply.h"
#include "engine/games/kriegspiel/war.h"
#include "engine/grid/diagram.h"

enum { MAP_AREA = MAP_ROWS * MAP_COLS };

static char terrain_mark(const Battle *battle, Cell cell) {
    return arsenal_at(cell) & ~battle->arsenals ? (char)TERRAIN_PLAIN : TERRAIN[cell];
}

static void describe_set_up(War *war, Writer *writer) {
    const Battle *battle = &war->now.battle;
    Diagram diagram = {.rows = MAP_ROWS, .cols = MAP_COLS};
    for (int i = 0; i < MAP_AREA; i++) {
        Unit unit = battle_unit_at(battle, cell_of_index(MAP_COLS, i));
        diagram.letters[i] = unit == UNIT_NONE ? terrain_mark(battle, cell_of_index(MAP_COLS, i))
                                               : unit_letter(unit);
    }
    diagram_write(&diagram, writer);
    writer->text(writer, "state", war_write_state(war));
}

static void describe_counters(const Battle *battle, const Supply supplies[2], Writer *writer) {
    const GameTerm *counter = KRIEGSPIEL.counters;
    writer->begin_group(writer, "counters");
    for (Side side = SIDE_FIRST; side <= SIDE_SECOND; side++) {
        Units army = battle_army(battle, side);
        const int values[] = {units_count(army),
                              units_count(army & battle->online),
                              units_count(army & ~battle->online),
                              units_count(army & RELAYS),
                              __builtin_popcount(battle->arsenals & arsenals_of(side)),
                              supplies[side].lit_count,
                              units_count(combat_doomed(battle, side))};
        for (size_t i = 0; i < sizeof values / sizeof *values; i++)
            writer->integer(writer, counter++->name, values[i]);
    }
    writer->integer(writer, counter[0].name, battle->moves_left);
    writer->integer(writer, counter[1].name, battle->quiet);
    writer->end_group(writer);
}

static void write_square(Writer *writer, const char *name, Cell cell) {
    writer->text(writer, name, cell ? square_name(cell).text : NULL);
}

static void describe_terrain(const Battle *battle, Writer *writer) {
    writer->begin_list(writer, "terrain");
    for (int row = 0; row < MAP_ROWS; row++) {
        char text[MAP_COLS + 1] = {0};
        for (int col = 0; col < MAP_COLS; col++)
            text[col] = terrain_mark(battle, cell_at(row, col));
        writer->text(writer, NULL, text);
    }
    writer->end_list(writer);
    writer->begin_list(writer, "arsenals");
    for (int i = 0; i < ARSENAL_COUNT; i++) {
        writer->begin_group(writer, NULL);
        writer->text(writer, "side", war_side_name(arsenal_side(i)));
        write_square(writer, "square", ARSENALS[i]);
        writer->text(writer, "status", battle_has_arsenal(battle, i) ? "standing" : "destroyed");
        writer->end_group(writer);
    }
    writer->end_list(writer);
}

static void describe_supply(const Supply supplies[2], Writer *writer) {
    int lit[MAP_AREA] = {0};
    writer->begin_list(writer, "rays");
    for (Side side = SIDE_FIRST; side <= SIDE_SECOND; side++) {
        const Supply *supply = &supplies[side];
        for (const Ray *ray = supply->rays; ray < supply->rays + supply->ray_count; ray++) {
            writer->begin_group(writer, NULL);
            writer->text(writer, "side", war_side_name(side));
            write_square(writer, "from", ray->from);
            write_square(writer, "to", ray->to);
            write_square(writer, "cut_by", ray->cut_by);
            writer->end_group(writer);
        }
        for (int i = 0; i < MAP_AREA; i++)
            lit[i] |= cell_set_has(&supply->lit, cell_of_index(MAP_COLS, i)) << side;
    }
    writer->end_list(writer);
    writer->grid(writer, "lit", MAP_ROWS, MAP_COLS, lit);
}

static void describe_squares(const Battle *battle, const char *name, Units units, Writer *writer) {
    writer->begin_list(writer, name);
    for (int i = 0; i < MAP_AREA; i++)
        if (battle_on(battle, cell_of_index(MAP_COLS, i)) & units)
            write_square(writer, NULL, cell_of_index(MAP_COLS, i));
    writer->end_list(writer);
}

static void describe_targets(const Battle *battle, Writer *writer) {
    static const char *const results[] = {
        [RESULT_NONE] = "none", [RESULT_RETREAT] = "retreat", [RESULT_DESTROYED] = "destroyed"};
    writer->begin_list(writer, "targets");
    for (int i = 0; i < MAP_AREA; i++) {
        Unit unit = battle_unit_at(battle, cell_of_index(MAP_COLS, i));
        if (unit == UNIT_NONE || combat_attack(battle, unit) == 0)
            continue;
        writer->begin_group(writer, NULL);
        writer->text(writer, "side", war_side_name(unit_side(unit)));
        write_square(writer, "square", battle->cells[unit]);
        writer->integer(writer, "attack", combat_attack(battle, unit));
        writer->integer(writer, "defence", combat_defence(battle, unit));
        writer->text(writer, "result", results[combat_result(battle, unit)]);
        writer->end_group(writer);
    }
    writer->end_list(writer);
}

static void describe_map(const Battle *battle, const Supply supplies[2], Writer *writer) {
    describe_terrain(battle, writer);
    describe_supply(supplies, writer);
    describe_squares(battle, "offline", ~battle->online, writer);
    describe_squares(battle, "moved", battle->moved, writer);
    write_square(writer, "retreat",
                 battle->retreating ? battle->cells[units_first(battle->retreating)] : CELL_NONE);
    describe_targets(battle, writer);
}

void war_describe(Position *position, unsigned topics, Writer *writer) {
    const Battle *battle = &war_in(position)->now.battle;
    Supply supplies[2];
    for (Side side = SIDE_FIRST; side <= SIDE_SECOND; side++)
        supply_trace(battle, side, &supplies[side]);
    if (topics & DESCRIBE_SETUP)
        describe_set_up(war_of(position), writer);
    if (topics & DESCRIBE_COUNTERS)
        describe_counters(battle, supplies, writer);
    if (topics & DESCRIBE_SITUATION)
        describe_map(battle, supplies, writer);
}
