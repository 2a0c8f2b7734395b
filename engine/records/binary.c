// The two binary formats, both of 15x15 boards only: RenLib's libraries and .pos files.
#include "engine/records/formats.h"

#include <stdio.h>

enum {
    SIZE = 15,
    RENLIB_HEADER_BYTES = 20,
    RENLIB_STRIDE = 16,
    RENLIB_CENTRE = 0x78,
    RENLIB_HAS_SIBLING = 0x80,
    RENLIB_IS_LEAF = 0x40,
    RENLIB_HAS_COMMENT = 0x20 | 0x08, // in the old style or the new
    RENLIB_NO_MOVE = 0x02,
    RENLIB_HAS_EXTENSION = 0x01,
    RENLIB_HAS_LABEL = 0x01, // in the extension's second byte
};

static bool play_byte(Reader *reader, int byte, int row, int col) {
    char written[sizeof "byte 255"];
    int length = snprintf(written, sizeof written, "byte %d", (unsigned char)byte);
    return reader_play(reader, row, col, (Span){written, written + length});
}

// Text fits the count byte by chance, but seldom holds that many different characters.
bool binary_pos_detect(Span bytes) {
    if (span_peek(bytes, 0) + 1 != (int)span_length(bytes) || span_is_empty(bytes))
        return false;
    bool is_seen[256] = {false};
    int repeats = 0;
    for (size_t i = 1; i < span_length(bytes); i++) {
        repeats += is_seen[span_peek(bytes, i)];
        is_seen[span_peek(bytes, i)] = true;
    }
    return repeats <= 1 + span_peek(bytes, 0) / 8;
}

bool binary_pos_read(Reader *reader) {
    if (!reader_state_size(reader, SIZE, SIZE))
        return false;
    for (size_t i = 1; i < span_length(reader->text); i++) {
        int byte = span_peek(reader->text, i);
        if (!play_byte(reader, byte, byte / SIZE, byte % SIZE))
            return false;
    }
    reader_note(reader, "squares numbered row by row, as RenLib does; Yixin-Board shows the "
                        "same file with rows and columns exchanged");
    return true;
}

bool renlib_detect(Span bytes) {
    return span_take(&bytes, "\xFFRenLib\xFF");
}

// Everything in a library comes in pairs of bytes.
static bool take_pair(Span *rest, int pair[2]) {
    if (span_length(*rest) < 2)
        return false;
    pair[0] = span_peek(*rest, 0);
    pair[1] = span_peek(*rest, 1);
    rest->at += 2;
    return true;
}

static bool skip_string(Span *rest) {
    for (int pair[2]; take_pair(rest, pair);)
        if (pair[0] == 0 || pair[1] == 0)
            return true;
    return false;
}

// Gives the position and the flags, and steps over the comment and the label.
static bool take_node(Span *rest, int node[2]) {
    int extension[2] = {0, 0};
    return take_pair(rest, node) &&
           (!(node[1] & RENLIB_HAS_EXTENSION) || take_pair(rest, extension)) &&
           (!(node[1] & RENLIB_HAS_COMMENT) || skip_string(rest)) &&
           (!(extension[1] & RENLIB_HAS_LABEL) || skip_string(rest));
}

static bool play_node(Reader *reader, int position, int flags) {
    if (position != 0 && !(flags & RENLIB_NO_MOVE))
        return play_byte(reader, position, (position - 1) / RENLIB_STRIDE,
                         (position - 1) % RENLIB_STRIDE);
    bool is_root = reader->record->move_count == 0;
    return is_root || reader_refuse_pass(reader, span_of_string("pass"));
}

// Nodes come depth first, so the main line is every node up to the first leaf.
bool renlib_read(Reader *reader) {
    Span rest = reader->text;
    if (renlib_detect(rest) && span_length(rest) >= RENLIB_HEADER_BYTES)
        rest.at += RENLIB_HEADER_BYTES;
    else if (span_peek(rest, 0) != RENLIB_CENTRE) // the oldest files have no header
        return fault_set(reader->fault, FAULT_UNREADABLE, NULL,
                         "the file does not start with a whole RenLib header");
    if (!reader_state_size(reader, SIZE, SIZE))
        return false;
    if (span_is_empty(rest))
        return true;
    int flags = 0;
    for (int node[2]; !(flags & RENLIB_IS_LEAF); flags |= node[1]) {
        if (!take_node(&rest, node))
            return fault_set(reader->fault, FAULT_UNREADABLE, NULL,
                             "the RenLib file is cut short after move %d",
                             reader->record->move_count);
        if (!play_node(reader, node[0], node[1]))
            return false;
    }
    if (flags & RENLIB_HAS_SIBLING)
        reader_note(reader, "read the main line, and passed over its variations");
    return true;
}
