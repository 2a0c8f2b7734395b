#include "engine/records/sgf_tree.h"

#include "engine/records/text.h"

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

static Span find_tree(Span text) {
    for (text = span_find(text, "("); !span_is_empty(text); text = span_find(text, "(")) {
        text.at++;
        if (starts_with_nodes(text))
            return (Span){text.at - 1, text.end};
    }
    return text;
}

Span sgf_tree_find(Span text) {
    skip_blanks(&text);
    return starts_with_tree(text) || starts_with_nodes(text) ? text : find_tree(text);
}

static SgfTree start_tree(Span game, bool is_utf8) {
    return (SgfTree){.rest = game, .node = -1, .is_bare = *game.at == ';', .is_utf8 = is_utf8};
}

SgfTree sgf_tree_start(Span game) {
    return start_tree(game, text_is_utf8(game));
}

static bool starts_with_syntax(Span span) {
    skip_blanks(&span);
    return span_is_empty(span) || span_starts_with_any(span, ";)[") || starts_with_tree(span) ||
           starts_with_property(span);
}

// In GBK, Big5 and Shift JIS the second byte of a character can be ']' or '\\'; in Latin-1 the same
// bytes are syntax after an accented letter. CA[] is too often wrong to decide, so what follows
// does.
static bool is_second_byte(const SgfTree *tree, Span at) {
    if (tree->is_utf8 || (unsigned char)at.at[-1] < 0x80)
        return false;
    if (span_take(&at, "\\]"))
        return starts_with_syntax(at);
    return span_take(&at, "]") && !starts_with_syntax(at);
}

static bool take_value(SgfTree *tree) {
    Span rest = tree->rest;
    for (rest.at++; !span_is_empty(rest); rest.at++) {
        if (!span_starts_with_any(rest, "]\\") || is_second_byte(tree, rest))
            continue;
        if (*rest.at == ']') {
            tree->value = span_trim((Span){tree->rest.at + 1, rest.at});
            tree->written.end = tree->rest.at = rest.at + 1;
            return true;
        }
        rest.at += span_length(rest) > 1;
    }
    tree->problem = "this value has no closing ]";
    return false;
}

// The oldest files spell AB as AddBlack; one retyped in lower case spells it ab.
static void take_name(SgfTree *tree) {
    Span name = span_take_while(&tree->rest, is_alphanumeric);
    bool is_spelled_out = span_length(name) > 2;
    size_t length = 0;
    for (const char *at = name.at; at < name.end && length < sizeof tree->name - 1; at++)
        if (*at < 'a')
            tree->name[length++] = *at;
        else if (!is_spelled_out)
            tree->name[length++] = (char)(*at - 'a' + 'A');
    tree->name[length] = '\0';
    skip_blanks(&tree->rest);
}

// Steps past a parenthesis or a semicolon. False at the end of the game, or on a problem.
static bool take_punctuation(SgfTree *tree) {
    tree->written = (Span){0};
    if (span_take(&tree->rest, ";")) {
        tree->node += !tree->is_past_main_line;
    } else if (span_take(&tree->rest, "(")) {
        tree->depth++;
        tree->has_variations |= tree->is_past_main_line;
    } else if (tree->depth > 0 && span_take(&tree->rest, ")")) {
        tree->is_past_main_line = true;
        if (--tree->depth == 0 && !tree->is_bare)
            return false;
        Span next = tree->rest;
        if (take_token(&next, ";") || starts_with_property(next))
            tree->problem = "a node follows a variation, outside any parentheses";
    } else if (!span_is_empty(tree->rest)) {
        tree->problem = "expected a property such as B[hh]";
    } else if (tree->depth > 0) {
        tree->problem = "the game has no closing parenthesis: is the file cut short?";
    } else {
        return false;
    }
    return !tree->problem;
}

bool sgf_tree_next(SgfTree *tree) {
    for (;;) {
        skip_blanks(&tree->rest);
        bool is_further_value = tree->written.at && span_peek(tree->rest, 0) == '[';
        if (!is_further_value && !starts_with_property(tree->rest)) {
            if (!take_punctuation(tree))
                return false;
            continue;
        }
        tree->written.at = tree->rest.at;
        if (!is_further_value)
            take_name(tree);
        if (!take_value(tree))
            return false;
        if (!tree->is_past_main_line)
            return true;
    }
}

int sgf_tree_count_games(Span text) {
    bool is_utf8 = text_is_utf8(text);
    int count = 0;
    for (text = find_tree(text); !span_is_empty(text); text = find_tree(text)) {
        count++;
        SgfTree tree = start_tree(text, is_utf8);
        tree.is_past_main_line = true;
        sgf_tree_next(&tree);
        if (tree.problem)
            break;
        text = tree.rest;
    }
    return count;
}
