// The SGF properties that games on a square grid share: size, set-up, side to move and moves.
#include "engine/grid/coordinates.h"
#include "engine/records/sgf.h"
#include "engine/setup.h"

enum { LARGEST_SIZE_WITH_TT_PASS = 19 };

static Span value_of(Span written) {
    return span_trim((Span){span_find(written, "[").at + 1, written.end - 1});
}

bool sgf_next_property(SgfProperty *property) {
    const Record *record = property->reader->record;
    if (record->node_count == 0)
        return false;
    int tag = property->name ? record->tags[property->tag].next : record->nodes[RECORD_ROOT].tag;
    while (tag == RECORD_NONE) {
        if (record->nodes[property->node].chosen == RECORD_NONE)
            return false;
        property->node = record->nodes[property->node].chosen;
        tag = record->nodes[property->node].tag;
    }
    property->tag = tag;
    property->name = record_text(record, record->tags[tag].name);
    property->written = record->tags[tag].written;
    property->value = value_of(property->written);
    return true;
}

Span sgf_info(Reader *reader, const char *name) {
    for (SgfProperty property = {.reader = reader}; sgf_next_property(&property);)
        if (sgf_is(&property, name) && !span_is_empty(property.value))
            return property.value;
    return span_of_string("");
}

// "19", "19:13" or "19x13".
static bool read_size(Reader *reader, Span value) {
    if (span_is_empty(value)) {
        reader_assume_size(reader, reader->game->default_size);
        return true;
    }
    Span rest = value;
    int width = 0;
    bool is_read = span_take_number(&rest, &width);
    int height = width;
    if (span_take(&rest, ":") || span_take(&rest, "x"))
        is_read &= span_take_number(&rest, &height);
    if (!is_read || !span_is_empty(rest))
        return reader_unreadable(reader, value, "SZ[%s] is not a board size",
                                 text_quote(value).text);
    return reader_state_size(reader, width, height);
}

// "hh"; or "h8", counting rows from the bottom.
static bool take_point(const Reader *reader, Span *value, Point *point) {
    if (!is_letter(span_peek(*value, 0)))
        return false;
    point->col = to_lower(*value->at++) - 'a';
    if (is_letter(span_peek(*value, 0))) {
        point->row = to_lower(*value->at++) - 'a';
        return true;
    }
    int number;
    if (!reader->game->dialect->sgf_has_h8 || !span_take_number(value, &number))
        return false;
    point->row = reader->record->setup.size - number;
    return true;
}

typedef enum { VALUE_POINT, VALUE_PASS, VALUE_OFF_BOARD, VALUE_UNREADABLE } MoveValue;

// `move` is MOVE_NONE unless the game has it.
static MoveValue parse_move(const Reader *reader, Span value, Move *move) {
    int size = reader->record->setup.size;
    *move = reader->game->dialect->pass;
    if (span_is_empty(value) || span_equals(value, "pass") ||
        (span_equals(value, "tt") && size <= LARGEST_SIZE_WITH_TT_PASS))
        return VALUE_PASS;
    *move = MOVE_NONE;
    Point point;
    if (!take_point(reader, &value, &point) || !span_is_empty(value))
        return VALUE_UNREADABLE;
    if (!point_is_on_board(point, size))
        return VALUE_OFF_BOARD;
    *move = reader->game->dialect->point_move(point);
    return VALUE_POINT;
}

// A fault in a variation does not refuse the game: its node has no move, and keeps the tag.
static void read_node_moves(const Reader *reader, Record *record) {
    for (int i = 0; i < record->node_count; i++) {
        RecordNode *node = &record->nodes[i];
        for (int tag = node->tag; tag != RECORD_NONE && node->side == SIDE_NONE;
             tag = record->tags[tag].next) {
            node->side = sgf_mover(record_text(record, record->tags[tag].name));
            if (node->side != SIDE_NONE)
                parse_move(reader, value_of(record->tags[tag].written), &node->move);
        }
    }
}

bool sgf_read_tree(Reader *reader) {
    if (!sgf_parse(reader))
        return false;
    reader->record->setup.to_move = SIDE_NONE;
    Span game = sgf_info(reader, "GM"), rest = game;
    int number;
    if (!span_is_empty(game) && !(span_take_number(&rest, &number) && span_is_empty(rest) &&
                                  number == reader->game->dialect->sgf_game))
        assumptions_add(reader->assumed, "read as %s, though GM[%s] is another game's number",
                        reader->game->name, text_quote(game).text);
    if (!read_size(reader, sgf_info(reader, "SZ")))
        return false;
    read_node_moves(reader, reader->record);
    return true;
}

bool sgf_read_move(const SgfProperty *property, Move *move) {
    Reader *reader = property->reader;
    int size = reader->record->setup.size;
    MoveValue kind = parse_move(reader, property->value, move);
    if (kind == VALUE_UNREADABLE)
        return reader_unreadable_move(reader, property->written,
                                      "a point of two letters, such as B[hh]");
    if (kind == VALUE_OFF_BOARD)
        return reader_illegal_move(reader, property->written, "the square is off the %dx%d board",
                                   size, size);
    return *move != MOVE_NONE || reader_refuse_pass(reader, property->written);
}

void sgf_note_first_mover(Reader *reader, Side side) {
    const GameSide *sides = reader->game->sides;
    Side *first = &reader->record->setup.to_move;
    if (reader->record->move_count > 0)
        return;
    if (*first == side_other(side))
        assumptions_add(reader->assumed, "%s moves first, though PL names %s", sides[side].name,
                        sides[*first].name);
    *first = side;
}

bool sgf_read_player(const SgfProperty *property, Side *side) {
    *side = span_starts_with_any(property->value, "Bb1") ? SIDE_FIRST : SIDE_SECOND;
    return span_starts_with_any(property->value, "Bb1Ww2") ||
           reader_unreadable(property->reader, property->value, "PL[%s] is not B or W",
                             text_quote(property->value).text);
}

bool sgf_rectangle(const SgfProperty *property, Point corners[2]) {
    Span value = property->value;
    if (!take_point(property->reader, &value, &corners[0]))
        return false;
    corners[1] = corners[0];
    if (span_take(&value, ":") && !take_point(property->reader, &value, &corners[1]))
        return false;
    return span_is_empty(value) && corners[0].row <= corners[1].row &&
           corners[0].col <= corners[1].col;
}

// A later node may replace a stone, but one node may not give a point to both sides.
static bool place_stone(SgfProperty *property, Point point, Side side) {
    uint8_t *stone = &property->reader->stones[point.row][point.col];
    int *placed_by = &property->placed_by[point.row][point.col];
    if (side != SIDE_NONE && *stone == side_other(side) && *placed_by == property->node + 1)
        return fault_set(property->reader->fault, FAULT_POSITION, NULL,
                         "AB and AW both put a stone on [%c%c]", 'a' + point.col, 'a' + point.row);
    *placed_by = property->node + 1;
    *stone = (uint8_t)side;
    return true;
}

bool sgf_read_stones(SgfProperty *property) {
    Reader *reader = property->reader;
    Side side = property->name[0] == 'A' ? sgf_mover(property->name + 1) : SIDE_NONE;
    if ((side == SIDE_NONE && !sgf_is(property, "AE")) || span_is_empty(property->value))
        return true;
    int size = reader->record->setup.size, move_count = reader->record->move_count;
    Quote value = text_quote(property->value);
    Point corners[2];
    if (move_count > 0)
        return fault_set(reader->fault, FAULT_POSITION, NULL,
                         "%s[%s] changes the board after move %d, but a set-up must come first",
                         property->name, value.text, move_count);
    if (!sgf_rectangle(property, corners))
        return reader_unreadable(reader, property->value, "%s[%s] is not a point or a rectangle",
                                 property->name, value.text);
    if (!point_is_on_board(corners[0], size) || !point_is_on_board(corners[1], size))
        return fault_set(reader->fault, FAULT_POSITION, NULL, "%s[%s] is off the %dx%d board",
                         property->name, value.text, size, size);
    for (int row = corners[0].row; row <= corners[1].row; row++)
        for (int col = corners[0].col; col <= corners[1].col; col++)
            if (!place_stone(property, (Point){row, col}, side))
                return false;
    return true;
}

void sgf_add_header(const FileDialect *dialect, Record *record) {
    record_set_tagf(record, RECORD_ROOT, "GM", "%d", dialect->sgf_game);
    record_set_tag(record, RECORD_ROOT, "FF", "4");
    record_set_tag(record, RECORD_ROOT, "CA", "UTF-8");
    record_set_tagf(record, RECORD_ROOT, "SZ", "%d", record->setup.size);
    bool is_known;
    Side winner = record_winner(record, &is_known);
    if (is_known && strchr(record_tag(record, RECORD_ROOT, TAG_RESULT), '-'))
        record_set_tag(record, RECORD_ROOT, TAG_RESULT, (const char *[]){"B+", "W+", "0"}[winner]);
}

void sgf_add_point(Record *record, int node, const char *name, Point point) {
    const char letters[] = {(char)('a' + point.col), (char)('a' + point.row), '\0'};
    record_add_tag(record, node, name, span_of_string(letters));
}

// Go's handicap may be written as moves.
static bool has_set_up(const Record *record) {
    int first = record->move_count > 0 ? record->move_nodes[0] : RECORD_NONE;
    for (int node = RECORD_ROOT; record->nodes && node != RECORD_NONE;
         node = record->nodes[node].chosen) {
        if (record_tag(record, node, "AB") || record_tag(record, node, "AW"))
            return true;
        if (node == first || record_tag(record, node, "B"))
            return node != first;
    }
    return false;
}

void sgf_add_set_up(Record *record) {
    const Setup *setup = &record->setup;
    bool has_stones = has_set_up(record);
    for (Side side = SIDE_FIRST; side <= SIDE_SECOND; side++)
        for (int i = 0; i < setup->piece_count && !has_stones; i++)
            if (setup->pieces[i].side == side)
                sgf_add_point(record, RECORD_ROOT, side == SIDE_FIRST ? "AB" : "AW",
                              setup->pieces[i].point);
    if (has_stones && record->move_count > 0)
        return;
    if (setup->to_move == SIDE_SECOND || (setup->to_move == SIDE_FIRST && setup->piece_count > 0))
        record_set_tag(record, RECORD_ROOT, "PL", setup->to_move == SIDE_FIRST ? "B" : "W");
}
