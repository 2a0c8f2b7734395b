// SGF's syntax, read and written. Nothing here recurses, so a tree may be of any depth.
#include "engine/records/sgf.h"

#include <stdlib.h>

enum { NAME_BYTES = 32, MOVES_PER_LINE = 12, QUOTED_END_BYTES = 18 };

static const char GAME_COMMENT[] = "GC";

typedef enum { TOKEN_VALUE, TOKEN_NODE, TOKEN_OPEN, TOKEN_CLOSE, TOKEN_END } Token;

typedef struct {
    Span rest;
    char name[NAME_BYTES]; // of the latest value
    Span value, written;
    const char
        *problem; // after TOKEN_END: NULL if the game was whole, else what is wrong at `rest`
    int depth, most_depth;
    bool is_bare; // the game has no parentheses of its own
    bool is_utf8;
    bool stops_at_root; // another game's first node is never taken for a variation
} Lexer;

// Text pasted from a web page is indented with no-break spaces.
static void skip_blanks(Span *span) {
    do
        span_skip_spaces(span);
    while (span_take(span, "\xC2\xA0") || span_take(span, "\xA0") ||
           span_take(span, "\xE3\x80\x80"));
}

// A name may hold digits: renju servers write 5A[..] for the fifth moves on offer.
static bool starts_with_property(Span span) {
    skip_blanks(&span);
    bool has_name = !span_is_empty(span_take_while(&span, is_alphanumeric));
    skip_blanks(&span);
    return has_name && span_peek(span, 0) == '[';
}

static bool take_token(Span *span, const char *token) {
    skip_blanks(span);
    return span_take(span, token);
}

static bool starts_with_tree(Span span) {
    return take_token(&span, "(") && take_token(&span, ";");
}

// Asks for a property, so that a smiley in a title does not pass for a game.
static bool starts_with_nodes(Span span) {
    bool has_node = false;
    while (take_token(&span, ";"))
        has_node = true;
    return has_node && starts_with_property(span);
}

static bool is_plain_value(int c) {
    return c >= ' ' && c <= '~' && c != '\\' && c != ']' && c != '[';
}

// Starts a game, by a property that only a root has.
static bool starts_with_root(Span span) {
    if (!take_token(&span, "(") || !take_token(&span, ";"))
        return false;
    if (!take_token(&span, "GM[") && !span_take(&span, "FF[") && !span_take(&span, "SZ[") &&
        !span_take(&span, "CA[") && !span_take(&span, "AP["))
        return false;
    span_take_while(&span, is_plain_value);
    return span_take(&span, "]");
}

// Cyberoro and the Nihon Ki-in leave out the first semicolon.
static bool starts_with_root_property(Span span) {
    skip_blanks(&span);
    for (size_t i = 0; i < 2; i++)
        if (span_peek(span, i) < 'A' || span_peek(span, i) > 'Z')
            return false;
    return span_peek(span, 2) == '[';
}

static Span find_tree(Span text) {
    for (text = span_find(text, "("); !span_is_empty(text); text = span_find(text, "(")) {
        text.at++;
        if (starts_with_nodes(text) || starts_with_root_property(text))
            return (Span){text.at - 1, text.end};
    }
    return text;
}

Span sgf_find(Span text) {
    skip_blanks(&text);
    return starts_with_tree(text) || starts_with_nodes(text) ? text : find_tree(text);
}

static bool starts_with_syntax(Span span) {
    skip_blanks(&span);
    return span_is_empty(span) || span_starts_with_any(span, ";)[\x1A") || starts_with_tree(span) ||
           starts_with_property(span);
}

// In GBK, Big5 and Shift JIS the second byte of a character can be ']' or '\\'; in Latin-1 the same
// bytes are syntax after an accented letter. CA[] is too often wrong to decide, so what follows
// does.
static bool is_second_byte(const Lexer *lexer, Span at) {
    if (lexer->is_utf8 || (unsigned char)at.at[-1] < 0x80)
        return false;
    if (span_take(&at, "\\]"))
        return starts_with_syntax(at);
    return span_take(&at, "]") && !starts_with_syntax(at);
}

static bool take_value(Lexer *lexer) {
    Span rest = lexer->rest;
    for (rest.at++; !span_is_empty(rest); rest.at++) {
        if (!span_starts_with_any(rest, "]\\") || is_second_byte(lexer, rest))
            continue;
        if (*rest.at == ']') {
            lexer->value = (Span){lexer->rest.at + 1, rest.at};
            lexer->written.end = lexer->rest.at = rest.at + 1;
            return true;
        }
        rest.at += span_length(rest) > 1;
    }
    lexer->problem = "this value has no closing ]";
    return false;
}

// The oldest files spell AB as AddBlack; one retyped in lower case spells it ab.
static void take_name(Lexer *lexer) {
    Span name = span_take_while(&lexer->rest, is_alphanumeric);
    bool is_spelled_out = span_length(name) > 2;
    size_t length = 0;
    for (const char *at = name.at; at < name.end && length < sizeof lexer->name - 1; at++)
        if (*at < 'a')
            lexer->name[length++] = *at;
        else if (!is_spelled_out)
            lexer->name[length++] = (char)(*at - 'a' + 'A');
    lexer->name[length] = '\0';
    skip_blanks(&lexer->rest);
}

static Token take_punctuation(Lexer *lexer) {
    lexer->written = (Span){0};
    if (span_take(&lexer->rest, ";"))
        return TOKEN_NODE;
    if (lexer->stops_at_root && lexer->depth > 0 && starts_with_root(lexer->rest)) {
        lexer->problem = "the game has no closing parenthesis";
        return TOKEN_END;
    }
    if (span_take(&lexer->rest, "(")) {
        lexer->most_depth += lexer->depth++ == lexer->most_depth;
        return TOKEN_OPEN;
    }
    if (lexer->depth == 0 && span_take(&lexer->rest, ")")) // only the first "(" is missing
        return TOKEN_END;
    if (span_take(&lexer->rest, ")")) {
        if (--lexer->depth == 0 && !lexer->is_bare)
            return TOKEN_END;
        Span next = lexer->rest;
        if (!take_token(&next, ";") && !starts_with_property(next))
            return TOKEN_CLOSE;
        lexer->problem = "a node follows a variation, outside any parentheses";
    } else if (!span_is_empty(lexer->rest)) {
        lexer->problem = "expected a property such as B[hh]";
    } else if (lexer->depth > 0) {
        lexer->problem = "the game has no closing parenthesis: is the file cut short?";
    }
    return TOKEN_END;
}

static Token next_token(Lexer *lexer) {
    skip_blanks(&lexer->rest);
    bool is_further_value = lexer->written.at && span_peek(lexer->rest, 0) == '[';
    if (!is_further_value && !starts_with_property(lexer->rest))
        return take_punctuation(lexer);
    lexer->written.at = lexer->rest.at;
    if (!is_further_value)
        take_name(lexer);
    return take_value(lexer) ? TOKEN_VALUE : TOKEN_END;
}

static Lexer start_lexer(const Reader *reader, Span game) {
    return (Lexer){.rest = game,
                   .is_bare = span_peek(game, 0) == ';',
                   .is_utf8 = reader->is_utf8,
                   .stops_at_root = reader->is_damaged};
}

static Lexer skip_game(const Reader *reader, Span game) {
    Lexer lexer = start_lexer(reader, game);
    while (next_token(&lexer) != TOKEN_END)
        continue;
    return lexer;
}

// Sets `is_utf8` for this game: a collection may be put together from files of several encodings.
static Lexer measure_game(Reader *reader, Span game) {
    reader->is_utf8 = true;
    Lexer end = skip_game(reader, game);
    if (!end.problem && text_is_utf8((Span){game.at, end.rest.at}))
        return end;
    reader->is_utf8 = false;
    Lexer legacy = skip_game(reader, game);
    reader->is_utf8 =
        text_is_utf8((Span){game.at, end.rest.at > legacy.rest.at ? end.rest.at : legacy.rest.at});
    return reader->is_utf8 ? end : legacy;
}

// A damaged game ends at the next root. From then on every game does, to keep the walk linear.
bool sgf_next_game(Reader *reader) {
    Span *rest = &reader->rest;
    if (span_is_empty(reader->unread) && !span_is_empty(*rest) && rest->end[-1] == '\x1A')
        rest->end--; // DOS's end of file
    Span game = sgf_find(*rest);
    Lexer end = measure_game(reader, game);
    if (!end.problem)
        return reader_take_game(reader, find_tree(end.rest).at);
    do
        game = find_tree((Span){game.at + 1, game.end});
    while (!span_is_empty(game) && !starts_with_root(game));
    reader->is_damaged |= !span_is_empty(game);
    return reader_take_game(reader, game.at);
}

// Drops the backslashes, and a line end that follows one.
static void unescape(char *text) {
    for (const char *at = text; (*text = *at) != '\0'; at++)
        if (*at != '\\' || !at[1])
            text++;
        else if (*++at == '\r' || *at == '\n')
            at += at[0] == '\r' && at[1] == '\n';
        else
            *text++ = *at;
}

// CA is often untrue, so it counts only in a file that is not UTF-8. Empty if there is none.
static Quote find_charset(Lexer lexer) {
    while (!lexer.is_utf8 && next_token(&lexer) != TOKEN_END)
        if (strcmp(lexer.name, "CA") == 0)
            return text_quote(span_trim(lexer.value));
    return (Quote){""};
}

static void add_value(Record *record, int node, const Lexer *lexer, const char *charset) {
    Text converted = {0};
    bool is_converted = *charset && text_convert(lexer->value, charset, &converted);
    RecordTag *tag = record_add_tag(record, node, lexer->name,
                                    is_converted ? text_span(converted) : lexer->value);
    free(converted.bytes);
    if (tag) {
        tag->written = lexer->written;
        unescape(record->text + tag->value);
    }
}

Side sgf_mover(const char *name) {
    return strcmp(name, "B") == 0 ? SIDE_FIRST : strcmp(name, "W") == 0 ? SIDE_SECOND : SIDE_NONE;
}

// `forks` has room for the node at which each open parenthesis stands. Some programs leave out
// semicolons, so a move gets a node of its own where it needs one.
static void build_tree(Record *record, Lexer lexer, int *forks) {
    Quote charset = find_charset(lexer);
    int node = RECORD_ROOT;
    bool has_root = false, needs_node = false, has_room_for_move = false;
    for (Token token; !record->is_full && (token = next_token(&lexer)) != TOKEN_END;) {
        Side mover = token == TOKEN_VALUE ? sgf_mover(lexer.name) : SIDE_NONE;
        if (token == TOKEN_OPEN) {
            forks[lexer.depth] = node;
            needs_node = has_root;
        } else if (token == TOKEN_CLOSE) {
            node = forks[lexer.depth + 1];
        } else if (!has_root) {
            has_root = true;
        } else if (token == TOKEN_NODE || needs_node ||
                   (mover != SIDE_NONE && !has_room_for_move)) {
            node = record_add_node(record, node, SIDE_NONE, MOVE_NONE);
            needs_node = false;
            has_room_for_move = true;
        }
        // A node's move is written before its other properties, so it cannot follow a set-up.
        has_room_for_move &=
            mover == SIDE_NONE && !(token == TOKEN_VALUE && record_is_set_up(lexer.name));
        if (token == TOKEN_VALUE)
            add_value(record, node, &lexer, charset.text);
    }
}

static Span last_bytes(Span text) {
    text = span_trim(text);
    return span_length(text) > QUOTED_END_BYTES ? (Span){text.end - QUOTED_END_BYTES, text.end}
                                                : text;
}

bool sgf_parse(Reader *reader) {
    Span game = sgf_find(reader->text);
    if (span_is_empty(game))
        return fault_set(reader->fault, FAULT_UNREADABLE, NULL,
                         "no SGF game found in \"%s\": one starts with \"(;\"",
                         text_quote(span_trim(reader->text)).text);
    Lexer end = skip_game(reader, game);
    if (end.problem && span_is_empty(end.rest))
        return fault_set(reader->fault, FAULT_UNREADABLE, NULL, "SGF after \"%s\": %s",
                         text_quote(last_bytes(game)).text, end.problem);
    if (end.problem)
        return reader_unreadable(reader, end.rest, "SGF at \"%s\": %s", text_quote(end.rest).text,
                                 end.problem);
    reader_pass_lines(reader, (Span){reader->text.at, game.at});
    if (span_is_empty(reader->rest))
        reader_pass_lines(reader, end.rest);
    int *forks = calloc((size_t)end.most_depth + 1, sizeof *forks);
    reader->record->is_full = !forks;
    if (forks)
        build_tree(reader->record, start_lexer(reader, game), forks);
    free(forks);
    return record_check(reader->record, reader->fault) && reader_choose_line(reader);
}

void sgf_scan(Span text, void (*visit)(void *context, const char *name, Span value),
              void *context) {
    Lexer lexer = {.rest = sgf_find(text)};
    lexer.is_bare = span_peek(lexer.rest, 0) != '(';
    for (Token token; (token = next_token(&lexer)) != TOKEN_END && token != TOKEN_CLOSE;)
        if (token == TOKEN_VALUE)
            visit(context, lexer.name, span_trim(lexer.value));
}

static bool is_property_name(const char *name) {
    return *name && !name[strspn(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789")];
}

static void add_escaped(StrBuf *out, const char *value) {
    for (; *value; value++) {
        const char escaped[] = {'\\', *value, '\0'};
        strbuf_add(out, escaped + (*value != ']' && *value != '\\'));
    }
}

// SGF's GC is for whatever else is known of a game, so it takes the tags that SGF cannot name.
static void write_game_comment(StrBuf *out, const Record *record) {
    strbuf_addf(out, "%s[", GAME_COMMENT);
    record_write_paragraphs(record, RECORD_ROOT, GAME_COMMENT, out, add_escaped);
    strbuf_add(out, record_tag(record, RECORD_ROOT, GAME_COMMENT) ? "\n" : "");
    record_write_other_tags(record, is_property_name, out, add_escaped);
    strbuf_add(out, "]");
}

static void write_node(StrBuf *out, const FileDialect *dialect, const Record *record, int index) {
    const RecordNode *node = &record->nodes[index];
    bool has_move = node->move != MOVE_NONE;
    bool is_decision = has_move && dialect->name_decision && node->move >= dialect->first_decision;
    strbuf_add(out, !has_move || is_decision ? ";" : node->side == SIDE_FIRST ? ";B" : ";W");
    if (is_decision) {
        strbuf_addf(out, SGF_DECISION "[%s]",
                    dialect->name_decision(node->move, record->setup.size).text);
    } else if (has_move && node->move == dialect->pass) {
        strbuf_add(out, "[]");
    } else if (has_move) {
        Point point = dialect->move_point(node->move);
        strbuf_addf(out, "[%c%c]", 'a' + point.col, 'a' + point.row);
    }
    bool has_other_tags = index == RECORD_ROOT && record_has_other_tags(record, is_property_name);
    const char *previous = "";
    for (int tag = node->tag; tag != RECORD_NONE; tag = record->tags[tag].next) {
        const char *name = record_text(record, record->tags[tag].name);
        if (!is_property_name(name) || record->tags[tag].is_foreign ||
            strcmp(name, TAG_COMMENT) == 0 || (has_other_tags && strcmp(name, GAME_COMMENT) == 0) ||
            (has_move && sgf_mover(name) != SIDE_NONE) ||
            (is_decision && strcmp(name, SGF_DECISION) == 0))
            continue;
        if (strcmp(name, previous) != 0)
            strbuf_addf(out, "%s%s", has_move ? "\n" : "", name);
        strbuf_add(out, "[");
        add_escaped(out, strcmp(name, "CA") == 0 ? "UTF-8"
                                                 : record_text(record, record->tags[tag].value));
        strbuf_add(out, "]");
        previous = name;
    }
    if (has_other_tags)
        write_game_comment(out, record);
    if (record_tag(record, index, TAG_COMMENT)) {
        strbuf_add(out, has_move ? "\nC[" : "C[");
        record_write_paragraphs(record, index, TAG_COMMENT, out, add_escaped);
        strbuf_add(out, "]");
    }
}

static bool is_variation(const RecordNode *nodes, int node) {
    return nodes[nodes[node].parent].child != nodes[nodes[node].parent].last_child;
}

// Closes the variations that end at a leaf, and returns the node that starts the next.
static int close_variations(StrBuf *out, const RecordNode *nodes, int node) {
    for (; node != RECORD_ROOT; node = nodes[node].parent) {
        if (is_variation(nodes, node))
            strbuf_add(out, ")");
        if (nodes[node].sibling != RECORD_NONE)
            return nodes[node].sibling;
    }
    return RECORD_NONE;
}

void sgf_write(const FileDialect *dialect, const Record *record, StrBuf *out) {
    const RecordNode *nodes = record->nodes;
    strbuf_add(out, nodes ? "(" : "(;");
    for (int node = nodes ? RECORD_ROOT : RECORD_NONE, count = 0; node != RECORD_NONE;) {
        if (node != RECORD_ROOT && is_variation(nodes, node)) {
            strbuf_add(out, "\n(");
            count = 1;
        } else if (node != RECORD_ROOT && count++ % MOVES_PER_LINE == 0) {
            strbuf_add(out, "\n");
        }
        write_node(out, dialect, record, node);
        node = nodes[node].child != RECORD_NONE ? nodes[node].child
                                                : close_variations(out, nodes, node);
    }
    strbuf_add(out, ")\n");
}
