// Files and pastes that are a list of moves and little else: with a title, with PlayOK's tags, in a
// link, or as offsets from the centre.
#include "engine/records/formats.h"

// What a line is made of.
typedef struct {
    int words;
    int squares;
    int stray_letters;
    bool starts_with_square;
} LineMakeup;

static bool is_word_character(int c) {
    return is_letter(c) || c >= 0x80;
}

// No board has a column x, so "15x15" holds no square.
static bool is_column(Span word) {
    return span_length(word) == 1 && is_letter(*word.at) && !span_equals(word, "x");
}

static LineMakeup makeup_of(Span line) {
    LineMakeup makeup = {0};
    while (!span_is_empty(line)) {
        Span word = span_take_while(&line, is_word_character);
        if (span_is_empty(word)) {
            line.at++;
        } else if (is_column(word) && is_digit(span_peek(line, 0))) {
            makeup.starts_with_square |= makeup.words == 0;
            makeup.squares++;
        } else if (span_length(word) < 3 && is_letter(*word.at) && !span_equals(word, "vs")) {
            makeup.stray_letters++;
        } else if (!span_equals(word, "black") && !span_equals(word, "white") &&
                   !span_equals(word, "moves") && !span_equals(word, "pass")) {
            makeup.words++;
        }
    }
    return makeup;
}

// A line of moves with a slip in it must be refused, not passed over. So prose is a comment, a line
// with more words than squares that does not start with one, or a date or a rule of dashes.
static bool is_prose(Span line) {
    if (span_take(&line, "#") || span_take(&line, "//"))
        return true;
    LineMakeup makeup = makeup_of(line);
    if (makeup.words > 0)
        return !makeup.starts_with_square && makeup.words >= makeup.squares;
    int digits = 0;
    for (const char *at = line.at; at < line.end; at++)
        digits += is_digit(*at);
    bool has_letters = makeup.squares + makeup.stray_letters > 0;
    bool has_numbers = digits > 0 && (digits < 6 || !span_is_empty(span_find(line, ",")));
    return !has_letters && !has_numbers && span_is_empty(span_find(line, "pass"));
}

// The last line with moves on it ends the list.
static Span without_closing_prose(Span text) {
    Span moves = {text.at, text.at};
    for (Span line; span_take_line(&text, &line);)
        if (!is_prose(line))
            moves.end = line.end;
    return moves;
}

// "8,-3, 6,-4": only a minus sign tells offsets from coordinates.
static bool is_offsets(Span line) {
    int count = 0;
    bool has_negative = false;
    for (int number; span_take_number(&line, &number); count++) {
        has_negative |= number < 0;
        if (!span_is_empty(line) && !span_starts_with_any(line, " \t,;"))
            return false;
        span_skip_any(&line, " \t,;");
    }
    return span_is_empty(line) && has_negative && count % 2 == 0;
}

static bool read_offsets(Reader *reader, Span line) {
    reader_note(reader, "pairs of numbers are offsets from the centre: right, then down");
    int centre = reader->record->size / 2;
    while (!span_is_empty(line)) {
        Span written = line;
        int x = 0, y = 0;
        span_take_number(&line, &x);
        span_skip_any(&line, " \t,;");
        span_take_number(&line, &y);
        written.end = line.at;
        span_skip_any(&line, " \t,;");
        if (!reader_play(reader, centre + y, centre + x, written))
            return false;
    }
    return true;
}

static bool is_within_parameter(int c) {
    return c > ' ' && !strchr("#&\"'<>", c);
}

// The moves in PlayOK's "?g=gm+h8i9#2"; empty if the line is no such link.
static Span moves_in_link(Span line) {
    line = span_find(line, "?g=gm");
    span_take(&line, "?g=gm");
    if (!span_take(&line, "+") && !span_take(&line, "%2B") && !span_take(&line, "%20"))
        return (Span){line.end, line.end};
    return span_take_while(&line, is_within_parameter);
}

static bool is_text(int c) {
    return c >= ' ' || is_space(c);
}

static bool refuse_file(Reader *reader) {
    return fault_set(reader->fault, FAULT_UNREADABLE, NULL,
                     "no game found in \"%s\": expected moves such as h8i9, a board diagram, or a "
                     "psq, rec, SGF, rif, RenLib, sav or PlayOK file",
                     text_quote(span_trim(reader->text)).text);
}

// Reads from `line`, the first that is not a title, to the end of `rest`.
static bool read_from_line(Reader *reader, Span line, Span rest) {
    Span moves = without_closing_prose((Span){line.at, rest.end});
    reader_pass_lines(reader, (Span){moves.end, rest.end});
    if (!move_list_read(reader, moves))
        return false;
    return reader->record->move_count > 0 || refuse_file(reader);
}

bool move_file_read(Reader *reader) {
    reader_assume_size(reader, READER_USUAL_SIZE);
    Span rest = reader->text;
    if (span_take_while(&rest, is_text).end != rest.end)
        return fault_set(reader->fault, FAULT_UNREADABLE, NULL,
                         "the file is binary, but is neither a RenLib library nor a whole .pos "
                         "file (which needs format=pos)");
    rest = reader->text;
    Span line;
    for (int i = 0; i < READER_MAX_TITLE_LINES && span_take_line(&rest, &line); i++) {
        Span link = moves_in_link(line);
        if (!span_is_empty(link) || is_offsets(line)) {
            reader_pass_lines(reader, rest);
            return span_is_empty(link) ? read_offsets(reader, line) : move_list_read(reader, link);
        }
        if (letter_pairs_detect(reader, (Span){line.at, rest.end}))
            return letter_pairs_read(reader, (Span){line.at, rest.end});
        if (!is_prose(line))
            return read_from_line(reader, line, rest);
        reader_pass_line(reader, line);
    }
    return refuse_file(reader);
}

// Consumes `[Name "` of a tag.
static bool take_tag_name(Span *line, Span *name) {
    if (!span_take(line, "["))
        return false;
    *name = span_take_while(line, is_letter);
    span_skip_spaces(line);
    return !span_is_empty(*name) && span_take(line, "\"");
}

static bool is_tag(Span line) {
    Span name;
    return take_tag_name(&line, &name);
}

// From the first tag that starts a line; empty if there is none.
static Span find_tag(Span text) {
    for (Span line; span_take_line(&text, &line);)
        if (is_tag(line))
            return (Span){line.at, text.end};
    return text;
}

bool playok_detect(Span text) {
    return !span_is_empty(find_tag(text));
}

// Consumes the tags, and gives the size in [GameType "61,15"], or 0.
static int take_tags(Span *rest) {
    int size = 0;
    Span line, name;
    for (Span after = *rest; span_take_line(&after, &line) && take_tag_name(&line, &name);) {
        int game;
        if (span_equals(name, "GameType") && span_take_number(&line, &game)) {
            span_skip_any(&line, " ,;");
            span_take_number(&line, &size);
        }
        // More tags, or the moves, may follow on the same line.
        Span tail = span_find(line, "\"]");
        span_skip_any(&tail, "\"] \t,;");
        after.at = tail.at;
        *rest = after;
    }
    return size;
}

bool playok_read(Reader *reader) {
    Span rest = playok_detect(reader->text) ? find_tag(reader->text) : reader->text;
    Span title = {reader->text.at, rest.at};
    if (!span_is_empty(without_closing_prose(title)))
        return reader_unreadable(reader, rest, "tags must come before the moves");
    reader_pass_lines(reader, title);
    int size = take_tags(&rest);
    if (size == 0)
        reader_assume_size(reader, READER_USUAL_SIZE);
    else if (!reader_state_size(reader, size, size))
        return false;
    Span further = find_tag(rest);
    Span moves = without_closing_prose((Span){rest.at, further.at});
    reader_pass_lines(reader, (Span){moves.end, further.at});
    int further_games = 0;
    for (; !span_is_empty(further); further = find_tag(further)) {
        take_tags(&further);
        further_games++;
    }
    reader_note_further_games(reader, further_games);
    return move_list_read(reader, moves);
}
