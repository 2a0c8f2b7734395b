#include "engine/records/link.h"

#include "engine/records/move_list.h"

static bool is_within_link(int c) {
    return c > ' ' && !strchr("\"'<>()[]", c);
}

static bool take_field(Span *fields, Span *name, Span *value) {
    Span field = {fields->at, span_find(*fields, "&").at};
    fields->at = field.end;
    if (!span_take(fields, "&amp;"))
        span_take(fields, "&");
    *value = span_find(field, "=");
    *name = (Span){field.at, value->at};
    span_take(value, "=");
    return !span_is_empty(field) || !span_is_empty(*fields);
}

Span link_field(Span fields, const char *wanted) {
    for (Span name, value; take_field(&fields, &name, &value);)
        if (span_equals(name, wanted))
            return value;
    return fields;
}

Span link_find(Span text) {
    while (text = span_find(text, "#"), span_take(&text, "#")) {
        Span fields = span_take_while(&text, is_within_link);
        if (!span_is_empty(link_field(fields, "moves")) ||
            !span_is_empty(link_field(fields, "board")) ||
            !span_is_empty(link_field(fields, "mode")))
            return fields;
    }
    return text;
}

static int hex_digit(int c) {
    return is_digit(c)                                ? c - '0'
           : to_lower(c) >= 'a' && to_lower(c) <= 'f' ? to_lower(c) - 'a' + 10
                                                      : -1;
}

// The value lasts as long as the record.
static Span decode(Record *record, Span value) {
    char *text = (char *)record_keep(record, value), *end = text;
    for (; !record->is_full && !span_is_empty(value); value.at++) {
        int high = hex_digit(span_peek(value, 1)), low = hex_digit(span_peek(value, 2));
        bool is_escape = *value.at == '%' && high >= 0 && low >= 0;
        *end++ = (char)(is_escape ? 16 * high + low : *value.at == '+' ? ' ' : *value.at);
        value.at += is_escape ? 2 : 0;
    }
    return (Span){text, end};
}

// Each field becomes the PGN tag of its name. A throw is for the move at `at`, if there is one.
static bool read_link(Reader *reader) {
    static const char *const of_the_page[] = {"at",    "branch", "mode",   "side", "level",
                                              "seed",  "clock",  "played", "left", "resume",
                                              "proof", "retry",  "puzzle", "",     NULL};
    static const char *const unread[] = {"black", "white", "record", NULL};
    Record *record = reader->record;
    Span fields = link_find(reader->text), moves = decode(record, link_field(fields, "moves"));
    bool is_at_end = span_is_empty(link_field(fields, "at"));
    for (Span name, value; take_field(&fields, &name, &value);) {
        if (span_is_one_of(name, unread) || span_equals(name, reader->game->sides[0].name) ||
            span_equals(name, reader->game->sides[1].name))
            return reader_unreadable(reader, name,
                                     "the link has the field %s: open it on the board, and copy "
                                     "the address from there",
                                     text_quote(name).text);
        if (!span_is_one_of(name, of_the_page) && !span_equals(name, "moves") &&
            (is_at_end || !span_equals(name, GAME_THROW_FIELD)))
            record_add_info(record,
                            span_equals(name, "to_move")        ? "ToMove"
                            : span_equals(name, "opening_rule") ? "OpeningRule"
                                                                : text_quote(name).text,
                            decode(record, value));
    }
    if (!record_tag(record, RECORD_ROOT, "OpeningRule"))
        reader->rule = 0; // a link leaves out the default
    reader->is_one_game = true;
    reader->text = moves;
    return record_check(record, reader->fault) && pgn_read_game(reader, moves);
}

static bool next_link(Reader *reader) {
    Span rest = {link_find(reader->rest).end, reader->rest.end};
    return reader_take_game(reader, span_is_empty(link_find(rest)) ? rest.end : rest.at);
}

const FileFormat LINK_FORMAT = {.read = read_link, .next = next_link};
