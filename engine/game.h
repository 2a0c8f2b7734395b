// What a game provides. Nothing above the engine knows a game in any other way.
#pragma once

#include <string.h>

#include "engine/analysis.h"
#include "engine/base/fault.h"
#include "engine/base/writer.h"

enum {
    GAME_MAX_FIELDS = 4,
    GAME_MAX_POSITION_BYTES = 1 << 20,
    GAME_MAX_PIECES = 512, // in a set-up
    GAME_MAX_MOVES = 4096, // in a record
    GAME_MAX_ASSUMPTIONS = 12,
    GAME_SENTENCE_BYTES = 256,
    GAME_RESULT_BYTES = 32,
    MOVE_NAME_BYTES = 32,
    GAME_PGN = -2, // the format and export that every game has, beside those that it lists
};

// Each game's own struct: `position_bytes` of uninitialised memory, which `set_up` fills.
// It holds no pointer into itself, so that another thread can search a copy.
typedef struct Position Position;

typedef struct Algorithm Algorithm;

// Rows and columns count from 0 at the top left.
typedef struct {
    int row, col;
} Point;

typedef int Symmetry; // of a board: see grid/symmetry.h

typedef struct {
    Side side;
    Point point;
} Piece;

// What a reader took for granted or passed over, a sentence each.
typedef struct {
    int count;
    char sentences[GAME_MAX_ASSUMPTIONS][GAME_SENTENCE_BYTES];
} Assumptions;

// Where a game starts. With neither `board` nor `pieces`, that is its usual first position.
typedef struct {
    int rule;          // an index into Game.rules
    int size;          // 0: that of `board`, or else the default
    Side to_move;      // SIDE_NONE: the game infers it
    const char *board; // rows from the top, one to a line or all run together
    const Piece *pieces;
    int piece_count;
    bool in_order;        // the pieces are listed as they were played, which may guide a search
    const char *state;    // as DESCRIBE_SETUP wrote it
    Assumptions *assumed; // optional: what reading `board` assumed is added here
    bool endless;         // for perft: neither repetition nor a lack of progress ends the game
    int opening_rule;     // an index into Game.opening_rules
} Setup;

// A game file, and what the request says about it.
typedef struct {
    const char *bytes;
    size_t length;
    int format;            // an index into Game.formats, or GAME_PGN; -1: the content tells
    int rule;              // -1: the file's
    int size;              // 0: the file's
    int opening_rule;      // -1: the file's
    bool second_starts;    // in a list of moves that does not say who does
    int game_number;       // from 1; 0: the first, with a note if there are more
    const char *variation; // the branch at each fork, as in "0.2.1"; NULL: the main line
    // Optional: these bytes have been copied, so a file that is mapped may drop their pages.
    void (*release)(const char *bytes, size_t length);
} GameFile;

// What the players, or their file, say of how a game ended.
typedef struct {
    char result[GAME_RESULT_BYTES]; // as the file states it, or empty. It decides nothing
    bool names_dead;                // if only to say that no piece is
    int dead_count;
    // With a side, whichever of its pieces stands there; with SIDE_NONE, a piece must.
    Piece dead[GAME_MAX_PIECES];
} Agreement;

typedef struct Record Record;           // records/record.h
typedef struct FileDialect FileDialect; // records/reader.h

// Who acts next. A side may act many times running, so a search flips its score only when `side`
// changes.
typedef struct {
    Side side;      // SIDE_NONE once the game is over
    bool by_chance; // chance acts first, on that side's behalf: its moves are the throws
    Side winner;    // of a game that is over; SIDE_NONE for a draw
} Turn;

// Under an opening rule the two players are not the two sides: they may swap, and one may place the
// other's pieces. Turn.side remains the side of the next piece.
typedef struct {
    bool is_on;      // the rule governs the next move, which may be a decision such as a swap
    Side seat;       // the side that the player who acts next has, for the time being
    bool is_swapped; // the player who began has the second side
    int book_plies;  // how many moves at the start are not to be judged, with or without a rule
} OpeningStatus;

// What `describe` is asked for. The names that it writes never depend on the position.
typedef enum {
    DESCRIBE_ENDING = 1 << 0,    // how the game was won, if it was
    DESCRIBE_SETUP = 1 << 1,     // `board` and `state`, as a Setup takes them
    DESCRIBE_COUNTERS = 1 << 2,  // the group `counters`
    DESCRIBE_FINDINGS = 1 << 3,  // what only an analysis shows, such as threats or ownership
    DESCRIBE_BOARDS = 1 << 4,    // the group `boards`
    DESCRIBE_SITUATION = 1 << 5, // what positions and analyses both show: groups, barred squares
    DESCRIBE_LAYOUT = 1 << 6,    // how the board is drawn, where its rows do not tell
    DESCRIBE_DOUBTS = 1 << 7,  // more entries of `assumed`, about what `agree` was told; may judge
    DESCRIBE_OPENING = 1 << 8, // with `opening_rules`: its name, the rule, the players and the task
} Topic;

typedef struct {
    const char *name;
    char letter; // its plain piece in a `board`, and a short name for the side
} GameSide;

static const GameSide SIDES_BLACK_WHITE[2] = {{"black", 'X'}, {"white", 'O'}};
static const GameSide SIDES_WHITE_BLACK[2] = {{"white", 'W'}, {"black", 'B'}};

typedef struct {
    const char *name;
    const char *meaning; // one sentence
} GameTerm;

// Fails to compile unless `table` has a row for each term of `rules`. Give its rows no designators,
// which would hide a gap.
#define ASSERT_ROW_FOR_EACH_RULE(table, rules)                                                     \
    _Static_assert(sizeof(table) / sizeof *(table) + 1 == sizeof(rules) / sizeof *(rules),         \
                   #table " needs a row for each rule")

// A number that only this game's requests carry.
typedef struct {
    const char *name;
    const char *meaning;
    double min, max, step;
} GameField;

// A game with chance has a field of this name, for the throw that follows the moves. A throw's name
// as a move is that number, and it is played before `apply_fields` is called.
#define GAME_THROW_FIELD "throw"

typedef struct {
    char text[MOVE_NAME_BYTES];
} MoveName;

// The worth of a Gain: a threat, each piece won or its like, and what all but ends the game.
enum { GAIN_THREAT = 1, GAIN_PIECE = 4, GAIN_DECISIVE = 1000 };

// What a move wins at once.
typedef struct {
    int worth;      // 0 if nothing
    char name[128]; // a noun phrase that names the move too, such as "a four-three at k7"
} Gain;

// Tables end with a zero entry, and the first rule is the default. Functions marked optional may be
// NULL. Those that take a mutable position without playing leave it as it was.
typedef struct {
    const char *name;
    const char *alias;     // optional: another name that requests may use
    const char *notation;  // how moves are written, in a sentence or two
    const GameSide *sides; // two: the first mover first
    const GameTerm *rules;
    const GameTerm *opening_rules; // optional; the first is to have none
    const int *usual_rules;        // with those: the default rule under each
    const int *sizes;
    int default_size;
    const int *rule_sizes; // optional: the one size of each rule, where the rule decides it
    const GameTerm *counters;
    const GameField *fields;
    const GameTerm *formats; // of its files
    const GameTerm *exports; // that its dialect writes
    const GameTerm *methods; // of `solve`
    size_t position_bytes;
    int max_legal_moves;
    uint64_t default_nodes; // a tenth of a second or less
    uint64_t review_nodes;  // for each move of a review
    uint64_t solve_nodes;
    // `tengen bench` searches this many plies of the game's own best play, to this depth. A test
    // holds it to the signature, which changes with the search or its weights.
    struct {
        int depth, plies;
        uint32_t signature;
    } bench;
    bool rates_draws;  // its analysis fills `draw_share`
    bool plans_turns;  // each line of an analysis is the rest of the mover's turn, to be played out
    int clock_horizon; // optional: over how many of its moves a side spreads the time on its clock

    // Setting up.
    bool (*set_up)(Position *position, const Setup *setup, Fault *fault);
    // Optional. Called once, after the moves, with a value or NAN for each of `fields`.
    bool (*apply_fields)(Position *position, const double *values, Fault *fault);
    int (*size)(const Position *position);

    // Rules.
    Turn (*turn)(const Position *position);
    int (*legal_moves)(Position *position, Move *moves);
    int (*chance_weight)(const Position *position, Move move); // optional without chance
    // In a game that is not over. It may accept a move that `legal_moves` leaves out, where the
    // rules punish that move instead of refusing it.
    bool (*check_move)(Position *position, Move move, Fault *fault);
    void (*play)(Position *position, Move move); // one that `check_move` accepts
    void (*undo)(Position *position);
    int (*material)(const Position *position); // optional: the first mover's lead in pieces
    OpeningStatus (*opening_status)(const Position *position); // with `opening_rules`

    // Optional, for a game whose players remove the dead pieces at the end.
    // Called before each move of a game: takes up one that is over, where the rules allow that.
    void (*resume)(Position *position);
    // It holds for the present board.
    bool (*agree)(Position *position, const Agreement *agreement, Fault *fault);
    // Whether the game is over and `turn`, `explain` or `describe` would first have to judge which
    // pieces are dead. That takes milliseconds, once.
    bool (*awaits_judging)(const Position *position);

    // Notation.
    // Reads the move at `*text` and steps past it. A move that the notation leaves out or folds
    // into the next one (a forced pass, a throw) comes back without a step.
    bool (*read_move)(const Position *position, const char **text, Move *move, Fault *fault);
    // Optional: reads a whole game as people type it, where that takes more than `read_move`.
    // Fills `record`, which the caller frees unless this fails.
    bool (*read_moves)(const Position *position, const char *text, Record *record,
                       Assumptions *assumed, Fault *fault);
    MoveName (*name_move)(const Position *position, Move move); // any move of this game
    bool (*read_point)(int size, const char **text, Point *point, Fault *fault);
    bool (*check_point)(Point point, int size, Fault *fault); // whether it is on the board
    // Optional, for games in which a move is a point. `move_point` is false for a pass.
    bool (*point_move)(const Position *position, Point point, Move *move, Fault *fault);
    bool (*move_point)(const Position *position, Move move, Point *point);

    // Optional: whether the position is its own image, with all that its future depends on; and the
    // image of any move.
    bool (*is_symmetric)(const Position *position, Symmetry symmetry);
    Move (*mirror_move)(const Position *position, Move move, Symmetry symmetry);

    // Optional, where a `score` is a margin: that of a game that is over, and the least that it is
    // an error to give away.
    int (*final_score)(const Position *position);
    int (*small_margin)(const Position *position);
    int point_score;     // with those: the `score` of one point of margin
    bool solves_endings; // the search finds the exact margin long before the end

    const FileDialect *dialect; // optional: without it, its files are PGN and lists of moves

    // Thinking, in a game that is not over. The first of `methods` is the default.
    struct {
        const Algorithm *algorithm; // see search/search.h
        const void *hooks;          // of the type that the algorithm's header names
    } search;
    // With `opening_rules`: stands in for `search` while the opening is on. It may call
    // search_analyse for other positions.
    void (*search_opening)(Position *position, const AnalysisRequest *request, Workspace *workspace,
                           Analysis *analysis);
    Move (*classic_move)(Position *position); // optional: an instant move, by rules of thumb
    void (*solve)(Position *position, int method, const Budget *budget, Workspace *workspace,
                  Proof *proof); // optional, and with it `study`
    void (*study)(Position *position, int method, const Budget *budget, Workspace *workspace,
                  Study *study);

    // Telling. `explain` says in a sentence what `move` does or, given MOVE_NONE, how the game
    // ended, that a throw is due or what an opening rule asks for; `line` is NULL without a search.
    void (*explain)(Position *position, Move move, const AnalysisLine *line,
                    char sentence[GAME_SENTENCE_BYTES]);
    Gain (*gain)(Position *position, Move move); // of a move that is no throw
    void (*describe)(Position *position, unsigned topics, Writer *writer);
} Game;

// The index of `name` in a table, which may be NULL; -1 if it is not there.
static inline int game_term_index(const GameTerm *terms, const char *name) {
    for (int i = 0; terms && terms[i].name; i++)
        if (strcmp(terms[i].name, name) == 0)
            return i;
    return -1;
}

static inline OpeningStatus game_opening_status(const Game *game, const Position *position) {
    return game->opening_status ? game->opening_status(position)
                                : (OpeningStatus){.seat = game->turn(position).side};
}

static inline bool game_is_opening(const Game *game, const Position *position) {
    return game->opening_status && game->opening_status(position).is_on;
}

static inline bool game_awaits_judging(const Game *game, const Position *position) {
    return game->awaits_judging && game->awaits_judging(position);
}
