#include "engine/gomoku/classic/explanation.h"

#include "engine/gomoku/classic/sentence.h"
#include "engine/gomoku/classic/threats.h"

static const char *const MENACE_WORDS[MENACE_NONE] = {
    [MENACE_OPEN_FOUR] = "open four",   [MENACE_FOUR] = "four",
    [MENACE_OPEN_THREE] = "open three", [MENACE_DOUBLE_FOUR] = "double four",
    [MENACE_FOUR_THREE] = "four-three", [MENACE_DOUBLE_THREE] = "double three",
};

static const char *const FOUL_WORDS[] = {
    [FOUL_OVERLINE] = "overline",
    [FOUL_DOUBLE_FOUR] = "double four",
    [FOUL_DOUBLE_THREE] = "double three",
};

typedef struct {
    Sentence sentence;
    Board *board;
    Side side, opponent;
    Square move;
} Story;

// How many of the move's lines have this shape.
static int count_lines(const Story *story, Shape shape) {
    int count = 0;
    for (int direction = 0; direction < DIRECTIONS; direction++)
        count += board_shape(story->board, story->side, story->move, direction) == shape;
    return count;
}

// Says how long the move's longest row of this shape is.
static void tell_row(Story *story, Shape shape) {
    const Board *board = story->board;
    int longest = 0;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        if (board_shape(board, story->side, story->move, direction) != shape)
            continue;
        int step = direction_step(direction);
        int span = threats_run_end(board, story->side, story->move, step) -
                   threats_run_end(board, story->side, story->move, -step);
        if (span / step - 1 > longest)
            longest = span / step - 1;
    }
    say_clause(&story->sentence, "makes ");
    say_row_length(&story->sentence, longest);
}

static bool tell_if_blocked(void *context, const Menace *menace) {
    Story *story = context;
    Sentence *sentence = &story->sentence;
    bool one_end = menace->kind == MENACE_OPEN_FOUR &&
                   (story->move == menace->squares[0] || story->move == menace->squares[1]);
    board_play(story->board, story->side, story->move);
    bool stands = threats_still_stands(story->board, menace);
    board_undo(story->board);
    if (stands && !one_end)
        return false;
    bool is_row = menace_is_row(menace->kind);
    say_clause(sentence, is_row ? "blocks " : "prevents ");
    say_side(sentence, one_end ? "one end of " : "", menace->side, "'s ");
    say(sentence, MENACE_WORDS[menace->kind]);
    if (is_row) {
        Square stones[BOARD_MAX_AREA];
        int count = square_set_list(&menace->stones, stones);
        say_span(sentence, stones[0], stones[count - 1]);
    } else {
        say_square(sentence, " at ", menace->squares[0]);
    }
    return true;
}

// With the move on the board.
static bool tell_if_prepared(void *context, const Menace *menace) {
    Story *story = context;
    if (menace_is_row(menace->kind) || !square_set_has(&menace->stones, story->move))
        return false;
    say_clause(&story->sentence, "threatens ");
    say_with_article(&story->sentence, MENACE_WORDS[menace->kind]);
    say_square(&story->sentence, " at ", menace->squares[0]);
    return true;
}

// With the move on the board, which made one four and left the opponent none.
static void tell_forced_reply(Story *story, MenaceKind kind, Square block) {
    Sentence *sentence = &story->sentence;
    if (renju_forbids(story->board, story->opponent, block)) {
        say_square(sentence, " that black may not block, since ", block);
        say(sentence, " is forbidden");
    } else if (kind == MENACE_FOUR) {
        say_side(sentence, " that ", story->opponent, " must block");
        say_square(sentence, " at ", block);
    }
}

static void tell_attack(Story *story) {
    Board *board = story->board;
    Attack attack = threats_attack_at(board, story->side, story->move);
    MenaceKind kind = attack.straight_four ? MENACE_OPEN_FOUR : attack.kind;
    board_play(board, story->side, story->move);
    if (kind == MENACE_NONE) {
        threats_visit(board, story->side, tell_if_prepared, story);
    } else {
        say_clause(&story->sentence, "makes ");
        say_with_article(&story->sentence, MENACE_WORDS[kind]);
    }
    if (attack.four_lines && board_count(board, story->side, THREAT_FIVE) == 1 &&
        board_count(board, story->opponent, THREAT_FIVE) == 0)
        tell_forced_reply(story, kind, board_find(board, story->side, THREAT_FIVE));
    board_undo(board);
}

// What the move builds that forces nothing.
static void tell_growth(Story *story) {
    Sentence *sentence = &story->sentence;
    int open_twos = count_lines(story, SHAPE_OPEN_TWO);
    int false_threes = 0;
    for (Shape shape = SHAPE_SPLIT_FORK; shape <= SHAPE_SOLID_THREE; shape++)
        false_threes += count_lines(story, shape);
    if (count_lines(story, SHAPE_OVERLINE) > 0) {
        tell_row(story, SHAPE_OVERLINE);
        say(sentence, " (which does not win)");
    } else if (false_threes > 0) {
        say_clause(sentence, "makes a three that cannot become an open four");
    } else if (count_lines(story, SHAPE_CLOSED_THREE) > 0) {
        say_clause(sentence, "makes a closed three");
    } else if (open_twos > 0) {
        static const char *const twos[] = {"an open two", "two open twos", "three open twos",
                                           "four open twos"};
        say_clause(sentence, "makes ");
        say(sentence, twos[open_twos - 1]);
    }
}

static void tell_denial(Story *story) {
    MenaceKind kind = threats_attack_at(story->board, story->opponent, story->move).kind;
    if (kind == MENACE_NONE)
        return;
    say_clause(&story->sentence, "takes a square where ");
    say_side(&story->sentence, "", story->opponent, " would make ");
    say_with_article(&story->sentence, MENACE_WORDS[kind]);
}

static void tell_place(Story *story) {
    const Board *board = story->board;
    Sentence *sentence = &story->sentence;
    if (board->stone_count == 0) {
        say_clause(sentence, "opens the game");
        if (story->move == square_at(board->size / 2, board->size / 2))
            say(sentence, " in the centre");
        return;
    }
    say_clause(sentence, "is a quiet move");
    for (int i = 0; i < 2 * DIRECTIONS; i++) {
        Square beside = story->move + (i % 2 ? 1 : -1) * direction_step(i / 2);
        if (board_stone(board, beside) < STONE_EMPTY) {
            say_side(sentence, " next to ", (Side)board_stone(board, beside), "'s");
            say_square(sentence, " ", beside);
            return;
        }
    }
}

static void tell_forced_win(Story *story, const ForcedWin *forced_win) {
    Sentence *sentence = &story->sentence;
    int moves = (forced_win->plies + 1) / 2;
    if (forced_win->side == story->side)
        say(sentence, ", and starts");
    else
        say_side(sentence, ", but ", story->opponent, " then has");
    say(sentence, " a forced win within ");
    say_number(sentence, moves);
    say(sentence, moves == 1 ? " move" : " moves");
}

// A square other than the move's where `side` would make a five, or SQUARE_NONE.
static Square five_elsewhere(const Story *story, Side side) {
    if (board_count(story->board, side, THREAT_FIVE) == 0)
        return SQUARE_NONE;
    Square squares[BOARD_MAX_AREA];
    int count = square_set_list(&board_state(story->board)->forcing[side], squares);
    for (int i = 0; i < count; i++)
        if (squares[i] != story->move &&
            board_threat(story->board, side, squares[i]) == THREAT_FIVE)
            return squares[i];
    return SQUARE_NONE;
}

// A five that can be seen on the board says more than one that the search foresees.
static void tell_consequence(Story *story, const ForcedWin *forced_win) {
    Board *board = story->board;
    Sentence *sentence = &story->sentence;
    Square missed = five_elsewhere(story, story->side);
    Square loss = five_elsewhere(story, story->opponent);
    if (missed != SQUARE_NONE) {
        say_square(sentence, ", but passes up a win at ", missed);
    } else if (loss != SQUARE_NONE) {
        say_side(sentence, ", but ", story->opponent, " wins");
        say_square(sentence, " at ", loss);
        if (renju_forbids(board, story->side, loss))
            say(sentence, ", which is forbidden to black");
    } else if (forced_win && forced_win->side != SIDE_NONE) {
        tell_forced_win(story, forced_win);
    }
}

// Threats made and stopped come first; a move with neither is told by lesser things.
static void tell_ordinary_move(Story *story, const ForcedWin *forced_win) {
    threats_visit(story->board, story->opponent, tell_if_blocked, story);
    tell_attack(story);
    if (story->sentence.clauses == 0) {
        tell_growth(story);
        tell_denial(story);
    }
    if (story->sentence.clauses == 0)
        tell_place(story);
    tell_consequence(story, forced_win);
}

void explain_move(Board *board, Side side, Square move, const ForcedWin *forced_win,
                  char sentence[GAME_SENTENCE_BYTES]) {
    Story story = {.sentence = sentence_begin(sentence, board->size),
                   .board = board,
                   .side = side,
                   .opponent = side_other(side),
                   .move = move};
    say_square(&story.sentence, "", move);
    if (board_threat(board, side, move) == THREAT_FIVE) {
        tell_row(&story, SHAPE_FIVE);
        say_clause(&story.sentence, "wins");
    } else if (renju_forbids(board, side, move)) {
        say_clause(&story.sentence, "makes a forbidden ");
        say(&story.sentence, FOUL_WORDS[renju_foul(board, move)]);
        say_clause(&story.sentence, "loses");
    } else {
        tell_ordinary_move(&story, forced_win);
    }
    say(&story.sentence, ".");
}

void explain_win(const Board *board, const Square *row, int length,
                 char sentence[GAME_SENTENCE_BYTES]) {
    Sentence told = sentence_begin(sentence, board->size);
    say(&told, board_stone(board, row[0]) == STONE_BLACK ? "Black" : "White");
    say(&told, " has won with ");
    say_row_length(&told, length);
    say_span(&told, row[0], row[length - 1]);
    say(&told, ".");
}

void explain_foul(Foul foul, char sentence[GAME_SENTENCE_BYTES]) {
    Sentence told = sentence_begin(sentence, 0);
    say(&told, "White has won, because black made a forbidden ");
    say(&told, FOUL_WORDS[foul]);
    say(&told, ".");
}

void explain_draw(const Board *board, char sentence[GAME_SENTENCE_BYTES]) {
    Sentence told = sentence_begin(sentence, 0);
    say(&told, "The game is drawn, because ");
    say(&told,
        board_is_full(board) ? "the board is full." : "every empty square is forbidden to black.");
}
