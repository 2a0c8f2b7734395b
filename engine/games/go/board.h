// The rules of Go, stated plainly over the grid's flood fill, and the rule sets that vary them.
#pragma once

#include "engine/base/span.h"
#include "engine/game.h"
#include "engine/grid/coordinates.h"
#include "engine/grid/fill.h"
#include "engine/grid/game.h"
#include "engine/grid/repetition.h"

// The values of `rule`.
typedef enum {
    GO_RULE_AREA,
    GO_RULE_TERRITORY,
    GO_RULE_TROMP_TAYLOR,
    GO_RULE_STOICAL,
} GoRule;

// Which earlier boards a stone may not bring back.
typedef enum {
    GO_KO_POSITIONAL,  // any
    GO_KO_SITUATIONAL, // any with the same side to move
    GO_KO_SIMPLE,      // the one before the opponent's last move
    GO_KO_STOICAL,     // none; but it draws, and a capture may not answer a capture
} GoKo;

// What white is given for handicap stones, which area counting would count for black.
typedef enum { GO_COMPENSATE_NONE, GO_COMPENSATE_ALL_BUT_ONE, GO_COMPENSATE_ALL } GoCompensation;

typedef struct {
    const char *name;     // in a state, and for GTP's kgs-rules
    const char *sgf_name; // as RU is written
    const char *aliases;  // how RU may begin, in lower case, each followed by a comma
    GoRule rule;
    GoKo ko;
    GoCompensation compensation;
    bool allows_suicide;   // of two stones or more
    bool removes_dead;     // after two passes, from which play may also resume
    bool counts_territory; // and prisoners, instead of area
} GoRuleSet;

enum { GO_RULE_SET_COUNT = 7 };

// First the usual set of each GoRule, by its value. It ends with a zero entry.
extern const GoRuleSet GO_RULE_SETS[];

// The set that an SGF file's RU stands for, or NULL.
const GoRuleSet *go_rule_set_of_sgf(Span text);

// What a game is played under.
typedef struct {
    const GoRuleSet *rules;
    double komi;
    int handicap; // stones; 0 for none
} GoTerms;

int go_handicap_points(const GoTerms *terms);

// All that white adds to its count.
static inline double go_white_bonus(const GoTerms *terms) {
    return terms->komi + go_handicap_points(terms);
}

enum {
    GO_MIN_SIZE = 2,
    GO_MAX_SIZE = 19,
    GO_MAX_AREA = GO_MAX_SIZE * GO_MAX_SIZE,
    GO_UNDO_PLIES = 2 * GAME_MAX_MOVES,
    GO_STATE_BYTES = REPETITION_STATE_BYTES + GO_MAX_AREA * sizeof "T19",
    GO_PASS = GRID_PASS, // any other move is a cell
};

#define GO_USUAL_KOMI 7.5

// Which rule, if any, bars a placement.
typedef enum {
    GO_LEGAL,
    GO_TAKEN,
    GO_SUICIDE,
    GO_KO,
    GO_SUPERKO,
    GO_CAPTURE_AFTER_CAPTURE,
} GoVerdict;

// Everything but the board that a ply changes.
typedef struct {
    Side side;            // whose turn it is, or would be
    int prisoners[2];     // taken by each side
    uint16_t last;        // the move that led here; CELL_NONE in a set-up
    uint8_t caught_steps; // bit i: that move took the group at GRID_STEPS[i]
    uint8_t passes;       // in a row
    bool after_capture;
    bool after_suicide;
    bool is_repeated; // that move brought back an earlier board
} GoState;

// Who ends up with each point, row by row: from 1 for black to -1 for white.
typedef struct {
    double points[GO_MAX_AREA];
} GoOwnership;

// The dead stones of one board.
typedef struct {
    bool is_made, is_agreed; // by the players
    uint64_t key;
    CellSet dead;
} GoJudgement;

typedef struct {
    Grid grid; // first, for grid/game.h
    GoTerms terms;
    bool is_endless; // for perft, which needs no winner
    GoState now;
    CellSet first_stones[2]; // of the set-up
    bool has_past;           // the set-up's state told of earlier moves
    struct {
        bool is_made;
        uint64_t key; // of the board that was searched
        GoOwnership ownership;
    } estimate; // what the latest search left for `describe`
    GoJudgement judgement;
    char stated_result[GAME_RESULT_BYTES]; // by the game's file
    // Rings, so that no game is too long.
    unsigned ply_count;
    GoState earlier[GO_UNDO_PLIES];
    Repetition seen;            // the go_situation of each board before this one
    char state[GO_STATE_BYTES]; // room for `describe`
} Go;

static inline Go *go_of(Position *position) {
    return (Go *)position;
}

static inline const Go *go_in(const Position *position) {
    return (const Go *)position;
}

static inline Side go_side_at(const Grid *grid, Cell cell) {
    return grid_holds(grid, cell, KIND_FIRST)    ? SIDE_FIRST
           : grid_holds(grid, cell, KIND_SECOND) ? SIDE_SECOND
                                                 : SIDE_NONE;
}

// A board's key as the ko rule compares it.
static inline uint64_t go_situation(const Go *go, uint64_t key, Side to_move) {
    return go->terms.rules->ko == GO_KO_SITUATIONAL && to_move == SIDE_SECOND ? ~key : key;
}

// Whether a move leaves its board in `seen`.
static inline bool go_is_remembered(const Go *go, Move move) {
    return move != GO_PASS || go->terms.rules->ko == GO_KO_SITUATIONAL;
}

// How many of the boards that a game has left behind are compared with a new one.
static inline int go_remembered(const Go *go) {
    unsigned most =
        go->terms.rules->ko == GO_KO_SIMPLE ? go->now.after_capture : (unsigned)REPETITION_MEMORY;
    return (int)(go->seen.count < most ? go->seen.count : most);
}

static inline bool go_has_seen(const Go *go, uint64_t key, Side to_move) {
    return repetition_count(&go->seen, go_situation(go, key, to_move), go_remembered(go)) > 0;
}

static inline bool go_is_drawn_by_repetition(const Go *go) {
    return go->terms.rules->ko == GO_KO_STOICAL && go->now.is_repeated;
}

static inline bool go_is_over(const Go *go) {
    return go->now.passes == 2 || go_is_drawn_by_repetition(go);
}

// Whether the game is over, and its dead stones are the players' own choice.
static inline bool go_has_agreed_dead(const Go *go) {
    return go->now.passes == 2 && go->terms.rules->removes_dead && go->judgement.is_agreed &&
           go->judgement.key == go->grid.key;
}

// Everything that is joined to a cell and holds what it holds: a group, or an empty region.
void go_fill_alike(const Grid *grid, Cell cell, Fill *fill);

// Fills the group of a stone, and returns how many liberties it has.
int go_fill_group(const Grid *grid, Cell stone, Fill *group);

static inline void go_add_cells(CellSet *set, const CellSet *more) {
    for (int line = 0; line < GRID_LINES; line++)
        set->lines[line] |= more->lines[line];
}

static inline CellSet go_common_cells(const CellSet *one, const CellSet *other) {
    CellSet common;
    for (int line = 0; line < GRID_LINES; line++)
        common.lines[line] = one->lines[line] & other->lines[line];
    return common;
}

static inline CellSet go_cells_but(const CellSet *set, const CellSet *left_out) {
    CellSet rest;
    for (int line = 0; line < GRID_LINES; line++)
        rest.lines[line] = set->lines[line] & ~left_out->lines[line];
    return rest;
}

void go_add_group(const Grid *grid, Cell stone, CellSet *stones);

// Goes through a side's groups, from the top left.
typedef struct {
    const Grid *grid;
    CellList stones;
    int next;
    CellSet visited;
    Fill group;
    CellSet liberties;
    int liberty_count;
} GoGroupWalk;

void go_walk_start(GoGroupWalk *walk, const Grid *grid, Side side);
bool go_walk_next(GoGroupWalk *walk);

// A stone of a group that has no liberty; CELL_NONE on a legal board.
Cell go_find_without_liberty(const Grid *grid);

// Each side's stones, and the empty regions that border only them.
void go_find_areas(const Grid *grid, CellSet areas[2]);

Grid go_without(const Grid *grid, const CellSet *stones);

// Of a cell of the board, for the side to move. Leaves the game as it was.
GoVerdict go_try(Go *go, Cell cell);

// A pass after two others leaves the game over.
void go_play(Go *go, Move move);
void go_undo(Go *go);

// Moves as text: "Q16", with no column I, and "pass".

static inline Coordinates go_coordinates(int size) {
    return (Coordinates){.rows = size, .cols = size, .skips_i = true, .in_capitals = true};
}

MoveName go_name_move(const Grid *grid, Move move);

// Reads either case, and steps past the point.
bool go_read_point(int size, const char **text, Point *point, Fault *fault);

// What a Go protocol asks of a position, beyond the row in the registry.

Side go_stone_at(const Position *position, Point point); // SIDE_NONE for an empty one
int go_prisoners(const Position *position, Side side);   // the stones that it has taken

// Gives `side` the turn, and takes up again a game that was over. The boards seen so far still
// count.
void go_resume(Position *position, Side side);
