// A list of moves such as "h8i9" or "1. h8 i9 2. j10", wherever it stands.
#include "engine/records/formats.h"
#include "engine/records/gaps.h"
#include "engine/records/move_lines.h"

enum { SWAP2_STONES = 5 };

typedef struct {
    Reader *reader;
    Span text, rest;
    bool is_numbered;
    int number;     // the latest move number
    int slots;      // moves, and PlayOK's stand-ins for them, since that number
    int per_number; // how many of those each number has stood for; 0 before the second
    int numbers;    // how many numbers have borne that out
    int labels;     // moves that came after their colour
    Gaps gaps;
    MoveLines lines;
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
                             "the colours do not alternate from %s at move %d; separate lists "
                             "of stones go in the fields black and white",
                             reader_side_name(list->reader->record->to_move),
                             list->reader->record->move_count + 1);
}

// Numbers, tags and XML each tell where a game ends.
static bool lines_may_be_games(const MoveList *list) {
    return !list->is_numbered && list->reader->record->format == RECORD_MOVE_STRING;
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
    if (!gaps_before_move(&list->gaps, reader) ||
        (lines_may_be_games(list) && !move_lines_add(&list->lines, reader, list->text, written)))
        return false;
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
    span_skip_any(&after, MOVE_LIST_SEPARATORS);
    if (!span_is_empty(after))
        return false;
    *rest = after;
    return true;
}

static bool refuse_numbers(MoveList *list, int from, int to) {
    return reader_unreadable(list->reader, list->rest,
                             "a move is missing, or misnumbered, between numbers %d and %d", from,
                             to);
}

// The numbers must run on, or else a pass, a move that lost its letter or a lost line would go
// unnoticed. They may count moves, pairs or lines, but the same throughout.
static bool check_step(MoveList *list, int number) {
    int step = number - list->number;
    int per_number = step > 0 && list->slots % step == 0 ? list->slots / step : 0;
    if (per_number == 0 || (step > 1 && per_number > 2) ||
        (list->numbers > 0 && per_number != list->per_number))
        return refuse_numbers(list, list->number, number);
    list->per_number = per_number;
    list->numbers++;
    return true;
}

// Only the field `moves` can continue a game, and so start past 1.
static bool check_first_number(MoveList *list, int number) {
    if (list->slots > 0 && number * list->slots != 1) { // in "h8(1)" each number follows its move
        list->number = 1;
        return check_step(list, number);
    }
    return number <= 1 || list->reader->may_continue_game ||
           reader_unreadable(list->reader, list->rest,
                             "the moves start at number %d: the game's beginning is missing",
                             number);
}

// "2... g7" is white's half of pair 2.
static bool take_white_half(MoveList *list, Span *after) {
    Span dots = *after;
    span_skip_any(&dots, ". \t");
    if (span_is_empty(span_find((Span){after->at, dots.at}, "...")))
        return true;
    if (reader_side_to_move(list->reader) != SIDE_SECOND)
        return reader_refuse_pass(list->reader, span_of_string("..."));
    *after = dots;
    list->slots = 1;
    return true;
}

static bool read_move_number(MoveList *list) {
    Span after = list->rest;
    int number = 0;
    span_take_number(&after, &number);
    bool is_marked = span_starts_with_any(after, ".):") && !is_digit(span_peek(after, 1));
    bool is_first = !list->is_numbered;
    if (!is_marked && (is_first ? number != 1 || list->slots > 0 : number != list->number + 1))
        return refuse_word(list);
    bool is_same_pair = !is_first && number == list->number && list->slots == 1;
    if (!is_same_pair && !(is_first ? check_first_number : check_step)(list, number))
        return false;
    list->slots = 0;
    if (!take_white_half(list, &after))
        return false;
    if (is_same_pair && list->slots == 0)
        return refuse_numbers(list, number, number);
    span_take(&after, ":");
    list->rest = after;
    list->is_numbered = true;
    list->number = number;
    return true;
}

// In "1. h8 2. i9 j10" only the last number shows that they count pairs.
static bool check_last_number(MoveList *list) {
    return list->numbers != 1 || list->number != 2 || list->slots <= list->per_number ||
           refuse_numbers(list, 1, 2);
}

static Side side_named(Span word) {
    if (span_equals(word, "black") || span_equals(word, "b"))
        return SIDE_FIRST;
    return span_equals(word, "white") || span_equals(word, "w") ? SIDE_SECOND : SIDE_NONE;
}

// A colour labels the next move; but spelled out in the opening of a numbered list whose first move
// has no label, it is a choice in Swap2.
static bool may_be_choice(const MoveList *list, Span after) {
    int stones = list->reader->record->move_count;
    span_skip_spaces(&after);
    bool labels_first_move = stones == 0 && is_digit(span_peek(after, 1));
    return list->is_numbered && list->labels == 0 && stones <= SWAP2_STONES && !labels_first_move;
}

static bool read_word(MoveList *list) {
    Reader *reader = list->reader;
    Span after = list->rest;
    Span word = span_take_while(&after, is_letter);
    bool has_colon = span_take(&after, ":") || span_take(&after, "=");
    Side side = side_named(word);
    if (span_equals(word, "pass"))
        return reader_refuse_pass(reader, word);
    if (side == SIDE_NONE) {
        if (!has_colon || !span_equals(word, "moves") || reader->record->move_count > 0)
            return refuse_word(list);
    } else if (!has_colon && span_length(word) > 1 && may_be_choice(list, after)) {
        gaps_add_choice(&list->gaps);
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

static void take_separator(MoveList *list) {
    int open_slots = list->gaps.open_slots;
    gaps_take_separator(&list->gaps, list->text, &list->rest);
    list->slots += list->gaps.open_slots - open_slots;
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
    else if (span_starts_with_any(list->rest, MOVE_LIST_SEPARATORS))
        take_separator(list);
    else if (is_letter(first))
        return is_digit(span_peek(list->rest, 1)) ? read_square(list) : read_word(list);
    else if (!take_result(&list->rest))
        return is_digit(first) ? read_move_number(list) : refuse_word(list);
    return true;
}

bool move_list_read(Reader *reader, Span text) {
    if (letter_pairs_detect(reader, text))
        return letter_pairs_read(reader, text);
    if (starts_with_coordinates(text))
        return reader_unreadable(
            reader, span_trim(text),
            "\"%s\" is ambiguous: pairs of numbers may count from 0, from 1 or "
            "from the centre; write squares such as h8, or send the whole file "
            "with its header",
            text_quote(span_trim(text)).text);
    MoveList list = {.reader = reader, .text = text, .rest = text};
    while (!span_is_empty(list.rest))
        if (!read_token(&list))
            return false;
    return gaps_end(&list.gaps, reader) && check_last_number(&list) &&
           move_lines_end(&list.lines, reader);
}
