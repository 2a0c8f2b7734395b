// A position without its history, and what an action does to it.
#pragma once

#include "engine/games/kriegspiel/army.h"
#include "engine/grid/notation.h"

enum {
    TURN_MOVES = 5,
    TURN_ACTIONS = TURN_MOVES + 1,
    QUIET_LIMIT = 100,
    MAX_DESTINATIONS = 24, // of one unit
    MAX_ACTIONS = 11 * 8 + 6 * MAX_DESTINATIONS + ARMY_UNITS + 1,
    BATTLE_MAX_RADIUS = MAX_SPEED + MAX_RANGE,
};

// An action is a unit's move, an attack or the end of the turn.
enum { ACTION_END = GRID_STOP };

static inline Move action_attack(Cell target) {
    return grid_move(CELL_NONE, target);
}

static inline bool action_is_attack(Move action) {
    return move_is_placement(action);
}

static inline bool action_is_move(Move action) {
    return move_from(action) != CELL_NONE;
}

typedef struct {
    Side side;         // whose turn it is, or would be
    int moves_left;    // in this turn
    int quiet;         // whole turns since a unit or an arsenal was destroyed
    unsigned arsenals; // a bit for each that stands
    Units alive;
    Units online;     // whoever changes the board must trace the supply again
    Units moved;      // in this turn
    Units retreating; // the unit that must move first, if any
    Units retreated;  // the same once it has: it cannot join this turn's attack
    uint64_t key;     // of the units
    uint16_t cells[UNIT_COUNT];
    // The units above each line and left of each column, counted from BATTLE_MAX_RADIUS outside
    // the grid: four of these give the units in any rectangle.
    Units above[GRID_TOP + MAP_ROWS + 2 * BATTLE_MAX_RADIUS + 1];
    Units left[1 + MAP_COLS + 2 * BATTLE_MAX_RADIUS + 1];
} Battle;

// The units between two corners, those included.
static inline Units battle_within(const Battle *battle, int top, int left, int bottom, int right) {
    const Units *lines = battle->above + BATTLE_MAX_RADIUS;
    const Units *columns = battle->left + BATTLE_MAX_RADIUS;
    return (lines[bottom + 1] ^ lines[top]) & (columns[right + 1] ^ columns[left]);
}

// The units on a square of the board, or up to `radius` steps from it.
static inline Units battle_near(const Battle *battle, Cell cell, int radius) {
    int line = (int)((unsigned)cell / GRID_STRIDE), column = (int)((unsigned)cell % GRID_STRIDE);
    return battle_within(battle, line - radius, column - radius, line + radius, column + radius);
}

static inline Units battle_on(const Battle *battle, Cell cell) {
    return battle_near(battle, cell, 0);
}

static inline Unit battle_unit_at(const Battle *battle, Cell cell) {
    Units there = battle_on(battle, cell);
    return there ? units_first(there) : UNIT_NONE;
}

static inline Units battle_army(const Battle *battle, Side side) {
    return battle->alive & army_of(side);
}

static inline bool battle_has_arsenal(const Battle *battle, int arsenal) {
    return battle->arsenals >> arsenal & 1;
}

// The units that may make the next move.
static inline Units battle_movers(const Battle *battle) {
    Units able = battle->moves_left ? (battle->online | RELAYS) & ~battle->moved : 0;
    return able & (battle->retreating ? battle->retreating : battle_army(battle, battle->side));
}

// No units, every arsenal, and North's turn.
void battle_clear(Battle *battle);
void battle_deploy(Battle *battle, Unit unit, Cell cell);

// The same battle, with each arm's units numbered from the top left: whatever goes by their order
// is then the same however the position came about.
Battle battle_renumbered(const Battle *battle);

bool battle_can_retreat(const Battle *battle, Unit unit);

// The legal moves of units, and every legal action. Neither asks whether the game is over.
int battle_moves(const Battle *battle, Move moves[MAX_ACTIONS]);
int battle_actions(const Battle *battle, Move actions[MAX_ACTIONS]);
bool battle_allows_move(const Battle *battle, Move move);

// Makes a legal action, and leaves `online` to be traced again.
void battle_act(Battle *battle, Move action);

// Of a position at the start of a turn, for repetition.
uint64_t battle_key(const Battle *battle);

typedef struct {
    const char *reason; // completes "A win for north: " or "A draw: "; NULL if the game goes on
    Side winner;
} Outcome;

// Whether a side has lost. The draws that need a history are not judged here.
Outcome battle_outcome(const Battle *battle);
