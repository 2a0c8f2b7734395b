#include <stdio.h>

#include "engine/games/gomoku/classic/classic.h"
#include "engine/games/gomoku/classic/explanation.h"
#include "engine/games/gomoku/formats/formats.h"
#include "engine/games/gomoku/opening/opening.h"
#include "engine/games/gomoku/search/search.h"
#include "engine/games/gomoku/solver/solve.h"

extern const Game GOMOKU;

typedef struct {
    Referee referee; // first, for the search
    Opening opening;
    bool classic_is_current; // one analysis serves the classic move and every topic
    Classic classic;
} Gomoku;

#define RULE_TERM(constant, name, description, ...) {name, description},
static const GameTerm RULES[RULE_COUNT + 1] = {GOMOKU_RULES(RULE_TERM)};

static const GameTerm METHODS[] = {
    {"vct", "Victory by continuous threats: each attacking move is a four or threatens a VCF."},
    {"vcf", "Victory by continuous fours: each attacking move is a four."},
    {0},
};
static const SolveMethod SOLVE_METHODS[] = {SOLVE_VCT, SOLVE_VCF};

static const int SIZES[] = {5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 0};

static const Referee *referee_in(const Position *position) {
    return &((const Gomoku *)position)->referee;
}

static const Opening *opening_in(const Position *position) {
    return &((const Gomoku *)position)->opening;
}

static Opening *opening_to_change(Position *position) {
    return &((Gomoku *)position)->opening;
}

// For whatever leaves the position as it was.
static Referee *referee_to_ask(Position *position) {
    return &((Gomoku *)position)->referee;
}

static Referee *referee_to_change(Position *position) {
    ((Gomoku *)position)->classic_is_current = false;
    return referee_to_ask(position);
}

static const Classic *classic_of(Position *position) {
    Gomoku *gomoku = (Gomoku *)position;
    if (!gomoku->classic_is_current)
        classic_analyse(&gomoku->referee.board, gomoku->referee.turn.side, &gomoku->classic);
    gomoku->classic_is_current = true;
    return &gomoku->classic;
}

static bool set_up(Position *position, const Setup *setup, Fault *fault) {
    return gomoku_set_up(referee_to_change(position), setup, fault) &&
           opening_set_up(&GOMOKU, opening_to_change(position), referee_to_change(position), setup,
                          fault);
}

static int size(const Position *position) {
    return referee_in(position)->board.size;
}

static Turn turn(const Position *position) {
    return referee_in(position)->turn;
}

static int legal_moves(Position *position, Move *moves) {
    Referee *referee = referee_to_ask(position);
    if (opening_is_on(opening_in(position)))
        return opening_legal_moves(opening_in(position), moves);
    return referee->turn.side == SIDE_NONE ? 0 : referee_legal_moves(referee, moves);
}

static bool check_move(Position *position, Move move, Fault *fault) {
    if (opening_is_on(opening_in(position)) || move_decision(move) != DECISION_NONE)
        return opening_check(opening_in(position), move, fault);
    const Board *board = &referee_in(position)->board;
    if (move == SQUARE_PASS)
        return rule_set(board->rule)->has_passes || REFUSE_MOVE(fault, "only renju allows a pass");
    return board_is_empty(board, (Square)move) || REFUSE_MOVE(fault, "the square is taken");
}

static void play(Position *position, Move move) {
    opening_play(opening_to_change(position), move);
    if (move_decision(move) == DECISION_NONE)
        referee_play(referee_to_change(position), (Square)move);
}

static void undo(Position *position) {
    if (!opening_undo(opening_to_change(position)))
        referee_undo(referee_to_change(position));
}

static OpeningStatus opening_status(const Position *position) {
    return opening_status_of(opening_in(position), referee_in(position));
}

static bool is_symmetric(const Position *position, Symmetry symmetry) {
    const Opening *opening = opening_in(position);
    return board_is_symmetric(&referee_in(position)->board, symmetry) &&
           (!opening_is_on(opening) || opening_is_symmetric(opening, symmetry));
}

static Move mirror_move(const Position *position, Move move, Symmetry symmetry) {
    if (!move_has_square(move))
        return move;
    return DECISION_MOVE(move_decision(move),
                         square_mirror(move_value(move), size(position), symmetry));
}

static bool point_move(const Position *position, Point point, Move *move, Fault *fault) {
    if (!point_check(point, size(position), fault))
        return false;
    *move = (Move)square_at(point.row, point.col);
    return true;
}

static bool move_point(const Position *position, Move move, Point *point) {
    (void)position;
    *point = square_point(move_value(move));
    return move_has_square(move);
}

static bool read_move(const Position *position, const char **text, Move *move, Fault *fault) {
    Span rest = {*text, *text}; // not all of the text, which may be a whole file
    while (*rest.end && span_length(rest) < MOVE_NAME_BYTES)
        rest.end++;
    *move = SQUARE_PASS;
    if (span_take(&rest, "pass") || decision_take(&rest, size(position), move)) {
        *text = rest.at;
        return true;
    }
    Point point;
    return point_read(size(position), text, &point, fault) &&
           point_move(position, point, move, fault);
}

static bool read_moves(const Position *position, const char *text, Record *record,
                       Assumptions *assumed, Fault *fault) {
    return gomoku_read_moves(referee_in(position), text, record, assumed, fault);
}

static MoveName name_move(const Position *position, Move move) {
    return opening_name_move(move, size(position));
}

static Move classic_move(Position *position) {
    Square move = classic_of(position)->move;
    const Opening *opening = opening_in(position);
    return opening_is_on(opening) ? opening_classic_move(opening, move) : (Move)move;
}

static void open_game(Position *position, const AnalysisRequest *request, Workspace *workspace,
                      Analysis *analysis) {
    opening_analyse(&GOMOKU, position, opening_to_change(position), request, workspace, analysis);
}

static void solve(Position *position, int method, const Budget *budget, Workspace *workspace,
                  Proof *proof) {
    const Referee *referee = referee_in(position);
    gomoku_solve(&referee->board, referee->turn.side, SOLVE_METHODS[method], budget, workspace,
                 proof);
}

static void study(Position *position, int method, const Budget *budget, Workspace *workspace,
                  Study *result) {
    const Referee *referee = referee_in(position);
    gomoku_study(&referee->board, referee->turn.side, SOLVE_METHODS[method], budget, workspace,
                 result);
    for (int i = 0; i < result->move_count && referee_follows_pass(referee); i++)
        if (result->moves[i] == SQUARE_PASS) // it draws
            result->by_move[i].result = PROOF_NONE;
}

static int list_winning_row(const Referee *referee, Square squares[BOARD_MAX_SIZE]) {
    Row row = referee->winning_row;
    for (int i = 0; i < row.length; i++)
        squares[i] = row.first + i * row.step;
    return row.length;
}

static Gain gain(Position *position, Move move) {
    Referee *referee = referee_to_ask(position);
    bool is_stone = move < SQUARE_LIMIT && board_is_empty(&referee->board, (Square)move);
    return is_stone ? explain_gain(&referee->board, referee->turn.side, (Square)move) : (Gain){0};
}

static void explain(Position *position, Move move, const AnalysisLine *line,
                    char sentence[GAME_SENTENCE_BYTES]) {
    if (opening_is_on(opening_in(position)) &&
        opening_explain(opening_in(position), move, sentence))
        return;
    Referee *referee = referee_to_ask(position);
    Square row[BOARD_MAX_SIZE];
    int length = list_winning_row(referee, row);
    if (move == SQUARE_PASS && referee_follows_pass(referee))
        (void)snprintf(sentence, GAME_SENTENCE_BYTES, "pass answers a pass, and draws the game.");
    else if (move != MOVE_NONE)
        explain_move(&referee->board, referee->turn.side, (Square)move,
                     line ? &line->forced_win : NULL, sentence);
    else if (length > 0)
        explain_win(&referee->board, row, length, sentence);
    else if (referee->foul != FOUL_NONE)
        explain_foul(referee->foul, sentence);
    else
        explain_draw(&referee->board, sentence);
}

static void describe_ending(const Referee *referee, Writer *writer) {
    Square row[BOARD_MAX_SIZE];
    int length = list_winning_row(referee, row);
    writer->begin_list(writer, "winning_line");
    for (int i = 0; i < length; i++)
        writer->text(writer, NULL, square_name(row[i], referee->board.size).text);
    writer->end_list(writer);
}

static void describe_set_up(const Referee *referee, const Opening *opening, Writer *writer) {
    const Board *board = &referee->board;
    static const char letters[] = {[STONE_BLACK] = 'X', [STONE_WHITE] = 'O', [STONE_EMPTY] = '.'};
    writer->begin_list(writer, "board");
    for (int row = 0; row < board->size; row++) {
        char text[BOARD_MAX_SIZE + 1] = {0};
        for (int col = 0; col < board->size; col++)
            text[col] = letters[board_stone(board, square_at(row, col))];
        writer->text(writer, NULL, text);
    }
    writer->end_list(writer);
    char state[GAME_SENTENCE_BYTES];
    opening_write_state(opening_state(opening), opening, referee->passes[board->stone_count],
                        state);
    writer->text(writer, "state", *state ? state : NULL);
}

static void describe(Position *position, unsigned topics, Writer *writer) {
    Referee *referee = referee_to_ask(position);
    if (topics & DESCRIBE_ENDING)
        describe_ending(referee, writer);
    if (topics & DESCRIBE_SETUP)
        describe_set_up(referee, opening_in(position), writer);
    if (topics & DESCRIBE_OPENING)
        opening_describe(opening_in(position), referee, writer);
    if (topics & ~(unsigned)(DESCRIBE_ENDING | DESCRIBE_SETUP | DESCRIBE_OPENING))
        classic_describe(&referee->board, classic_of(position), topics, writer);
}

const Game GOMOKU = {
    .name = "gomoku",
    .notation = "A column letter from the left (i is used) and a row number from the bottom: h8 is "
                "the centre of a 15x15 board. An opening rule adds the decisions swap, keep, add, "
                "n=4 and offer:g7.",
    .sides = SIDES_BLACK_WHITE,
    .rules = RULES,
    .opening_rules = OPENING_RULES,
    .usual_rules = USUAL_RULES,
    .sizes = SIZES,
    .default_size = GOMOKU_DEFAULT_SIZE,
    .counters = CLASSIC_COUNTERS,
    .formats = GOMOKU_FORMATS,
    .exports = GOMOKU_EXPORTS,
    .methods = METHODS,
    .position_bytes = sizeof(Gomoku),
    .max_legal_moves = GOMOKU_MAX_MOVES,
    .default_nodes = GOMOKU_DEFAULT_NODES,
    .review_nodes = GOMOKU_DEFAULT_NODES / 2,
    .bench = {.depth = 12, .signature = 0xcb887754},
    .clock_horizon = 16,
    .solve_nodes = SOLVE_DEFAULT_NODES,
    .rates_draws = true,
    .set_up = set_up,
    .size = size,
    .turn = turn,
    .legal_moves = legal_moves,
    .check_move = check_move,
    .play = play,
    .undo = undo,
    .opening_status = opening_status,
    .is_symmetric = is_symmetric,
    .mirror_move = mirror_move,
    .read_move = read_move,
    .read_moves = read_moves,
    .name_move = name_move,
    .read_point = point_read,
    .check_point = point_check,
    .point_move = point_move,
    .move_point = move_point,
    .dialect = &GOMOKU_DIALECT,
    .search = {.algorithm = &GOMOKU_SEARCH},
    .search_opening = open_game,
    .classic_move = classic_move,
    .solve = solve,
    .study = study,
    .explain = explain,
    .gain = gain,
    .describe = describe,
};
