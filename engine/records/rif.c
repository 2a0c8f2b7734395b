// RenjuNet's XML, from one <game> element to the whole database. Only the first game's moves and
// rule matter, so this walks from tag to tag and builds no tree; entities are never expanded.
#include "engine/records/formats.h"
#include "engine/records/rule_name.h"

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

// Empty if the tag has no such attribute.
static Span attribute(Span tag, const char *name) {
    while (!span_is_empty(tag = span_find(tag, "="))) {
        const char *end = tag.at++;
        while (is_space(end[-1])) // no further than the tag's name
            end--;
        Span key = {end, end};
        while (is_alphanumeric(key.at[-1]))
            key.at--;
        span_skip_spaces(&tag);
        bool is_quoted = span_starts_with_any(tag, "\"'");
        Span value = span_take_while(&tag, is_alphanumeric);
        if (is_quoted) {
            char quote[] = {*tag.at++, '\0'};
            value = (Span){tag.at, span_find(tag, quote).at};
            tag.at = value.end;
        }
        if (span_equals(key, name))
            return span_trim(value);
    }
    return tag;
}

// The start tag of the element of that name that has that id; empty if there is none.
static Span look_up(Span text, const char *name, Span id) {
    Span tag;
    while (!span_is_empty(tag = take_start_tag(&text, name))) {
        Span its_id = attribute(tag, "id");
        if (!span_is_empty(id) && span_length(its_id) == span_length(id) &&
            memcmp(its_id.at, id.at, span_length(id)) == 0)
            break;
    }
    return tag;
}

static bool holds(Span text, const char *word) {
    return !span_is_empty(span_find(text, word));
}

// RenjuNet's gomoku is won by exactly five, and a "free" in its name is about the opening.
static bool read_rule_tag(Span tag, Rule *rule) {
    Span name = attribute(tag, "name"), category = attribute(tag, "category");
    if (holds(name, "freestyle") || holds(name, "free-style"))
        *rule = RULE_FREESTYLE;
    else if (holds(name, "gomoku") || span_equals(category, "2"))
        *rule = RULE_STANDARD;
    else if (span_equals(category, "1"))
        *rule = RULE_RENJU;
    else
        return rule_name_read(name, rule);
    return true;
}

// The rule of the last game that starts in `before_moves`, or else of its tournament.
static void read_rule(Reader *reader, Span before_moves) {
    Span game = {before_moves.at, before_moves.at};
    for (Span tag; !span_is_empty(tag = take_start_tag(&before_moves, "game"));)
        game = tag;
    Span id = attribute(game, "rule");
    if (span_is_empty(id))
        id = attribute(look_up(reader->text, "tournament", attribute(game, "tournament")), "rule");
    Rule rule = RULE_RENJU;
    if (!read_rule_tag(look_up(reader->text, "rule", id), &rule) && !span_is_empty(id) &&
        !reader->options.has_rule)
        reader_note(
            reader,
            "rule renju, since the file does not tell whether its rule %s is renju or gomoku",
            text_quote(id).text);
    reader_state_rule(reader, rule);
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
    read_rule(reader, (Span){reader->text.at, tag.at});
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
