// The set-up and the moves of an SGF file.
#include "engine/games/go/sgf.h"

#include "engine/games/go/go.h"
#include "engine/games/go/sgf_reader.h"
#include "engine/records/sgf_value.h"
#include "engine/records/text.h"
#include "engine/setup.h"

typedef struct {
    GoSgfReader *reader;
    GameRecord *record;
    SgfTree tree;
    Grid stones;    // the set-up so far
    CellSet placed; // by the present node
    int handicap_moves, added_passes, first_added_pass;
} Walk;

static Side side_to_move(const GameRecord *record) {
    return record->move_count % 2 ? side_other(record->setup.to_move) : record->setup.to_move;
}

static bool refuse_move(const Walk *walk, FaultKind kind, const char *reason) {
    Fault *fault = walk->reader->fault;
    int number = walk->record->move_count + 1;
    fault_set(fault, kind, NULL, "move %d (%s): %s", number, text_quote(walk->tree.written).text,
              reason);
    fault->move_number = number;
    return false;
}

static bool add_move(Walk *walk, Move move) {
    GameRecord *record = walk->record;
    if (record->move_count == GAME_MAX_MOVES)
        return refuse_move(walk, FAULT_VALUE, "the record has too many moves");
    record->moves[record->move_count++] = move;
    return true;
}

// Records leave out passes, so a side may seem to move twice.
static bool give_turn(Walk *walk, Side side) {
    GameRecord *record = walk->record;
    if (record->move_count == 0)
        record->setup.to_move = side;
    if (side == side_to_move(record))
        return true;
    if (record->moves[record->move_count - 1] == GO_PASS)
        return refuse_move(walk, FAULT_MOVE, "a side that has just passed is to move again");
    if (walk->added_passes++ == 0)
        walk->first_added_pass = record->move_count + 1;
    return add_move(walk, GO_PASS);
}

// With no size to count from, a numbered row such as Q16 comes out negative.
static bool read_rectangle(Span value, Point corners[2]) {
    return sgf_value_rectangle(value, 0, corners) && !is_digit(value.end[-1]) &&
           corners[0].row >= 0;
}

// Some servers write the handicap as black's first moves.
static bool is_handicap_move(const Walk *walk, Side side, Cell cell) {
    return side == SIDE_FIRST && walk->record->move_count == 0 && walk->reader->handicap > 1 &&
           walk->stones.counts[SIDE_FIRST] == walk->handicap_moves &&
           walk->handicap_moves < walk->reader->handicap &&
           grid_holds(&walk->stones, cell, KIND_EMPTY);
}

static bool read_move(Walk *walk, Side side) {
    Span value = walk->tree.value;
    Cell cell = GO_PASS;
    if (!span_is_empty(value) && !span_equals(value, "tt") && !span_equals(value, "pass")) {
        Point points[2];
        Fault why;
        if (span_length(value) != 2 || !read_rectangle(value, points))
            return refuse_move(walk, FAULT_UNREADABLE, "a move is two letters, such as B[pd]");
        if (!GO.check_point(points[0], walk->stones.rows, &why))
            return refuse_move(walk, FAULT_MOVE, why.message);
        cell = cell_at(points[0].row, points[0].col);
    }
    if (is_handicap_move(walk, side, cell)) {
        grid_put(&walk->stones, cell, KIND_FIRST);
        walk->handicap_moves++;
        walk->record->setup.to_move = SIDE_NONE;
        return true;
    }
    if (walk->record->move_count == 0 && walk->record->setup.to_move == side_other(side))
        assumptions_add(walk->reader->assumed, "%s moves first, though PL names %s",
                        GO.sides[side].name, GO.sides[side_other(side)].name);
    return give_turn(walk, side) && add_move(walk, (Move)cell);
}

static bool refuse_stones(const Walk *walk, FaultKind kind, const char *reason) {
    return fault_set(walk->reader->fault, kind, NULL, "%s[%s] %s", walk->tree.name,
                     text_quote(walk->tree.value).text, reason);
}

static bool read_stones(Walk *walk, Kinds kind) {
    Point corners[2];
    if (span_is_empty(walk->tree.value))
        return true;
    if (walk->record->move_count > 0)
        return refuse_stones(walk, FAULT_POSITION,
                             "changes the board after a move, but a set-up must come first");
    if (!read_rectangle(walk->tree.value, corners))
        return refuse_stones(walk, FAULT_UNREADABLE, "is not a point or a rectangle");
    if (!point_is_on_board(corners[1], walk->stones.rows))
        return refuse_stones(walk, FAULT_POSITION, "is off the board");
    for (int row = corners[0].row; row <= corners[1].row; row++)
        for (int col = corners[0].col; col <= corners[1].col; col++) {
            Cell cell = cell_at(row, col);
            if (cell_set_has(&walk->placed, cell) && kind != KIND_EMPTY &&
                !grid_holds(&walk->stones, cell, kind | KIND_EMPTY))
                return refuse_stones(walk, FAULT_POSITION, "is given to both black and white");
            cell_set_add(&walk->placed, cell);
            grid_put(&walk->stones, cell, kind);
        }
    return true;
}

static bool read_player(Walk *walk) {
    Side side = sgf_value_side(walk->tree.value);
    return side == SIDE_NONE ? refuse_stones(walk, FAULT_UNREADABLE, "is not B or W")
                             : give_turn(walk, side);
}

static bool read_property(Walk *walk) {
    const SgfTree *tree = &walk->tree;
    if (sgf_tree_is(tree, "B") || sgf_tree_is(tree, "W"))
        return read_move(walk, tree->name[0] == 'B' ? SIDE_FIRST : SIDE_SECOND);
    if (sgf_tree_is(tree, "AB") || sgf_tree_is(tree, "AW"))
        return read_stones(walk, tree->name[1] == 'B' ? KIND_FIRST : KIND_SECOND);
    if (sgf_tree_is(tree, "AE"))
        return read_stones(walk, KIND_EMPTY);
    return !sgf_tree_is(tree, "PL") || read_player(walk);
}

static bool finish_handicap(const Walk *walk) {
    GoSgfReader *reader = walk->reader;
    Setup *setup = &walk->record->setup;
    int stones = walk->stones.counts[SIDE_FIRST];
    if (reader->handicap < 2)
        return true;
    if (stones == 0)
        return fault_set(reader->fault, FAULT_POSITION, NULL,
                         "HA[%d] needs its stones, as AB or as black's first moves",
                         reader->handicap);
    if (setup->to_move == SIDE_NONE && stones == reader->handicap)
        setup->to_move = SIDE_SECOND;
    assumptions_add(reader->assumed,
                    "HA[%d]: black's set-up of %d earns white nothing beyond the komi",
                    reader->handicap, stones);
    if (walk->handicap_moves > 0)
        assumptions_add(reader->assumed,
                        "read black's first moves as the handicap, and numbered the "
                        "moves from the next");
    return true;
}

static void list_stones(const Grid *stones, GameRecord *record) {
    for (int i = 0; i < stones->rows * stones->cols; i++) {
        Cell cell = cell_of_index(stones->rows, i);
        if (!grid_holds(stones, cell, KIND_EMPTY))
            record->pieces[record->setup.piece_count++] =
                (Piece){go_side_at(stones, cell), cell_point(cell)};
    }
}

static bool read_stones_and_moves(GoSgfReader *reader, SgfTree start) {
    Walk walk = {.reader = reader, .record = reader->record, .tree = start};
    grid_clear(&walk.stones, walk.record->setup.size, walk.record->setup.size);
    for (int node = 0; sgf_tree_next(&walk.tree); node = walk.tree.node) {
        if (walk.tree.node != node)
            walk.placed = (CellSet){{0}};
        if (!read_property(&walk))
            return false;
    }
    list_stones(&walk.stones, walk.record);
    if (walk.added_passes > 0)
        assumptions_add(reader->assumed,
                        "put a pass wherever a side moves twice in a row: %d in all, from move %d",
                        walk.added_passes, walk.first_added_pass);
    return finish_handicap(&walk);
}

static void note_text(GoSgfReader *reader, Span text, const char *where) {
    text = span_trim(text);
    if (!span_is_empty(text))
        assumptions_add(reader->assumed, "passed over the text %s the game (\"%s\")", where,
                        text_quote(text).text);
}

static bool read_text(GoSgfReader *reader, Span text) {
    Span game = sgf_tree_find(text);
    if (span_is_empty(game))
        return fault_set(reader->fault, FAULT_UNREADABLE, NULL,
                         "no SGF game found: one starts with \"(;\"");
    note_text(reader, (Span){text.at, game.at}, "before");
    SgfTree start = sgf_tree_start(game), end = start;
    if (!go_sgf_read_facts(reader, &end) || !read_stones_and_moves(reader, start))
        return false;
    if (end.has_variations)
        assumptions_add(reader->assumed, "read the main line, and passed over its variations");
    int further_games = sgf_tree_count_games(end.rest);
    if (further_games > 0)
        assumptions_add(reader->assumed, "read the first of the file's %d games",
                        further_games + 1);
    else
        note_text(reader, end.rest, "after");
    return true;
}

bool go_read_sgf(const GameFile *file, GameRecord *record, Assumptions *assumed, Fault *fault) {
    Text text;
    if (!text_decode((Span){file->bytes, file->bytes + file->length}, &text, fault))
        return false;
    record->setup = (Setup){.to_move = SIDE_NONE, .pieces = record->pieces};
    record->move_count = 0;
    GoSgfReader reader = {.file = file, .record = record, .assumed = assumed, .fault = fault};
    bool is_read = read_text(&reader, text_span(text));
    free(text.bytes);
    return is_read;
}
