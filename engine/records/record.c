#include "engine/records/record.h"

#include "engine/records/formats.h"
#include "engine/records/sgf_tree.h"

#include <stdlib.h>

const char *const record_format_names[RECORD_FORMAT_COUNT + 1] = {
    [RECORD_MOVE_STRING] = "move_string",
    [RECORD_POS] = "pos",
    [RECORD_PSQ] = "psq",
    [RECORD_REC] = "rec",
    [RECORD_SGF] = "sgf",
    [RECORD_RIF] = "rif",
    [RECORD_RENLIB] = "renlib",
    [RECORD_SAV] = "sav",
    [RECORD_PLAYOK] = "playok",
    [RECORD_DIAGRAM] = "diagram",
};

// In order of detection: the surer signatures first. What has none is a move string.
static const struct {
    RecordFormat format;
    bool (*detect)(Span text);
    bool (*read)(Reader *reader);
} plain_formats[] = {
    {RECORD_PSQ, psq_detect, psq_read},          {RECORD_RIF, rif_detect, rif_read},
    {RECORD_PLAYOK, playok_detect, playok_read}, {RECORD_DIAGRAM, diagram_detect, diagram_read},
    {RECORD_SAV, sav_detect, sav_read},          {RECORD_REC, rec_detect, rec_read},
};

static bool is_format(const Reader *reader, RecordFormat format, bool (*detect)(Span)) {
    return reader->options.has_format ? reader->options.format == format : detect(reader->text);
}

static void fold(Reader *reader, Text *text) {
    text_fold(text);
    reader->text = text_span(*text);
}

// A request under a comment or in a code fence must not pass for a game with a title: its other
// fields would be lost. An SGF comment may hold anything.
static bool holds_json(Span text) {
    text.end = sgf_tree_find(text).at;
    for (Span line, rest = text; span_take_line(&rest, &line);) {
        Span object = {line.at, text.end};
        if (span_take(&object, "{")) {
            span_skip_spaces(&object);
            if (span_take(&object, "\""))
                return true;
        }
    }
    return false;
}

static bool read_any_text(Reader *reader, Text *text) {
    if (span_is_empty(span_trim(reader->text)))
        return fault_set(reader->fault, FAULT_UNREADABLE, NULL, "the record is empty");
    if (holds_json(reader->text))
        return fault_set(reader->fault, FAULT_UNREADABLE, NULL,
                         "this holds JSON, not a game file: a request must be in UTF-8 and start "
                         "with {, with no comment or code fence before it");
    // Before folding, which would turn a full-width bracket in a comment into syntax.
    if (is_format(reader, RECORD_SGF, sgf_detect)) {
        reader->record->format = RECORD_SGF;
        return sgf_read(reader);
    }
    fold(reader, text);
    for (size_t i = 0; i < sizeof plain_formats / sizeof *plain_formats; i++)
        if (is_format(reader, plain_formats[i].format, plain_formats[i].detect)) {
            reader->record->format = plain_formats[i].format;
            return plain_formats[i].read(reader);
        }
    reader->record->format = RECORD_MOVE_STRING;
    return move_file_read(reader);
}

static bool read_moves_field(Reader *reader, Text *text) {
    fold(reader, text);
    return move_list_read(reader, reader->text);
}

static bool read_board_field(Reader *reader, Text *text) {
    fold(reader, text);
    reader->record->format = RECORD_DIAGRAM;
    if (!diagram_read(reader))
        return false;
    if (reader->file_names_rule)
        reader_note(reader, "passed over %s in the board's heading: the field rule sets the rule",
                    reader_rule_name(reader->record->rule));
    return true;
}

static bool read_decoded(Reader *reader, Span bytes, bool (*read)(Reader *, Text *)) {
    Text text;
    if (!text_decode(bytes, &text, reader->fault))
        return false;
    reader->text = text_span(text);
    bool is_read = read(reader, &text);
    reader_note_passed_lines(reader);
    free(text.bytes);
    return is_read;
}

// Text that gave no move and is not even UTF-8 was more likely meant as the binary file.
static bool explain_broken_pos(Reader *reader, Span bytes) {
    if (reader->record->move_count > 0 || reader->fault->kind != FAULT_UNREADABLE ||
        text_is_utf8(bytes) || span_peek(bytes, 0) > READER_USUAL_SIZE * READER_USUAL_SIZE ||
        span_peek(bytes, 0) + 1 == (int)span_length(bytes))
        return false;
    return fault_set(reader->fault, FAULT_UNREADABLE, NULL,
                     "this is neither a move string nor a whole .pos file: its first byte counts "
                     "%d moves, but %zu bytes follow",
                     span_peek(bytes, 0), span_length(bytes) - 1);
}

// Binary .pos has no signature, so it is only what is left when the bytes are no move string.
static bool read_bytes(Reader *reader, Span bytes) {
    reader->text = bytes;
    if (is_format(reader, RECORD_RENLIB, renlib_detect)) {
        reader->record->format = RECORD_RENLIB;
        return renlib_read(reader);
    }
    if (read_decoded(reader, bytes, read_any_text))
        return true;
    if (reader->fault->kind == FAULT_MEMORY || reader->record->format != RECORD_MOVE_STRING)
        return false;
    bool is_named_pos = reader->options.has_format && reader->options.format == RECORD_POS;
    if (!binary_pos_detect(bytes))
        return is_named_pos && explain_broken_pos(reader, bytes);
    if (!is_named_pos)
        return fault_set(reader->fault, FAULT_UNREADABLE, NULL,
                         "this looks like a binary .pos file, which needs format=pos");
    *reader = reader_start(reader->options, reader->record, reader->fault);
    reader->text = bytes;
    reader->record->format = RECORD_POS;
    return binary_pos_read(reader);
}

static void settle_rule(Reader *reader) {
    Record *record = reader->record;
    if (!reader->options.has_rule) {
        if (!reader->file_names_rule)
            reader_note(reader, "rule freestyle, since the record gives none");
        return;
    }
    if (reader->file_names_rule && record->rule != reader->options.rule)
        reader_note(reader, "rule %s as asked, though the record gives %s",
                    reader_rule_name(reader->options.rule), reader_rule_name(record->rule));
    record->rule = reader->options.rule;
}

static bool check_size(int size, Fault *fault) {
    if (size != 0 && (size < BOARD_MIN_SIZE || size > BOARD_MAX_SIZE))
        return fault_set(fault, FAULT_VALUE, "size", "size is %d, but must be %d to %d", size,
                         BOARD_MIN_SIZE, BOARD_MAX_SIZE);
    return true;
}

static Span span_of(const char *bytes, size_t length) {
    const char *start = length > 0 ? bytes : "";
    return (Span){start, start + length};
}

bool record_read(const char *bytes, size_t length, RecordOptions options, Record *record,
                 Fault *fault) {
    Reader reader = reader_start(options, record, fault);
    if (!check_size(options.size, fault) || !read_bytes(&reader, span_of(bytes, length)))
        return false;
    settle_rule(&reader);
    if (record->to_move == SIDE_NONE && !record_has_stones(record))
        record->to_move = SIDE_FIRST;
    return true;
}

bool record_read_moves(const char *text, size_t length, int size, Side to_move, Record *record,
                       Fault *fault) {
    RecordOptions options = {.size = size != 0 ? size : READER_USUAL_SIZE};
    Reader reader = reader_start(options, record, fault);
    reader.may_continue_game = true;
    record->to_move = to_move;
    return check_size(size, fault) &&
           read_decoded(&reader, span_of(text, length), read_moves_field);
}

bool record_read_diagram(const char *text, size_t length, int size, Record *record, Fault *fault) {
    Reader reader = reader_start((RecordOptions){.size = size}, record, fault);
    return check_size(size, fault) &&
           read_decoded(&reader, span_of(text, length), read_board_field);
}
