#include "engine/games/kriegspiel/planner/planner.h"
#include "engine/games/kriegspiel/war.h"

static const GameTerm RULES[] = {
    {"standard", "A turn is up to five moves and one attack, by units in communication with an "
                 "arsenal. A side loses with its arsenals, its combat units or its "
                 "communications."},
    {0},
};

static const int SIZES[] = {MAP_COLS, 0};

// clang-format off
#define SIDE_COUNTERS(side)                                                                        \
    {side "_units", "The units of " side " on the board, relays included."},                       \
    {side "_online", "The units of " side " that are in communication with an arsenal."},          \
    {side "_offline", "The units of " side " that are cut off."},                                  \
    {side "_relays", "The relays that " side " has left."},                                        \
    {side "_arsenals", "The arsenals that " side " has left."},                                    \
    {side "_lit_squares", "The squares on the lines of communication of " side "."},               \
    {side "_in_danger", "The units of " side " that an attack would destroy, as things stand."}
// clang-format on

static const GameTerm COUNTERS[] = {
    SIDE_COUNTERS("north"),
    SIDE_COUNTERS("south"),
    {"moves_left", "How many more units may move in this turn."},
    {"quiet_turns", "The turns since a unit or an arsenal was destroyed; 100 are a draw."},
    {0},
};

static int size(const Position *position) {
    (void)position;
    return MAP_COLS;
}

static Turn turn(const Position *position) {
    const Moment *now = &war_in(position)->now;
    return (Turn){.side = now->outcome.reason ? SIDE_NONE : now->battle.side,
                  .winner = now->outcome.winner};
}

static int legal_moves(Position *position, Move *moves) {
    const Moment *now = &war_in(position)->now;
    Battle battle = battle_renumbered(&now->battle);
    return now->outcome.reason ? 0 : battle_actions(&battle, moves);
}

// An arsenal counts as a piece.
static int pieces_of(const Battle *battle, Side side) {
    return units_count(battle_army(battle, side)) +
           __builtin_popcount(battle->arsenals & arsenals_of(side));
}

static int material(const Position *position) {
    const Battle *battle = &war_in(position)->now.battle;
    return pieces_of(battle, SIDE_FIRST) - pieces_of(battle, SIDE_SECOND);
}

static bool read_point(int board_size, const char **text, Point *point, Fault *fault) {
    (void)board_size;
    return coordinates_read(MAP_COORDINATES, text, point, fault);
}

static bool check_point(Point point, int board_size, Fault *fault) {
    (void)board_size;
    return coordinates_check(MAP_COORDINATES, point, fault);
}

const Game KRIEGSPIEL = {
    .name = "kriegspiel",
    .notation =
        "A square is a column from a to y and a row from 1, at the top, to 20. A turn is up "
        "to five moves such as c4-d5, and then an attack such as xh15, or end.",
    .sides = {{"north", 'I'}, {"south", 'i'}},
    .rules = RULES,
    .sizes = SIZES,
    .default_size = MAP_COLS,
    .counters = COUNTERS,
    .position_bytes = sizeof(War),
    .max_legal_moves = MAX_ACTIONS,
    .default_nodes = 20000,
    .review_nodes = 10000,
    .plans_turns = true,
    .set_up = war_set_up,
    .size = size,
    .turn = turn,
    .legal_moves = legal_moves,
    .check_move = war_check_move,
    .play = war_play,
    .undo = war_undo,
    .material = material,
    .read_move = war_read_move,
    .name_move = war_name_move,
    .read_point = read_point,
    .check_point = check_point,
    .analyse = planner_analyse,
    .explain = war_explain,
    .describe = war_describe,
};
