#include "engine/games/gomoku/classic/explanation.h"

#include <stdlib.h>

#include "engine/base/score.h"
#include "engine/base/strbuf.h"
#include "engine/games/gomoku/classic/threats.h"

static const char *const ACTIVE_WORDS[ACTIVE_NONE] = {
    [ACTIVE_OPEN_FOUR] = "open four",   [ACTIVE_FOUR] = "four",
    [ACTIVE_OPEN_THREE] = "open three", [ACTIVE_DOUBLE_FOUR] = "double four",
    [ACTIVE_FOUR_THREE] = "four-three", [ACTIVE_DOUBLE_THREE] = "double three",
};

static const char *const FOUL_WORDS[] = {
    [FOUL_OVERLINE] = "overline",
    [FOUL_DOUBLE_FOUR] = "double four",
    [FOUL_DOUBLE_THREE] = "double three",
};

typedef struct {
    StrBuf text;
    Board *board;
    Side side, opponent;
    Square move;
} Explainer;

// The usual sentences are built without printf, which would cost as much as the classic analysis.
static void add_square(Explainer *explainer, const char *before, Square square) {
    strbuf_add(&explainer->text, before);
    strbuf_add(&explainer->text, square_name(square, explainer->board->size).text);
}

static void add_side(StrBuf *text, const char *before, Side side, const char *after) {
    strbuf_add(text, before);
    strbuf_add(text, SIDES_BLACK_WHITE[side].name);
    strbuf_add(text, after);
}

static void add_with_article(StrBuf *text, const char *noun) {
    strbuf_add(text, strchr("aeiou", noun[0]) ? "an " : "a ");
    strbuf_add(text, noun);
}

// " at h8-j8": from the left, and up a column.
static void add_span(StrBuf *text, int size, Square one, Square other) {
    bool in_order =
        square_col(one) == square_col(other) ? one > other : square_col(one) < square_col(other);
    strbuf_add(text, " at ");
    strbuf_add(text, square_name(in_order ? one : other, size).text);
    strbuf_add(text, "-");
    strbuf_add(text, square_name(in_order ? other : one, size).text);
}

// "five in a row", for five or more.
static void add_row_length(StrBuf *text, int length) {
    static const char *const numbers[] = {"five", "six", "seven", "eight", "nine"};
    if (length <= 9)
        strbuf_add(text, numbers[length - 5]);
    else
        strbuf_addf(text, "%d", length);
    strbuf_add(text, " in a row");
}

static void add_clause(StrBuf *text, const char *verb) {
    strbuf_separate(text, " ", " and ");
    strbuf_add(text, verb);
}

// How many of the move's lines have this shape.
static int count_lines(const Explainer *explainer, Shape shape) {
    int count = 0;
    for (int direction = 0; direction < DIRECTIONS; direction++)
        count +=
            board_shape(explainer->board, explainer->side, explainer->move, direction) == shape;
    return count;
}

// Says how long the move's longest row of this shape is.
static void explain_row(Explainer *explainer, Shape shape) {
    const Board *board = explainer->board;
    int longest = 0;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        if (board_shape(board, explainer->side, explainer->move, direction) != shape)
            continue;
        int step = direction_step(direction);
        int span = board_run_end(board, explainer->side, explainer->move, step) -
                   board_run_end(board, explainer->side, explainer->move, -step);
        if (span / step - 1 > longest)
            longest = span / step - 1;
    }
    add_clause(&explainer->text, "makes ");
    add_row_length(&explainer->text, longest);
}

// "black's open three at h8-j8"
static void add_threat(Explainer *explainer, const char *before, const ActiveThreat *active) {
    StrBuf *text = &explainer->text;
    add_side(text, before, active->side, "'s ");
    strbuf_add(text, ACTIVE_WORDS[active->kind]);
    if (active_threat_is_row(active->kind)) {
        Square stones[BOARD_MAX_AREA];
        int count = square_set_list(&active->stones, stones);
        add_span(text, explainer->board->size, stones[0], stones[count - 1]);
    } else {
        add_square(explainer, " at ", active->squares[0]);
    }
}

static bool explain_if_blocked(void *context, const ActiveThreat *active) {
    Explainer *explainer = context;
    StrBuf *text = &explainer->text;
    bool one_end = active->kind == ACTIVE_OPEN_FOUR &&
                   (explainer->move == active->squares[0] || explainer->move == active->squares[1]);
    board_play(explainer->board, explainer->side, explainer->move);
    bool stands = threats_still_stands(explainer->board, active);
    board_undo(explainer->board);
    if (stands && !one_end)
        return false;
    add_clause(text, active_threat_is_row(active->kind) ? "blocks " : "prevents ");
    add_threat(explainer, one_end ? "one end of " : "", active);
    return true;
}

// With the move on the board.
static bool explain_if_prepared(void *context, const ActiveThreat *active) {
    Explainer *explainer = context;
    if (active_threat_is_row(active->kind) || !square_set_has(&active->stones, explainer->move))
        return false;
    add_clause(&explainer->text, "threatens ");
    add_with_article(&explainer->text, ACTIVE_WORDS[active->kind]);
    add_square(explainer, " at ", active->squares[0]);
    return true;
}

// With the move on the board, which made a four and left the opponent none.
static void explain_forced_reply(Explainer *explainer, ActiveThreatKind kind) {
    StrBuf *text = &explainer->text;
    Square blocks[2];
    int count = board_blocks(explainer->board, explainer->side, blocks);
    if (count && renju_forbids(explainer->board, explainer->opponent, blocks[0])) {
        add_square(explainer, " that black may not block, since ", blocks[0]);
        strbuf_add(text, " is forbidden");
    } else if (count && kind == ACTIVE_FOUR) {
        add_side(text, " that ", explainer->opponent, " must block");
        for (int i = 0; i < count; i++)
            add_square(explainer, i ? " or " : " at ", blocks[i]);
    }
}

static void explain_attack(Explainer *explainer) {
    Board *board = explainer->board;
    Attack attack = threats_attack_at(board, explainer->side, explainer->move);
    ActiveThreatKind kind = attack.straight_four ? ACTIVE_OPEN_FOUR : attack.kind;
    board_play(board, explainer->side, explainer->move);
    if (kind == ACTIVE_NONE) {
        threats_visit(board, explainer->side, explain_if_prepared, explainer);
    } else {
        add_clause(&explainer->text, "makes ");
        add_with_article(&explainer->text, ACTIVE_WORDS[kind]);
    }
    if (attack.four_lines && board_count(board, explainer->opponent, THREAT_FIVE) == 0)
        explain_forced_reply(explainer, kind);
    board_undo(board);
}

// What the move builds that forces nothing.
static void explain_growth(Explainer *explainer) {
    StrBuf *text = &explainer->text;
    int open_twos = count_lines(explainer, SHAPE_OPEN_TWO);
    int false_threes = 0;
    for (Shape shape = SHAPE_SPLIT_FORK; shape <= SHAPE_SOLID_THREE; shape++)
        false_threes += count_lines(explainer, shape);
    if (count_lines(explainer, SHAPE_OVERLINE) > 0) {
        explain_row(explainer, SHAPE_OVERLINE);
        strbuf_add(text, " (which does not win)");
    } else if (false_threes > 0) {
        add_clause(text, "makes a three that cannot become an open four");
    } else if (count_lines(explainer, SHAPE_CLOSED_THREE) > 0) {
        add_clause(text, "makes a closed three");
    } else if (open_twos > 0) {
        static const char *const twos[] = {"an open two", "two open twos", "three open twos",
                                           "four open twos"};
        add_clause(text, "makes ");
        strbuf_add(text, twos[open_twos - 1]);
    }
}

static void explain_denial(Explainer *explainer) {
    ActiveThreatKind kind =
        threats_attack_at(explainer->board, explainer->opponent, explainer->move).kind;
    if (kind == ACTIVE_NONE)
        return;
    add_clause(&explainer->text, "takes a square where ");
    add_side(&explainer->text, "", explainer->opponent, " would make ");
    add_with_article(&explainer->text, ACTIVE_WORDS[kind]);
}

// Names the nearest stone of `side` with which its own stone on the square would make a two or
// more.
static void explain_line(Explainer *explainer, Side side, const char *verb) {
    const Board *board = explainer->board;
    bool is_open[2 * DIRECTIONS];
    for (int i = 0; i < 2 * DIRECTIONS; i++)
        is_open[i] = board_shape(board, side, explainer->move, i / 2) >= SHAPE_CLOSED_TWO;
    for (int steps = 1; steps <= PATTERN_REACH; steps++)
        for (int i = 0; i < 2 * DIRECTIONS; i++) {
            Square square = explainer->move + (i % 2 ? steps : -steps) * direction_step(i / 2);
            if (is_open[i] && board_stone(board, square) == (Stone)side) {
                add_clause(&explainer->text, verb);
                add_side(&explainer->text, "", side, "'s");
                add_square(explainer, " ", square);
                return;
            }
            is_open[i] = is_open[i] && board_is_empty(board, square);
        }
}

static bool has_room_for_five(const Explainer *explainer) {
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int room = 1;
        for (int way = -1; way <= 1; way += 2)
            for (int steps = 1; steps <= PATTERN_REACH; steps++, room++) {
                Stone stone = board_stone(
                    explainer->board, explainer->move + way * steps * direction_step(direction));
                if (stone != STONE_EMPTY && stone != (Stone)explainer->side)
                    break;
            }
        if (room >= 5)
            return true;
    }
    return false;
}

// Stones a knight's move apart share no line, but their lines cross close by.
static void explain_nearness(Explainer *explainer) {
    const Board *board = explainer->board;
    int row = square_row(explainer->move), col = square_col(explainer->move);
    for (int r = score_max(row - 2, 0); r <= score_min(row + 2, board->size - 1); r++)
        for (int c = score_max(col - 2, 0); c <= score_min(col + 2, board->size - 1); c++)
            if (abs((r - row) * (c - col)) == 2 &&
                board_stone(board, square_at(r, c)) < STONE_EMPTY) {
                add_clause(&explainer->text, "opens new lines a knight's move from");
                add_square(explainer, " ", square_at(r, c));
                return;
            }
}

static void explain_place(Explainer *explainer) {
    const Board *board = explainer->board;
    StrBuf *text = &explainer->text;
    if (board->stone_count == 0) {
        add_clause(text, "opens the game");
        if (explainer->move == square_at(board->size / 2, board->size / 2))
            strbuf_add(text, " in the centre");
        return;
    }
    explain_line(explainer, explainer->opponent, "blocks a line of ");
    explain_line(explainer, explainer->side, "starts a line with ");
    if (text->items == 0 && has_room_for_five(explainer))
        explain_nearness(explainer);
    if (text->items == 0)
        add_clause(text, "makes and blocks nothing");
}

static void explain_search_win(Explainer *explainer, const ForcedWin *forced_win) {
    StrBuf *text = &explainer->text;
    int moves = (forced_win->plies + 1) / 2;
    if (forced_win->side == explainer->side)
        strbuf_add(text, ", and starts");
    else
        add_side(text, ", but ", explainer->opponent, " then has");
    strbuf_addf(text, " a %s win within %d move%s", forced_win->proved ? "forced" : "likely", moves,
                moves == 1 ? "" : "s");
}

// A square other than the move's where `side` would make a five, or SQUARE_NONE.
static Square five_elsewhere(const Explainer *explainer, Side side) {
    if (board_count(explainer->board, side, THREAT_FIVE) == 0)
        return SQUARE_NONE;
    Square squares[BOARD_MAX_AREA];
    int count = board_list(explainer->board, side, THREAT_FIVE, squares);
    for (int i = 0; i < count; i++)
        if (squares[i] != explainer->move &&
            (side == explainer->side || explainer->move == SQUARE_PASS ||
             board_threat_if_blocked(explainer->board, side, squares[i], explainer->move) ==
                 THREAT_FIVE))
            return squares[i];
    return SQUARE_NONE;
}

// A five that can be seen on the board says more than one that the search foresees.
static void explain_consequence(Explainer *explainer, const ForcedWin *forced_win) {
    Board *board = explainer->board;
    StrBuf *text = &explainer->text;
    Square missed = five_elsewhere(explainer, explainer->side);
    Square loss = five_elsewhere(explainer, explainer->opponent);
    if (missed != SQUARE_NONE) {
        add_square(explainer, ", but passes up a win at ", missed);
    } else if (loss != SQUARE_NONE) {
        add_side(text, ", but ", explainer->opponent, " wins");
        add_square(explainer, " at ", loss);
        if (renju_forbids(board, explainer->side, loss))
            strbuf_add(text, ", which is forbidden to black");
    } else if (forced_win && forced_win->side != SIDE_NONE) {
        explain_search_win(explainer, forced_win);
    }
}

// Threats made and stopped come first; a move with neither is described by lesser things.
static void explain_ordinary_move(Explainer *explainer, const ForcedWin *forced_win) {
    threats_visit(explainer->board, explainer->opponent, explain_if_blocked, explainer);
    explain_attack(explainer);
    if (explainer->text.items == 0) {
        explain_growth(explainer);
        explain_denial(explainer);
    }
    if (explainer->text.items == 0)
        explain_place(explainer);
    explain_consequence(explainer, forced_win);
}

void explain_move(Board *board, Side side, Square move, const ForcedWin *forced_win,
                  char sentence[GAME_SENTENCE_BYTES]) {
    Explainer explainer = {.text = strbuf_init(sentence, GAME_SENTENCE_BYTES),
                           .board = board,
                           .side = side,
                           .opponent = side_other(side),
                           .move = move};
    add_square(&explainer, "", move);
    if (move == SQUARE_PASS) {
        add_side(&explainer.text, " gives ", explainer.opponent, " the turn");
        explain_consequence(&explainer, forced_win);
    } else if (board_threat(board, side, move) == THREAT_FIVE) {
        explain_row(&explainer, SHAPE_FIVE);
        add_clause(&explainer.text, "wins");
    } else if (renju_forbids(board, side, move)) {
        add_clause(&explainer.text, "makes a forbidden ");
        strbuf_add(&explainer.text, FOUL_WORDS[renju_foul(board, move)]);
        add_clause(&explainer.text, "loses");
    } else {
        explain_ordinary_move(&explainer, forced_win);
    }
    strbuf_add(&explainer.text, ".");
}

static bool explain_if_completed(void *context, const ActiveThreat *active) {
    Explainer *explainer = context;
    bool completes = active_threat_is_row(active->kind) &&
                     (active->squares[0] == explainer->move ||
                      active->squares[active->square_count - 1] == explainer->move);
    if (completes)
        add_threat(explainer, " from ", active);
    return completes;
}

Gain explain_gain(Board *board, Side side, Square move) {
    static const int worths[ACTIVE_NONE + 1] = {
        [ACTIVE_FOUR] = GAIN_THREAT,
        [ACTIVE_OPEN_THREE] = 2 * GAIN_THREAT,
        [ACTIVE_DOUBLE_THREE] = GAIN_DECISIVE,
        [ACTIVE_FOUR_THREE] = 2 * GAIN_DECISIVE,
        [ACTIVE_DOUBLE_FOUR] = 3 * GAIN_DECISIVE,
        [ACTIVE_OPEN_FOUR] = 3 * GAIN_DECISIVE,
    };
    bool is_five = board_threat(board, side, move) == THREAT_FIVE;
    Attack attack = threats_attack_at(board, side, move);
    ActiveThreatKind kind = attack.straight_four ? ACTIVE_OPEN_FOUR : attack.kind;
    Gain gain = {.worth = is_five ? 4 * GAIN_DECISIVE : worths[kind]};
    if (gain.worth == 0)
        return gain;
    Explainer explainer = {
        .text = strbuf_init(gain.name, sizeof gain.name), .board = board, .move = move};
    add_with_article(&explainer.text, is_five ? "five" : ACTIVE_WORDS[kind]);
    add_square(&explainer, " at ", move);
    if (is_five || kind == ACTIVE_OPEN_FOUR)
        threats_visit(board, side, explain_if_completed, &explainer);
    return gain;
}

void explain_win(const Board *board, const Square *row, int length,
                 char sentence[GAME_SENTENCE_BYTES]) {
    StrBuf text = strbuf_init(sentence, GAME_SENTENCE_BYTES);
    strbuf_add(&text, board_stone(board, row[0]) == STONE_BLACK ? "Black" : "White");
    strbuf_add(&text, " has won with ");
    add_row_length(&text, length);
    add_span(&text, board->size, row[0], row[length - 1]);
    strbuf_add(&text, ".");
}

void explain_foul(Foul foul, char sentence[GAME_SENTENCE_BYTES]) {
    StrBuf text = strbuf_init(sentence, GAME_SENTENCE_BYTES);
    strbuf_add(&text, "White has won, because black made a forbidden ");
    strbuf_add(&text, FOUL_WORDS[foul]);
    strbuf_add(&text, ".");
}

void explain_draw(const Board *board, char sentence[GAME_SENTENCE_BYTES]) {
    StrBuf text = strbuf_init(sentence, GAME_SENTENCE_BYTES);
    strbuf_add(&text, "The game is drawn, because ");
    strbuf_add(&text, board_is_full(board) ? "the board is full." : "both sides passed.");
}
