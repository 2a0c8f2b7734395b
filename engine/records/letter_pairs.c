// A game as SGF's letter pairs with nothing else: "hhigjf", or "hh ig jf".
#include "engine/records/formats.h"
#include "engine/records/gaps.h"
#include "engine/records/move_lines.h"

enum { PAIR = 2, MORE_PAIRS_THAN_A_WORD = 8 };

static bool is_within_a_line(int c) {
    return c != '\n' && c > 0 && strchr(MOVE_LIST_SEPARATORS, c);
}

// Every pair stands alone, or else every line is one word: "good game" is neither.
static bool is_evenly_spaced(Span text) {
    bool has_long_word = false, has_spaces = false;
    while (!span_is_empty(text)) {
        has_long_word |= span_length(span_take_while(&text, is_letter)) > PAIR;
        Span gap = span_take_while(&text, is_within_a_line);
        has_spaces |= !span_is_empty(gap) && is_letter(span_peek(text, 0));
        span_skip_any(&text, MOVE_LIST_SEPARATORS);
    }
    return !has_long_word || !has_spaces;
}

// "game" and "none" are pairs too. But no word is as long as a game, and words do not start with a
// double letter, as a game that opens at the centre or on that diagonal does.
static bool is_unlike_a_word(const Reader *reader, Span text, int pairs) {
    int col = to_lower(span_peek(text, 0)) - 'a', row = to_lower(span_peek(text, 1)) - 'a';
    int size = reader->record->size;
    bool is_centre = col == size / 2 || col == (size - 1) / 2;
    return pairs >= MORE_PAIRS_THAN_A_WORD || (col == row && (is_centre || pairs > 1));
}

bool letter_pairs_detect(const Reader *reader, Span text) {
    span_skip_any(&text, MOVE_LIST_SEPARATORS);
    int first = span_peek(text, 0) >= 'a' ? 'a' : 'A'; // a word in mixed case is a word
    int pairs = 0;
    for (Span rest = text; !span_is_empty(rest); span_skip_any(&rest, MOVE_LIST_SEPARATORS)) {
        if (!reader_is_on_board(reader, span_peek(rest, 1) - first, span_peek(rest, 0) - first))
            return false;
        rest.at += PAIR;
        pairs++;
    }
    return pairs > 0 && is_evenly_spaced(text) && is_unlike_a_word(reader, text, pairs);
}

bool letter_pairs_read(Reader *reader, Span text) {
    reader_note(reader, "pairs of letters are SGF points: column, then row from the top");
    MoveLines lines = {0};
    Gaps gaps = {0};
    for (Span rest = text; !span_is_empty(rest);) {
        if (!is_letter(*rest.at)) {
            gaps_take_separator(&gaps, text, &rest);
            continue;
        }
        Span pair = {rest.at, rest.at + PAIR};
        if (!gaps_before_move(&gaps, reader) || !move_lines_add(&lines, reader, text, pair) ||
            !reader_play(reader, to_lower(pair.at[1]) - 'a', to_lower(pair.at[0]) - 'a', pair))
            return false;
        rest.at = pair.end;
    }
    return gaps_end(&gaps, reader) && move_lines_end(&lines, reader);
}
