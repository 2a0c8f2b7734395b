// The classic analysis and the threats, under the names that the API gives them.
#include "engine/games/gomoku/classic/classic.h"
#include "engine/games/gomoku/classic/explanation.h"
#include "engine/games/gomoku/classic/threats.h"
#include "engine/games/gomoku/renju.h"

enum { TOP_COUNTER = 2 * COUNT_KINDS };

// Black's counter and then white's, for each Count.
#define COUNTER_PAIR(count, black, white, before_side, after_side)                                 \
    [2 * (count)] = {black, before_side "black" after_side},                                       \
         [2 * (count) + 1] = {white, before_side "white" after_side}

const GameTerm CLASSIC_COUNTERS[] = {
    COUNTER_PAIR(COUNT_THREES, "threex", "threeo", "Rows of three ",
                 " stones with two empty squares beyond each end."),
    COUNTER_PAIR(COUNT_FOUR_SQUARES, "n_xm", "n_om", "Squares where ", " would make a four."),
    COUNTER_PAIR(COUNT_DOUBLE_THREE_SQUARES, "n_xcici", "n_ocici", "Squares where ",
                 " would make two or more open threes."),
    COUNTER_PAIR(COUNT_FOUR_THREE_SQUARES, "n_xmci", "n_omci", "Squares where ",
                 " would make a four and an open three."),
    COUNTER_PAIR(COUNT_DOUBLE_FOUR_SQUARES, "n_xmm", "n_omm", "Squares where ",
                 " would make fours in two or more lines."),
    COUNTER_PAIR(COUNT_OPEN_FOUR_SQUARES, "last_mx", "last_mo", "Squares worth 48 to ",
                 ": they make an open four or two fours, which one move cannot block."),
    COUNTER_PAIR(COUNT_STRONG_DELAYS, "delastx", "delasto", "Squares where ",
                 " makes a four and so, with gain of time, builds a new threat in another line."),
    COUNTER_PAIR(COUNT_WEAK_DELAYS, "dlastx", "dlasto", "Squares where ",
                 " builds a new threat in another line with gain of time, but only if open "
                 "threes serve as well as fours."),
    COUNTER_PAIR(COUNT_BEST_VALUE, "maxRCx", "maxRCo", "The value of ",
                 "'s best square, from 0 to 50: 35 is a four, 48 an open four and 50 a five."),
    [TOP_COUNTER] = {"topRC", "One more than the value of either side's best square, at most 50: "
                              "the mark that the last analysis gives its move."},
    {0},
};

typedef enum { GRID_VALUE, GRID_FLAG, GRID_LATER_FOURS, GRID_FORCING, GRID_DELAYS, GRIDS } Grid;

static const char *const GRID_NAMES[GRIDS][2] = {
    [GRID_VALUE] = {"xRCboard", "oRCboard"},   [GRID_FLAG] = {"flagx", "flago"},
    [GRID_LATER_FOURS] = {"lastMx", "lastMo"}, [GRID_FORCING] = {"xmoves", "omoves"},
    [GRID_DELAYS] = {"xDilay", "oDilay"},
};

static const char *const REASON_NAMES[REASON_NONE] = {
    [REASON_FOUR_THREE] = "four_three",   [REASON_OWN_DELAY] = "own_delay",
    [REASON_DILEMMA_1] = "dilemma_1",     [REASON_DILEMMA_4] = "dilemma_4",
    [REASON_DILEMMA_2] = "dilemma_2",     [REASON_DILEMMA_3] = "dilemma_3",
    [REASON_BLOCK_DELAY] = "block_delay", [REASON_BLOCK_FOUR] = "block_m",
    [REASON_OPENING] = "opening",         [REASON_WIN] = "win",
    [REASON_ATTACK] = "attack",           [REASON_BLOCK_FIVE] = "block_five",
    [REASON_DEFEND] = "defend",           [REASON_PASS] = "pass",
};

static const char *const ACTIVE_NAMES[ACTIVE_NONE] = {
    [ACTIVE_OPEN_FOUR] = "open_four",   [ACTIVE_FOUR] = "four",
    [ACTIVE_OPEN_THREE] = "open_three", [ACTIVE_DOUBLE_FOUR] = "double_four",
    [ACTIVE_FOUR_THREE] = "four_three", [ACTIVE_DOUBLE_THREE] = "double_three",
};

typedef struct {
    Writer *writer;
    int size;
} Output;

static void write_squares(const Output *output, const char *name, const Square *squares,
                          int count) {
    Writer *writer = output->writer;
    writer->begin_list(writer, name);
    for (int i = 0; i < count; i++)
        writer->text(writer, NULL, square_name(squares[i], output->size).text);
    writer->end_list(writer);
}

static void write_set(const Output *output, const char *name, const SquareSet *set) {
    Square squares[BOARD_MAX_AREA];
    write_squares(output, name, squares, square_set_list(set, squares));
}

static void write_counters(const Classic *classic, Writer *writer) {
    writer->begin_group(writer, "counters");
    for (int i = 0; i < TOP_COUNTER; i++)
        writer->integer(writer, CLASSIC_COUNTERS[i].name, classic->sides[i % 2].counts[i / 2]);
    writer->integer(writer, CLASSIC_COUNTERS[TOP_COUNTER].name, classic->top_value);
    writer->end_group(writer);
}

static void write_counter_squares(const Classic *classic, const Output *output) {
    output->writer->begin_group(output->writer, "counter_squares");
    for (int i = 0; i <= TOP_COUNTER; i++) {
        SquareSet squares = i == TOP_COUNTER
                                ? classic_top_squares(classic)
                                : classic_counted_squares(classic, (Side)(i % 2), (Count)(i / 2));
        write_set(output, CLASSIC_COUNTERS[i].name, &squares);
    }
    output->writer->end_group(output->writer);
}

// Orientations count from 1, which is also how ffs numbers the bits.
static int forcing_orientation(const Rating *rating) {
    return rating->fours ? __builtin_ffs(rating->fours) : 10 * __builtin_ffs(rating->threes);
}

static int grid_entry(const Classic *classic, Grid grid, Side side, Square square) {
    const Rating *rating = &classic->sides[side].ratings[square];
    switch (grid) {
    case GRID_VALUE:
        return classic_published_value(classic, side, square);
    case GRID_FLAG:
        return rating->flag;
    case GRID_LATER_FOURS:
        return rating->later_fours;
    case GRID_FORCING:
        return forcing_orientation(rating);
    default:
        return direction_count(rating->delays);
    }
}

static void write_grid(const Classic *classic, Grid grid, Side side, const Output *output) {
    int size = output->size;
    int entries[BOARD_MAX_AREA];
    for (int row = 0; row < size; row++)
        for (int col = 0; col < size; col++)
            entries[row * size + col] = grid_entry(classic, grid, side, square_at(row, col));
    output->writer->grid(output->writer, GRID_NAMES[grid][side], size, size, entries);
}

static void write_boards(const Classic *classic, const Output *output) {
    output->writer->begin_group(output->writer, "boards");
    for (Grid grid = GRID_VALUE; grid < GRIDS; grid++)
        for (Side side = SIDE_FIRST; side <= SIDE_SECOND; side++)
            write_grid(classic, grid, side, output);
    output->writer->end_group(output->writer);
}

static void write_choice(const Classic *classic, const Output *output) {
    Writer *writer = output->writer;
    if (classic->move == SQUARE_NONE) {
        writer->text(writer, "classic", NULL);
        return;
    }
    writer->begin_group(writer, "classic");
    writer->text(writer, "move", square_name(classic->move, output->size).text);
    writer->text(writer, "reason", REASON_NAMES[classic->reason]);
    writer->end_group(writer);
}

static bool write_threat(void *context, const ActiveThreat *active) {
    const Output *output = context;
    Writer *writer = output->writer;
    writer->begin_group(writer, NULL);
    writer->text(writer, "side", SIDES_BLACK_WHITE[active->side].name);
    writer->text(writer, "kind", ACTIVE_NAMES[active->kind]);
    write_set(output, "stones", &active->stones);
    write_squares(output, "squares", active->squares, active->square_count);
    writer->end_group(writer);
    return false;
}

static void write_forbidden(Board *board, const Classic *classic, const Output *output) {
    static const char *const names[] = {[FOUL_OVERLINE] = "overline",
                                        [FOUL_DOUBLE_FOUR] = "double_four",
                                        [FOUL_DOUBLE_THREE] = "double_three"};
    Writer *writer = output->writer;
    Square squares[BOARD_MAX_AREA];
    int count = square_set_list(&classic->forbidden, squares);
    write_squares(output, "forbidden", squares, count);
    writer->begin_list(writer, "forbidden_reasons");
    for (int i = 0; i < count; i++)
        writer->text(writer, NULL, names[renju_foul(board, squares[i])]);
    writer->end_list(writer);
    writer->begin_list(writer, "forbidden_stones");
    for (int i = 0; i < count; i++) {
        SquareSet stones = threats_foul_stones(board, squares[i]);
        write_set(output, NULL, &stones);
    }
    writer->end_list(writer);
}

static void write_threats(Board *board, const Classic *classic, Output *output) {
    output->writer->begin_list(output->writer, "threats");
    if (classic->to_move != SIDE_NONE)
        for (Side side = SIDE_FIRST; side <= SIDE_SECOND; side++)
            threats_visit(board, side, write_threat, output);
    output->writer->end_list(output->writer);
}

void classic_describe(Board *board, const Classic *classic, unsigned topics, Writer *writer) {
    Output output = {.writer = writer, .size = board->size};
    if (topics & DESCRIBE_COUNTERS)
        write_counters(classic, writer);
    if (topics & DESCRIBE_FINDINGS) {
        write_choice(classic, &output);
        write_threats(board, classic, &output);
    }
    if (topics & DESCRIBE_SITUATION)
        write_forbidden(board, classic, &output);
    if (topics & DESCRIBE_BOARDS) {
        write_boards(classic, &output);
        write_counter_squares(classic, &output);
    }
}
