#include "engine/games/go/go.h"

#include <math.h>

#include "engine/games/go/board.h"
#include "engine/games/go/search/analyse.h"
#include "engine/grid/diagram.h"

extern const Game GO;

enum { DEFAULT_NODES = 3000 };

static const GameTerm RULES[] = {
    [GO_RULE_AREA] = {"area", "Chinese counting: stones and territory, without the dead stones. No "
                              "move may bring back an earlier board."},
    [GO_RULE_TERRITORY] = {"territory", "Japanese counting: territory and prisoners, dead stones "
                                        "among them. A ko may not be retaken at once."},
    [GO_RULE_TROMP_TAYLOR] = {"tromp_taylor", "As area, but every stone is alive, two passes are "
                                              "final, and a group may commit suicide."},
    [GO_RULE_STOICAL] = {"stoical",
                         "Area counting with every stone alive. A capture may not answer "
                         "a capture, and bringing back an earlier board draws the game."},
    {0},
};

static const int SIZES[] = {2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 0};

static const GameField FIELDS[] = {
    {"komi",
     "The points that white adds to its count. By default those of the state or the record, or "
     "else 7.5.",
     -GO_MAX_AREA, GO_MAX_AREA, 0.5},
    {0},
};

static const GameTerm FORMATS[] = {
    [GO_FORMAT_SGF] = {"sgf", "Smart Game Format."},
    [GO_FORMAT_GIB] = {"gib", "Tygem's .gib."},
    [GO_FORMAT_NGF] = {"ngf", "The .ngf of WBaduk and Cyberoro."},
    {0},
};

static const GameTerm EXPORTS[] = {
    {"sgf", "Smart Game Format, with the komi, the rule and any set-up stones."},
    {0},
};

static const char *const REFUSALS[] = {
    [GO_TAKEN] = "the point is taken",
    [GO_SUICIDE] = "suicide: the stone would capture nothing, and its group would have no liberty",
    [GO_KO] = "ko: retaking at once would repeat the board",
    [GO_SUPERKO] = "superko: it would repeat an earlier board of this game",
    [GO_CAPTURE_AFTER_CAPTURE] = "the stoical rule: a capture may not follow a capture",
};

static bool set_up(Position *position, const Setup *setup, Fault *fault) {
    return go_set_up(&GO, go_of(position), setup, fault);
}

static bool apply_fields(Position *position, const double *values, Fault *fault) {
    if (isnan(values[0]))
        return true;
    if (!go_is_komi(values[0]))
        return fault_set(fault, FAULT_VALUE, "komi", "komi must be from %d to %d, in steps of 0.5",
                         -GO_MAX_AREA, GO_MAX_AREA);
    go_of(position)->terms.komi = values[0] + 0.0; // never a negative zero
    return true;
}

static Turn turn(const Position *position) {
    const Go *go = go_in(position);
    if (!go_is_over(go))
        return (Turn){.side = go->now.side, .winner = SIDE_NONE};
    return (Turn){.side = SIDE_NONE, .winner = go_winner(go)};
}

// One pass stands, so that a third ends the game again.
static void resume(Position *position) {
    Go *go = go_of(position);
    if (go->now.passes == 2 && go->terms.rules->removes_dead)
        go->now.passes = 1;
}

static int legal_moves(Position *position, Move *moves) {
    Go *go = go_of(position);
    if (go_is_over(go))
        return 0;
    CellList empty;
    grid_list(&go->grid, &go->grid.empty, &empty);
    int count = 0;
    for (int i = 0; i < empty.count; i++)
        if (go_try(go, empty.cells[i]) == GO_LEGAL)
            moves[count++] = (Move)empty.cells[i];
    moves[count++] = GO_PASS;
    return count;
}

static bool check_move(Position *position, Move move, Fault *fault) {
    GoVerdict verdict = move == GO_PASS ? GO_LEGAL : go_try(go_of(position), (Cell)move);
    return verdict == GO_LEGAL || REFUSE_MOVE(fault, "%s", REFUSALS[verdict]);
}

static void play(Position *position, Move move) {
    go_play(go_of(position), move);
}

static void undo(Position *position) {
    go_undo(go_of(position));
}

// Once stones have left the board, a ko may bar a point and not its image.
static bool is_symmetric(const Position *position, Symmetry symmetry) {
    const Go *go = go_in(position);
    return !go->has_past && !go->now.prisoners[SIDE_FIRST] && !go->now.prisoners[SIDE_SECOND] &&
           grid_is_symmetric(&go->grid, symmetry);
}

static int final_score(const Position *position) {
    const Go *go = go_in(position);
    return go_is_drawn_by_repetition(go) ? 0 : (int)(go_count_final(go).lead * GO_POINT_SCORE);
}

// Less is within the network's own error.
static int small_margin(const Position *position) {
    (void)position;
    return 3 * GO_POINT_SCORE;
}

static bool read_move(const Position *position, const char **text, Move *move, Fault *fault) {
    *move = GO_PASS;
    if (words_take_any_case(text, "pass"))
        return true;
    Point point;
    if (!go_read_point(grid_game_size(position), text, &point, fault))
        return false;
    *move = (Move)cell_at(point.row, point.col);
    return true;
}

static MoveName name_move(const Position *position, Move move) {
    return go_name_move(&go_in(position)->grid, move);
}

static bool check_point(Point point, int board_size, Fault *fault) {
    return coordinates_check(go_coordinates(board_size), point, fault);
}

static bool point_move(const Position *position, Point point, Move *move, Fault *fault) {
    if (!check_point(point, grid_game_size(position), fault))
        return false;
    *move = (Move)cell_at(point.row, point.col);
    return true;
}

static void describe(Position *position, unsigned topics, Writer *writer) {
    Go *go = go_of(position);
    if (topics & DESCRIBE_SETUP) {
        diagram_write_grid(&GO, &go->grid, writer);
        writer->text(writer, "state", go_write_state(go));
    }
    go_describe(go, topics, writer);
}

const Game GO = {
    .name = "go",
    .notation = "A column letter from the left, without I, and a row number from the bottom: A1 is "
                "the bottom left, and K10 the centre of 19x19. A pass is pass.",
    .sides = SIDES_BLACK_WHITE,
    .rules = RULES,
    .sizes = SIZES,
    .default_size = GO_MAX_SIZE,
    .counters = GO_COUNTERS,
    .fields = FIELDS,
    .formats = FORMATS,
    .exports = EXPORTS,
    .position_bytes = sizeof(Go),
    .max_legal_moves = GO_MAX_AREA + 1,
    .default_nodes = DEFAULT_NODES,
    .review_nodes = DEFAULT_NODES / 2,
    .bench = {.depth = 3, .plies = 12, .signature = 0x3fb02ccc},
    .clock_horizon = 60,
    .set_up = set_up,
    .apply_fields = apply_fields,
    .size = grid_game_size,
    .turn = turn,
    .legal_moves = legal_moves,
    .check_move = check_move,
    .play = play,
    .undo = undo,
    .material = grid_game_material,
    .is_symmetric = is_symmetric,
    .mirror_move = grid_game_mirror_move,
    .final_score = final_score,
    .small_margin = small_margin,
    .point_score = GO_POINT_SCORE,
    .resume = resume,
    .agree = go_agree,
    .awaits_judging = go_awaits_judging,
    .read_move = read_move,
    .name_move = name_move,
    .read_point = go_read_point,
    .check_point = check_point,
    .point_move = point_move,
    .move_point = grid_game_move_point,
    .dialect = &GO_DIALECT,
    .search = {&MCTS, &GO_SEARCH},
    .explain = go_explain,
    .gain = go_gain,
    .describe = describe,
};
