// RenjuNet's XML, from one <game> element to the whole database. Only the text of the first <move>
// matters, so this walks from tag to tag and builds no tree; entities are never expanded.
#include "engine/records/formats.h"

// Steps past the next start tag of that name, and gives the tag. Empty if there is none.
static Span take_start_tag(Span *rest, const char *name) {
    for (*rest = span_find(*rest, "<"); span_take(rest, "<"); *rest = span_find(*rest, "<")) {
        if (span_take(rest, "!--"))
            *rest = span_find(*rest, "-->");
        else if (span_take(rest, "![CDATA["))
            *rest = span_find(*rest, "]]>");
        else if (span_take(rest, name) && span_starts_with_any(*rest, " \t\n/>")) {
            Span tag = {rest->at - 1, span_find(*rest, ">").at};
            rest->at = tag.end;
            span_take(rest, ">");
            return tag;
        }
    }
    return *rest;
}

bool rif_detect(Span text) {
    Span rest = text;
    return span_peek(span_trim(text), 0) == '<' || !span_is_empty(take_start_tag(&rest, "move"));
}

static bool read_move_element(Reader *reader, Span rest) {
    Span moves = {rest.at, span_find(rest, "</move").at};
    if (moves.end == rest.end)
        return reader_unreadable(reader, rest, "<move> is never closed: is the file cut short?");
    moves = span_trim(moves);
    if (span_take(&moves, "<![CDATA["))
        moves.end = span_find(moves, "]]>").at;
    return move_list_read(reader, moves);
}

bool rif_read(Reader *reader) {
    reader_pass_lines(reader, (Span){reader->text.at, span_find(reader->text, "<").at});
    Span rest = reader->text;
    Span tag = take_start_tag(&rest, "move");
    if (span_is_empty(tag))
        return fault_set(reader->fault, FAULT_UNREADABLE, NULL,
                         "no <move> element found: the only XML that is read is RenjuNet's .rif");
    reader_state_rule(reader, RULE_RENJU);
    bool is_empty_element = tag.end[-1] == '/';
    if (!reader_state_size(reader, READER_USUAL_SIZE, READER_USUAL_SIZE) ||
        !(is_empty_element || read_move_element(reader, rest)))
        return false;
    int further_games = 0;
    while (!span_is_empty(take_start_tag(&rest, "move")))
        further_games++;
    reader_note_further_games(reader, further_games);
    return true;
}
