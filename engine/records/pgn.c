// PGN's tags, for any game. Game, Rule, OpeningRule, Size, Board, ToMove, State and Dead are the
// request's fields of those names.
#include "engine/records/move_list.h"
#include "engine/setup.h"

const char *const PGN_NAMES[][2] = {
    {"Black", TAG_BLACK}, {"White", TAG_WHITE}, {"Event", TAG_EVENT},   {"Round", TAG_ROUND},
    {"Site", TAG_PLACE},  {"Date", TAG_DATE},   {"Result", TAG_RESULT}, {NULL, NULL},
};

bool pgn_is_name_character(int c) {
    return is_alphanumeric(c) || c == '_';
}

// Consumes `[Name "` of a tag.
static bool take_tag_name(Span *line, Span *name) {
    if (!span_take(line, "[") || !is_letter(span_peek(*line, 0)))
        return false;
    *name = span_take_while(line, pgn_is_name_character);
    span_skip_spaces(line);
    return span_take(line, "\"");
}

// From the first tag that starts a line; empty if there is none.
static Span find_tags(Span text) {
    for (Span line, name; move_file_take_line(&text, &line);) {
        Span tags = {line.at, text.end};
        if (take_tag_name(&line, &name))
            return tags;
    }
    return text;
}

bool pgn_detect(Span text) {
    return !span_is_empty(find_tags(text));
}

static bool is_escape(Span text) {
    return span_peek(text, 0) == '\\' && (span_peek(text, 1) == '\\' || span_peek(text, 1) == '"');
}

// More tags, or the moves, may follow on the same line. Not every program escapes its quotes.
static bool take_tag(Span *rest, Span *name, Span *value) {
    Span at = *rest;
    span_skip_spaces(&at);
    if (!take_tag_name(&at, name))
        return false;
    *value = (Span){at.at, at.at};
    while (!span_is_empty(at) && !span_starts_with_any(at, "\r\n") && !span_take(&at, "\"]"))
        value->end = at.at += is_escape(at) ? 2 : 1;
    span_skip_any(&at, "\" \t,;");
    *rest = at;
    return true;
}

Span pgn_find_tag(Span text, const char *wanted) {
    text = find_tags(text);
    for (Span name, value; take_tag(&text, &name, &value);)
        if (span_equals(name, wanted))
            return span_trim(value);
    return span_of_string("");
}

// A side that is not called black or white has the tag of the first or the second mover.
static const char *own_name(const Game *game, Span name, const char *otherwise) {
    for (Side side = SIDE_FIRST; side <= SIDE_SECOND; side++)
        if (span_equals(name, game->sides[side].name) && !span_equals(name, "black") &&
            !span_equals(name, "white"))
            return side == SIDE_FIRST ? TAG_BLACK : TAG_WHITE;
    for (int i = 0; PGN_NAMES[i][0]; i++)
        if (span_equals(name, PGN_NAMES[i][0]))
            return PGN_NAMES[i][1];
    return otherwise;
}

static void add_tag(Reader *reader, Span name, Span value) {
    Quote written = text_quote(name);
    RecordTag *tag =
        record_add_info(reader->record, own_name(reader->game, name, written.text), value);
    if (!tag)
        return;
    char *text = reader->record->text + tag->value;
    for (; !span_is_empty(value); *text++ = *value.at++)
        value.at += is_escape(value);
    *text = '\0';
}

// Tags that repeat the first one's name start a game, even if the one before has no moves.
bool pgn_next_game(Reader *reader) {
    Span rest = find_tags(reader->rest), name, value;
    Quote first = {""};
    for (Span after = rest; take_tag(&after, &name, &value) && !span_equals(name, first.text);
         rest = after)
        if (!first.text[0])
            first = text_quote(name);
    return reader_take_game(reader, find_tags(rest).at);
}

static bool is_within_line(int c) {
    return c != '\n';
}

// PGN's semicolon starts a comment, but people also put it between moves. So only a line's first
// one does, and only before prose. The comments are blanked in the reader's own copy of the text.
static void pass_line_comments(Reader *reader, Span moves) {
    for (bool is_first = true; !span_is_empty(moves);) {
        Span rest = moves, braces = text_comment(moves);
        if (is_first && *moves.at == ';') {
            Span comment = span_take_while(&rest, is_within_line);
            is_first = false;
            if (move_file_is_remark(reader, (Span){comment.at + 1, comment.end})) {
                reader_pass_lines(reader, comment);
                memset((char *)comment.at, ' ', span_length(comment));
            }
        }
        is_first |= *moves.at == '\n';
        moves.at = span_is_empty(braces) ? moves.at + 1 : braces.end;
    }
}

bool pgn_read_tags(Reader *reader, Span *moves) {
    Span rest = pgn_detect(reader->text) ? find_tags(reader->text) : reader->text;
    Span title = {reader->text.at, rest.at};
    if (!span_is_empty(move_file_without_prose(reader, title)))
        return reader_unreadable(reader, rest, "tags must come before the moves");
    reader_pass_lines(reader, title);
    for (Span name, value; take_tag(&rest, &name, &value);)
        add_tag(reader, name, value);
    if (reader->is_folded && rest.at > title.end)
        pass_line_comments(reader, rest);
    *moves = move_file_without_prose(reader, rest);
    reader_pass_lines(reader, (Span){moves->end, rest.end});
    reader->is_one_game = true;
    return true;
}

// Empty if there is none.
static Span tag_value(const Reader *reader, const char *name) {
    const char *value = record_tag(reader->record, RECORD_ROOT, name);
    return span_trim(span_of_string(value ? value : ""));
}

static bool refuse_tag(Reader *reader, const char *name, const char *expected) {
    return fault_set(reader->fault, FAULT_VALUE, NULL, "%s \"%s\" is not %s of %s", name,
                     text_quote(tag_value(reader, name)).text, expected, reader->game->name);
}

static bool read_rule(Reader *reader) {
    Span value = tag_value(reader, "Rule");
    for (int rule = 0; reader->game->rules[rule].name; rule++)
        if (span_equals(value, reader->game->rules[rule].name))
            reader->rule = rule;
    return span_is_empty(value) || reader->rule >= 0 || reader->file.rule >= 0 ||
           refuse_tag(reader, "Rule", "a rule");
}

static bool read_opening_rule(Reader *reader) {
    const GameTerm *rules = reader->game->opening_rules;
    Span value = tag_value(reader, "OpeningRule");
    for (int rule = 0; rules && rules[rule].name; rule++)
        if (span_equals(value, rules[rule].name)) {
            reader->record->setup.opening_rule = rule;
            return true;
        }
    return span_is_empty(value) || refuse_tag(reader, "OpeningRule", "an opening rule");
}

static bool read_size(Reader *reader) {
    Span value = tag_value(reader, "Size");
    int size;
    if (span_is_empty(value))
        return true;
    return span_take_number(&value, &size) && span_is_empty(value)
               ? reader_state_size(reader, size, size)
               : refuse_tag(reader, "Size", "a size");
}

static bool read_to_move(Reader *reader) {
    Span value = tag_value(reader, "ToMove");
    Side *to_move = &reader->record->setup.to_move;
    *to_move = span_is_empty(value) && reader->file.second_starts ? SIDE_SECOND : SIDE_NONE;
    for (Side side = SIDE_FIRST; side <= SIDE_SECOND; side++)
        if (span_equals(value, reader->game->sides[side].name))
            *to_move = side;
    return span_is_empty(value) || *to_move != SIDE_NONE || refuse_tag(reader, "ToMove", "a side");
}

static void read_board_and_state(Reader *reader) {
    Setup *setup = &reader->record->setup;
    Span board = tag_value(reader, "Board"), state = tag_value(reader, "State"), number = board;
    span_take_while(&number, is_digit); // in a team match, Board is the table's number
    if (!span_is_empty(number))
        setup->board = record_keep(reader->record, board);
    for (char *row = (char *)setup->board; row && (row = strchr(row, '/'));)
        *row = '\n';
    if (!span_is_empty(state))
        setup->state = record_keep(reader->record, state);
}

static bool read_dead(Reader *reader) {
    const Game *game = reader->game;
    const char *at = record_tag(reader->record, RECORD_ROOT, "Dead");
    Agreement *agreement = &reader->record->agreement;
    agreement->names_dead = at && game->agree;
    while (agreement->names_dead && *(at = skip_move_separators(at))) {
        Point point;
        if (agreement->dead_count == GAME_MAX_PIECES ||
            !game->read_point(game->size(reader->position), &at, &point, reader->fault))
            return refuse_tag(reader, "Dead", "a list of points");
        agreement->dead[agreement->dead_count++] = (Piece){SIDE_NONE, point};
    }
    return true;
}

bool pgn_names_game(const Game *game, Span name) {
    Quote quote = text_quote(name);
    for (char *gap; (gap = strpbrk(quote.text, " -"));)
        *gap = '_';
    name = span_of_string(quote.text);
    return span_equals(name, game->name) || (game->alias && span_equals(name, game->alias));
}

bool pgn_read_game(Reader *reader, Span moves) {
    Span name = tag_value(reader, "Game");
    if (!span_is_empty(name) && !pgn_names_game(reader->game, name) &&
        (reader->rule >= 0 || !span_is_empty(tag_value(reader, "Rule"))))
        return fault_set(reader->fault, FAULT_VALUE, NULL, "the game is \"%s\", not %s",
                         text_quote(name).text, reader->game->name);
    read_board_and_state(reader);
    return read_rule(reader) && read_opening_rule(reader) && read_size(reader) &&
           read_to_move(reader) && move_tree_read(reader, moves) && read_dead(reader);
}

static bool read_pgn(Reader *reader) {
    Span moves;
    return pgn_read_tags(reader, &moves) && pgn_read_game(reader, moves);
}

bool move_file_open(Reader *reader) {
    static const FileFormat pgn = {.read = read_pgn, .next = pgn_next_game};
    if (!reader_fold(reader))
        return false;
    reader->format = pgn_detect(reader->rest) ? &pgn : &MOVE_FILE_FORMAT;
    return !span_is_empty(span_trim(reader->rest)) ||
           fault_set(reader->fault, FAULT_UNREADABLE, NULL, "the record is empty");
}
