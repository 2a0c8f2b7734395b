// What the readers of all formats share: the record under construction, its notes and its faults.
#pragma once

#include "engine/records/record.h"
#include "engine/records/text.h"

enum {
    READER_USUAL_SIZE = 15,
    READER_MAX_TITLE_LINES = 64, // how far down a format's first line is looked for
};

typedef struct {
    RecordOptions options;
    Record *record;
    Fault *fault;
    Span text;              // the whole input
    bool may_continue_game; // it is the field `moves`, which may follow a set-up
    bool file_names_rule;
    SquareSet played;
    Span first_passed_line;
    int passed_line_count;
} Reader;

// Starts an empty record.
Reader reader_start(RecordOptions options, Record *record, Fault *fault);

// The functions that return bool give false on a fault.
bool reader_unreadable(Reader *reader, Span place, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// These three refuse the next move, which the file spells as `written`.
bool reader_unreadable_move(Reader *reader, Span written, const char *expected);
bool reader_illegal_move(Reader *reader, Span written, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
bool reader_refuse_pass(Reader *reader, Span written);

void reader_note(Reader *reader, const char *format, ...) __attribute__((format(printf, 2, 3)));
void reader_note_further_games(Reader *reader, int count);

// These gather the lines that hold no part of the game, and reader_note_passed_lines reports them.
void reader_pass_line(Reader *reader, Span line);
void reader_pass_lines(Reader *reader, Span lines);
void reader_note_passed_lines(Reader *reader);

// One of these two comes before any stone.
bool reader_state_size(Reader *reader, int width, int height);
void reader_assume_size(Reader *reader, int usual_size);

void reader_state_rule(Reader *reader, Rule rule);

bool reader_is_on_board(const Reader *reader, int row, int col);
Side reader_side_to_move(const Reader *reader);
bool reader_play(Reader *reader, int row, int col, Span written);

static inline const char *reader_side_name(Side side) {
    return side == SIDE_FIRST ? "black" : "white";
}

static inline const char *reader_rule_name(Rule rule) {
    static const char *const names[RULE_COUNT] = {"freestyle", "standard", "renju"};
    return names[rule];
}

static inline bool record_has_stones(const Record *record) {
    Square squares[BOARD_MAX_AREA];
    return square_set_list(&record->stones[SIDE_FIRST], squares) > 0 ||
           square_set_list(&record->stones[SIDE_SECOND], squares) > 0;
}
