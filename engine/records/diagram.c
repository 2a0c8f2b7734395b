// A board drawn in text: one flat string, or rows with any spacing, frame and labels.
#include "engine/records/formats.h"

#include <stdlib.h>
#include <uchar.h>

// Room for a flat string of a board just too large, so that its message can give the size.
enum { MAX_CELLS = 32 * 32, NO_LABEL = -1 };

typedef enum { CELL_BLACK, CELL_WHITE, CELL_EMPTY, CELL_SPACING, CELL_OTHER } Cell;

typedef struct {
    Span text;
    int label;
    int cell_count;
    int dash_count;  // of the cells
    int other_count; // of the characters that no row may hold
    Span first_other;
    uint8_t cells[MAX_CELLS];
} Line;

// Marks that could as well be empty squares. Only one reading makes the board square.
typedef struct {
    bool dashes_are_frame;
    bool labels_have_dots;
    bool numbers_are_empty; // the command line numbers a winning line; elsewhere they are stones
} Style;

typedef struct {
    Style style;
    int row_count;
    int width;
    int first_label;
    int last_label;
    bool has_ended; // by a line that is no row
    Span end_line;
    bool columns_skip_i;
    uint8_t cells[MAX_CELLS];
} Diagram;

static Cell cell_of(int character) {
    static const char32_t *const spellings[] = {
        [CELL_BLACK] = U"xX●⚫",
        [CELL_WHITE] = U"oO○◯⚪",
        [CELL_EMPTY] = U".nN-_+·・!",
        [CELL_SPACING] = U" \t,;:|\"'[]()│║",
    };
    for (Cell cell = CELL_BLACK; cell < CELL_OTHER; cell++)
        for (const char32_t *spelling = spellings[cell]; *spelling; spelling++)
            if (*spelling == (char32_t)character)
                return cell;
    return CELL_OTHER;
}

static void add_cell(Line *line, Cell cell) {
    if (line->cell_count < MAX_CELLS)
        line->cells[line->cell_count] = (uint8_t)cell;
    line->cell_count++;
}

// A number may stand before a row's cells, after them, or both.
static void scan_line(Span text, Style style, Line *line) {
    line->text = text;
    line->label = NO_LABEL;
    line->cell_count = line->dash_count = line->other_count = 0;
    Span closing_label = {0};
    while (!span_is_empty(text)) {
        Span start = text;
        if (style.numbers_are_empty && line->label != NO_LABEL && is_digit(*text.at)) {
            span_take_while(&text, is_digit);
            add_cell(line, CELL_EMPTY);
            continue;
        }
        if (is_digit(*text.at) && !closing_label.at && (line->cell_count || line->label < 0)) {
            span_take_number(&text, &line->label);
            if (style.labels_have_dots)
                span_take(&text, ".");
            closing_label = line->cell_count > 0 ? (Span){start.at, text.at} : closing_label;
            continue;
        }
        // The command line marks the best move so. A bare * is a stone to some and a point to
        // others.
        Cell cell = span_take(&text, "[*]") ? CELL_EMPTY : cell_of(text_take_character(&text));
        if (cell == CELL_SPACING)
            continue;
        if ((cell == CELL_OTHER || closing_label.at) && line->other_count++ == 0)
            line->first_other = closing_label.at ? closing_label : (Span){start.at, text.at};
        if (cell != CELL_OTHER)
            add_cell(line, cell);
        line->dash_count += *start.at == '-' || *start.at == '_' || *start.at == '+';
    }
}

// Includes a row with a slip in it, so that the slip is reported.
static bool is_row(const Line *line) {
    return line->cell_count > 2 * line->other_count;
}

// A line of dashes may be a frame or an empty row; "+---+" is always a frame.
static bool is_frame(const Line *line, bool dashes_are_frame) {
    bool is_dashes = line->dash_count == line->cell_count && line->other_count == 0;
    if (is_dashes && line->label == NO_LABEL &&
        (dashes_are_frame || line->cell_count == 0 || span_peek(line->text, 0) == '+'))
        return true;
    // Corners and edges from Unicode's box drawing.
    Span text = line->text;
    return line->cell_count == 0 && (span_take(&text, "\xE2\x94") || span_take(&text, "\xE2\x95"));
}

// How many letters the line has if they run on from a; else 0.
static int count_column_letters(Span line, bool *skips_i) {
    int count = 0;
    int next = 'a';
    while (!span_is_empty(line)) {
        int character = to_lower(text_take_character(&line));
        if (cell_of(character) == CELL_SPACING)
            continue;
        if (character != next && (next != 'i' || character != 'j'))
            return 0;
        *skips_i |= character != next;
        next = character + 1;
        count++;
    }
    return count;
}

static bool is_column_numbers(Span line) {
    for (const char *digit = "1234"; *digit; digit++) {
        span_skip_any(&line, " \t,;|0");
        if (!span_take(&line, (const char[]){*digit, '\0'}))
            return false;
    }
    span_skip_any(&line, " \t,;|0123456789");
    return span_is_empty(line);
}

static bool add_row(Reader *reader, Diagram *diagram, const Line *line) {
    int number = diagram->row_count + 1;
    if (diagram->has_ended || line->other_count > 0) {
        Span wrong = diagram->has_ended ? diagram->end_line : line->first_other;
        return reader_unreadable(
            reader, wrong, "\"%s\" in row %d of the board is not X, O or . for an empty square",
            text_quote(wrong).text, number);
    }
    if (number == 1) {
        diagram->width = line->cell_count;
        diagram->first_label = line->label;
    } else if (line->cell_count != diagram->width) {
        return fault_set(reader->fault, FAULT_POSITION, NULL,
                         "row %d of the board has %d squares, but the first row has %d", number,
                         line->cell_count, diagram->width);
    } else if ((line->label == NO_LABEL) != (diagram->first_label == NO_LABEL)) {
        return reader_unreadable(reader, line->text,
                                 "of rows 1 and %d of the board, only one has a number", number);
    } else if (line->label != NO_LABEL &&
               abs(line->label - diagram->first_label) != diagram->row_count) {
        return fault_set(reader->fault, FAULT_POSITION, NULL,
                         "row %d of the board is labelled %d: a row is missing or out of order",
                         number, line->label);
    }
    for (int col = 0, at = diagram->row_count * diagram->width;
         col < diagram->width && at < MAX_CELLS; col++)
        diagram->cells[at++] = line->cells[col];
    diagram->last_label = line->label;
    diagram->row_count++;
    return true;
}

// A puzzle's caption: "White to move".
static bool read_caption(Reader *reader, Span line) {
    for (Side side = SIDE_FIRST; side <= SIDE_SECOND; side++) {
        Span rest = span_find(line, reader_side_name(side));
        if (span_take(&rest, reader_side_name(side)) &&
            (span_take(&rest, " to move") || span_take(&rest, " to play"))) {
            reader->record->to_move = side;
            return true;
        }
    }
    return false;
}

// The command line's heading: "gomoku, renju, size 15: black to move".
static bool is_heading(Span line, Rule *rule) {
    if (!span_take(&line, "gomoku, "))
        return false;
    for (*rule = 0; *rule < RULE_COUNT; (*rule)++)
        if (span_take(&line, reader_rule_name(*rule)))
            return span_take(&line, ", size ");
    return false;
}

// Of several captions, the one nearest to the board counts.
static void read_prose(Reader *reader, Diagram *diagram, Span line) {
    Rule rule;
    if (diagram->row_count == 0 && is_heading(line, &rule)) {
        reader_state_rule(reader, rule);
        diagram->style.numbers_are_empty = true;
        read_caption(reader, line);
        return;
    }
    bool has_caption = diagram->row_count > 0 && reader->record->to_move != SIDE_NONE;
    if (has_caption || !read_caption(reader, line))
        reader_pass_line(reader, line);
}

static bool read_lines(Reader *reader, Diagram *diagram) {
    Line line;
    for (Span rest = reader->text, text; span_take_line(&rest, &text);) {
        bool skips_i = false;
        if (count_column_letters(text, &skips_i) >= BOARD_MIN_SIZE || is_column_numbers(text)) {
            diagram->columns_skip_i |= skips_i;
            continue;
        }
        scan_line(text, diagram->style, &line);
        if (is_frame(&line, diagram->style.dashes_are_frame))
            continue;
        if (is_row(&line)) {
            if (!add_row(reader, diagram, &line))
                return false;
            continue;
        }
        if (diagram->row_count > 0 && !diagram->has_ended) {
            diagram->has_ended = true;
            diagram->end_line = text;
            diagram->style.numbers_are_empty = false;
        }
        read_prose(reader, diagram, text);
    }
    return true;
}

static bool settle_size(Reader *reader, const Diagram *diagram) {
    if (diagram->row_count == 0)
        return fault_set(
            reader->fault, FAULT_UNREADABLE, NULL,
            "no board found in \"%s\": expected rows of X, O and . for an empty square",
            text_quote(span_trim(reader->text)).text);
    if (diagram->row_count > 1)
        return diagram->row_count == diagram->width
                   ? reader_state_size(reader, diagram->width, diagram->width)
                   : fault_set(reader->fault, FAULT_POSITION, NULL,
                               "the board has %d rows of %d squares, but must be square",
                               diagram->row_count, diagram->width);
    int size = 1;
    while ((size + 1) * (size + 1) <= diagram->width)
        size++;
    if (size * size != diagram->width)
        return fault_set(reader->fault, FAULT_POSITION, NULL,
                         "the board has %d squares, but %dx%d has %d and %dx%d has %d",
                         diagram->width, size, size, size * size, size + 1, size + 1,
                         (size + 1) * (size + 1));
    return reader_state_size(reader, size, size);
}

// The board is read as drawn. Labels only show that it is a part of a board, or that the answer's
// names for its squares will not be the diagram's.
static bool check_labels(Reader *reader, const Diagram *diagram) {
    int first = diagram->first_label;
    int last = diagram->last_label;
    if (diagram->columns_skip_i)
        reader_note(reader, "the board as drawn: its columns skip i, but the answer's do not");
    if (first == NO_LABEL)
        return true;
    if (diagram->row_count == 1)
        return fault_set(reader->fault, FAULT_UNREADABLE, NULL,
                         "the board holds the number %d, but its squares are X, O or .", first);
    if (first > 1 && last > 1)
        return fault_set(reader->fault, FAULT_POSITION, NULL,
                         "the rows are labelled %d to %d: the diagram must show the whole board",
                         first, last);
    if (last != 1)
        reader_note(reader,
                    "the board as drawn: its rows are labelled %d to %d, but the answer "
                    "counts them from 1 at the bottom",
                    first, last);
    return true;
}

static bool read_diagram(Reader *reader, Style style) {
    Record *record = reader->record;
    Diagram diagram = {.style = style};
    record->to_move = SIDE_NONE;
    reader->passed_line_count = 0;
    if (!read_lines(reader, &diagram) || !settle_size(reader, &diagram) ||
        !check_labels(reader, &diagram))
        return false;
    for (int i = 0; i < record->size * record->size; i++)
        if (diagram.cells[i] != CELL_EMPTY)
            square_set_add(&record->stones[diagram.cells[i]],
                           square_at(i / record->size, i % record->size));
    return true;
}

bool diagram_read(Reader *reader) {
    if (read_diagram(reader, (Style){0}))
        return true;
    Fault first_fault = *reader->fault;
    if (read_diagram(reader, (Style){.dashes_are_frame = true}) ||
        read_diagram(reader, (Style){.labels_have_dots = true}))
        return true;
    *reader->fault = first_fault;
    return false;
}

// Several rows, or a flat string. A rule of dashes under a title is neither.
bool diagram_detect(Span text) {
    enum { FLAT_CELLS = BOARD_MIN_SIZE * BOARD_MIN_SIZE };
    int rows = 0;
    Line line;
    Span next;
    for (int i = 0; i < READER_MAX_TITLE_LINES && span_take_line(&text, &next); i++) {
        scan_line(next, (Style){0}, &line);
        if (!is_row(&line) || line.cell_count < BOARD_MIN_SIZE)
            continue;
        bool is_flat = line.cell_count >= FLAT_CELLS && line.dash_count < line.cell_count;
        if (is_flat || ++rows == BOARD_MIN_SIZE - 1)
            return true;
    }
    return false;
}
