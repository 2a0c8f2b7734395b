// A list of moves such as "h8i9" or "1. h8 i9 2. j10", wherever it stands.
#include "engine/records/formats.h"

static const char separators[] = " \t\n\v\f,;_-|/>.\"'[]()";

typedef struct {
    Reader *reader;
    Span rest;
    bool is_numbered;
    int number; // the latest move number
    int slots;  // moves, and PlayOK's stand-ins for them, since that number
    int labels; // moves that came after their colour
} MoveList;

static bool is_word_character(int c) {
    return !is_space(c) && c != ',' && c != ';';
}

static bool refuse_word(MoveList *list) {
    Span rest = list->rest;
    return reader_unreadable_move(list->reader, span_take_while(&rest, is_word_character),
                                  "a square such as h8");
}

static bool refuse_colours(MoveList *list) {
    return reader_unreadable(list->reader, list->rest,
                             "the colours do not alternate from black at move %d; separate lists "
                             "of stones go in the fields black and white",
                             list->reader->record->move_count + 1);
}

static bool read_square(MoveList *list) {
    Reader *reader = list->reader;
    if (list->labels > 0 && list->labels != reader->record->move_count + 1)
        return refuse_colours(list);
    Span written = list->rest;
    int col = to_lower(*list->rest.at++) - 'a';
    int number = 0;
    span_take_number(&list->rest, &number);
    written.end = list->rest.at;
    span_skip_any(&list->rest, "!?");
    list->slots++;
    int size = reader->record->size;
    bool is_size_assumed = reader->options.size == 0 && reader->record->format != RECORD_RIF;
    bool fits_larger_board = number > 0 && number <= BOARD_MAX_SIZE && col < BOARD_MAX_SIZE;
    if (is_size_assumed && fits_larger_board && !reader_is_on_board(reader, size - number, col))
        return reader_illegal_move(
            reader, written,
            "the square is off the %dx%d board; give size if the board is larger%s", size, size,
            col == size ? " (column i counts here, though Go software skips it)" : "");
    return reader_play(reader, size - number, col, written);
}

static bool take_result(Span *rest) {
    Span after = *rest;
    if (!span_take(&after, "1-0") && !span_take(&after, "0-1") && !span_take(&after, "1/2-1/2") &&
        !span_take(&after, "0.5-0.5") && !span_take(&after, "*"))
        return false;
    span_skip_any(&after, separators);
    if (!span_is_empty(after))
        return false;
    *rest = after;
    return true;
}

// The numbers must run on, or else a move that lost its letter, or a lost line, would go unnoticed.
// They may count moves, pairs or lines, and a list that continues a game need not start at 1.
static bool read_move_number(MoveList *list) {
    Span after = list->rest;
    int number = 0;
    span_take_number(&after, &number);
    bool is_marked = span_starts_with_any(after, ".):") && !is_digit(span_peek(after, 1));
    bool is_first = !list->is_numbered;
    if (!is_marked && (is_first ? number != 1 || list->slots > 0 : number != list->number + 1))
        return refuse_word(list);
    int step = number - list->number;
    bool runs_on = step == 1 || step == list->slots || step * 2 == list->slots ||
                   (step == 0 && span_take(&after, "..."));
    if (!is_first && (!runs_on || list->slots == 0))
        return reader_unreadable(list->reader, list->rest,
                                 "a move is missing, or misnumbered, between numbers %d and %d",
                                 list->number, number);
    span_take(&after, ":");
    list->rest = after;
    list->is_numbered = true;
    list->number = number;
    list->slots = 0;
    return true;
}

static Side side_named(Span word) {
    if (span_equals(word, "black") || span_equals(word, "b"))
        return SIDE_FIRST;
    return span_equals(word, "white") || span_equals(word, "w") ? SIDE_SECOND : SIDE_NONE;
}

// A colour labels the next move; but spelled out in a numbered list, it is a choice in Swap2.
static bool read_word(MoveList *list) {
    Reader *reader = list->reader;
    Span after = list->rest;
    Span word = span_take_while(&after, is_letter);
    bool has_colon = span_take(&after, ":") || span_take(&after, "=");
    Side side = side_named(word);
    if (span_equals(word, "pass"))
        return reader_illegal_move(reader, word, "gomoku has no pass");
    if (side == SIDE_NONE) {
        if (!has_colon || !span_equals(word, "moves") || reader->record->move_count > 0)
            return refuse_word(list);
    } else if (list->is_numbered && !has_colon && span_length(word) > 1) {
        list->slots++;
    } else if (!has_colon && span_length(word) == 1) { // more likely a square without its row
        return refuse_word(list);
    } else if (side != reader_side_to_move(reader)) {
        return refuse_colours(list);
    } else {
        list->labels++;
    }
    list->rest = after;
    return true;
}

// Two numbers with only separators between them, of which neither marks a move's number.
static bool starts_with_coordinates(Span text) {
    int number;
    span_skip_any(&text, " \t\n\"[(");
    if (!span_take_number(&text, &number))
        return false;
    span_skip_any(&text, " \t,;");
    return span_take_number(&text, &number);
}

bool move_list_is_letter_pairs(const Reader *reader, Span text) {
    span_skip_any(&text, separators);
    int first = span_peek(text, 0) >= 'a' ? 'a' : 'A'; // a word in mixed case is a word
    int pairs = 0;
    for (; !span_is_empty(text); span_skip_any(&text, separators)) {
        if (!reader_is_on_board(reader, span_peek(text, 1) - first, span_peek(text, 0) - first))
            return false;
        text.at += 2;
        pairs++;
    }
    return pairs > 0;
}

static bool read_letter_pairs(Reader *reader, Span text) {
    reader_note(reader, "pairs of letters are SGF points: column, then row from the top");
    for (span_skip_any(&text, separators); !span_is_empty(text); span_skip_any(&text, separators)) {
        Span pair = {text.at, text.at + 2};
        if (!reader_play(reader, to_lower(pair.at[1]) - 'a', to_lower(pair.at[0]) - 'a', pair))
            return false;
        text.at = pair.end;
    }
    return true;
}

static bool starts_line(const MoveList *list) {
    const char *at = list->rest.at;
    while (at > list->reader->text.at && (at[-1] == ' ' || at[-1] == '\t'))
        at--;
    return at > list->reader->text.at && at[-1] == '\n';
}

static bool read_token(MoveList *list) {
    int first = span_peek(list->rest, 0);
    Span comment;
    if (first == '#' && starts_line(list) && span_take_line(&list->rest, &comment))
        reader_pass_line(list->reader, comment);
    else if (span_take(&list->rest, "--"))
        list->slots += list->is_numbered;
    else if (span_starts_with_any(list->rest, separators))
        list->rest.at++;
    else if (is_letter(first))
        return is_digit(span_peek(list->rest, 1)) ? read_square(list) : read_word(list);
    else if (!take_result(&list->rest))
        return is_digit(first) ? read_move_number(list) : refuse_word(list);
    return true;
}

bool move_list_read(Reader *reader, Span text) {
    if (move_list_is_letter_pairs(reader, text))
        return read_letter_pairs(reader, text);
    if (starts_with_coordinates(text))
        return reader_unreadable(
            reader, span_trim(text),
            "\"%s\" is ambiguous: pairs of numbers may count from 0, from 1 or "
            "from the centre; write squares such as h8, or send the whole file "
            "with its header",
            text_quote(span_trim(text)).text);
    MoveList list = {.reader = reader, .rest = text};
    while (!span_is_empty(list.rest))
        if (!read_token(&list))
            return false;
    return true;
}
