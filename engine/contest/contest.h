// A game in which pieces slide and capture by sandwich. Such a game states its own rules in a
// ContestRules, and takes the rest of its row in the registry from CONTEST_FUNCTIONS.
#pragma once

#include "engine/contest/network.h"
#include "engine/grid/repetition.h"
#include "engine/grid/slide.h"
#include "engine/text/story.h"

enum {
    CONTEST_UNDO_PLIES = 1024, // how far back `undo` goes
    CONTEST_UNDO_CELLS = 32 * CONTEST_UNDO_PLIES,
    CONTEST_MAX_MOVES = 1024,
    CONTEST_MAX_COUNTERS = 16,
};

// The words of a `state`.
typedef enum {
    STATE_PHASE = 1 << 0,
    STATE_CHAIN = 1 << 1,
    STATE_CAPTURES = 1 << 2,
    STATE_QUIET = 1 << 3,
    STATE_NEXT = 1 << 4,
    STATE_SEEN = 1 << 5,
} StateWord;

// Everything but the board that a ply changes.
typedef struct {
    const char *ending; // why the game is over; NULL until it is
    Side winner;
    Side side;       // whose turn it is, or would be
    bool placing;    // pieces are still being put on the board
    Cell chain;      // the piece that may go on capturing, or CELL_NONE
    int captures[2]; // made by each side
    int quiet;       // turns since the last capture
    int comparable;  // how many of the latest positions could come again
    int repeats;     // how often this one has stood before
    unsigned change_count;
} Standing;

typedef struct Contest Contest;
typedef struct Study Study;

// Functions marked optional may be NULL.
typedef struct {
    const Game *game;
    int range;            // of a slide
    bool converts;        // captured pieces change colour, instead of leaving the board
    bool encloses;        // a group can also fall for want of an empty neighbour
    bool has_king;        // of the second side
    int quiet_limit;      // the turns without a capture that end the game; 0: none do
    unsigned state_words; // with STATE_SEEN, positions are compared for repetition

    void (*mark_squares)(Contest *contest); // optional: makes squares special
    void (*arrange)(Contest *contest);      // optional: puts out the pieces of the usual start
    // Refuses a set-up that cannot be, and fills in the words that were not `given` in its state.
    bool (*accept)(Contest *contest, const Setup *setup, unsigned given, Fault *fault);
    // Adds what the piece that has just landed on `cell` captures, each cell once. It may rely on
    // Grid.cells, but not on the sets.
    void (*find_captures)(const Contest *contest, Side side, Cell cell, CellList *caught);
    void (*pass_turn)(Contest *contest, Move move, int captured); // optional: else sides alternate
    void (*judge)(Contest *contest); // calls contest_end if the game is over

    // Optional: the network for this rule and size, if there is one.
    const NetRow *(*choose_network)(const Contest *contest);
    // Optional: guesses the score and, where there is a network, gives the inputs for it.
    void (*study)(Contest *contest, Study *study);

    void (*count)(Contest *contest, int *values);            // the counters after CONTEST_COUNTERS
    void (*tell)(Contest *contest, Move move, Story *story); // optional: what else a move does
} ContestRules;

struct Contest {
    const ContestRules *rules;
    int rule; // an index into Game.rules
    bool endless;
    const NetRow *network; // may be NULL
    Standing now;
    Grid grid;
    // Rings, so that no game is too long.
    unsigned ply_count;
    Repetition repetition;
    Standing earlier[CONTEST_UNDO_PLIES];
    struct {
        uint16_t cell, kind;
    } changes[CONTEST_UNDO_CELLS];
    char state[REPETITION_STATE_BYTES]; // room for `describe`
};

static inline Contest *contest_of(Position *position) {
    return (Contest *)position;
}

static inline const Contest *contest_in(const Position *position) {
    return (const Contest *)position;
}

static inline const char *contest_side_name(const Contest *contest, Side side) {
    return contest->rules->game->sides[side].name;
}

static inline int contest_lead(const Contest *contest, Side side) {
    return contest->grid.counts[side] - contest->grid.counts[side_other(side)];
}

// The side with more pieces, if either.
static inline Side contest_leader(const Contest *contest) {
    return side_ahead(contest_lead(contest, SIDE_FIRST));
}

static inline bool contest_has_stalled(const Contest *contest) {
    return contest->now.quiet >= contest->rules->quiet_limit && !contest->endless;
}

// SIDE_NONE for a draw. The reason completes "A win for white: " or "A draw: ".
static inline void contest_end(Contest *contest, Side winner, const char *reason) {
    contest->now.winner = winner;
    contest->now.ending = reason;
}

// Ends the game if the position stands for the third time.
static inline bool contest_end_if_repeated(Contest *contest, Side winner) {
    if (contest->now.repeats < 2)
        return false;
    contest_end(contest, winner, "the position has stood three times");
    return true;
}

// Ends the game, as a loss, if the side to move has no slide.
bool contest_end_if_blocked(Contest *contest);

// The board, the side to move and a chain under way.
uint64_t contest_key(const Contest *contest);

// Looks for a repetition and an ending in a position that is otherwise complete.
void contest_settle(Contest *contest);

// Lists what a slide would capture, and returns how many. From CELL_NONE, a plain piece appears.
int contest_captures_of(Contest *contest, Side side, Move move, CellList *caught);

// Whether some slide, were it to capture nothing, would make a position stand for the third time.
bool contest_may_end_by_repetition(const Contest *contest);

// Serves as AlphaBetaGame.pass, where sides alternate.
void contest_pass(Position *position);

// The members of Game that have the same names.
bool contest_set_up(const ContestRules *rules, Position *position, const Setup *setup,
                    Fault *fault);
int contest_size(const Position *position);
Turn contest_turn(const Position *position);
int contest_legal_moves(Position *position, Move *moves);
bool contest_check_move(Position *position, Move move, Fault *fault);
void contest_play(Position *position, Move move);
void contest_undo(Position *position);
int contest_material(const Position *position);
bool contest_is_symmetric(const Position *position, Symmetry symmetry);
Move contest_mirror_move(const Position *position, Move move, Symmetry symmetry);
bool contest_read_move(const Position *position, const char **text, Move *move, Fault *fault);
MoveName contest_name_move(const Position *position, Move move);
void contest_explain(Position *position, Move move, const AnalysisLine *line,
                     char sentence[GAME_SENTENCE_BYTES]);
void contest_describe(Position *position, unsigned topics, Writer *writer);

// For `accept`: refuses a side with more than `most` pieces.
bool contest_check_count(const Contest *contest, Side side, int most, Fault *fault);

#define CONTEST_FUNCTIONS                                                                          \
    .position_bytes = sizeof(Contest), .max_legal_moves = CONTEST_MAX_MOVES, .size = contest_size, \
    .turn = contest_turn, .play = contest_play, .undo = contest_undo,                              \
    .material = contest_material, .read_move = contest_read_move, .name_move = contest_name_move,  \
    .read_point = point_read, .check_point = point_check, .explain = contest_explain,              \
    .describe = contest_describe, .is_symmetric = contest_is_symmetric,                            \
    .mirror_move = contest_mirror_move

#define CONTEST_SIDE_COUNTERS(side)                                                                \
    {side "_pieces", "The pieces of " side " on the board."},                                      \
        {side "_mobility", "The moves open to " side ", whoever is to move."},                     \
        {side "_capturing_moves", "How many of the moves open to " side " capture."}, {            \
        side "_in_danger", "The pieces of " side " that one enemy move could capture."             \
    }

// The first rows of a game's `counters`.
#define CONTEST_COUNTERS(first, second) CONTEST_SIDE_COUNTERS(first), CONTEST_SIDE_COUNTERS(second)
