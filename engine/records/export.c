#include "engine/gomoku/notation.h"
#include "engine/records/reader.h"

#include <stdarg.h>
#include <stdio.h>

enum {
    LONGEST_MOVE = sizeof "22,22,0\r\n" - 1,
    LONGEST_HEADER_AND_TRAILER = 200,
    SGF_MOVES_PER_LINE = 12,
};

_Static_assert(BOARD_MAX_AREA *LONGEST_MOVE + LONGEST_HEADER_AND_TRAILER < RECORD_EXPORT_SIZE,
               "every game must fit");

static const char *const rule_titles[RULE_COUNT] = {"Freestyle", "Standard", "Renju"};

typedef struct {
    char *text;
    size_t length;
} Output;

__attribute__((format(printf, 2, 3))) static void put(Output *output, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    output->length += (size_t)vsnprintf(output->text + output->length,
                                        RECORD_EXPORT_SIZE - output->length, format, arguments);
    va_end(arguments);
}

static void put_sgf_point(Output *output, Square square) {
    put(output, "[%c%c]", 'a' + square_col(square), 'a' + square_row(square));
}

static void put_sgf(Output *output, const Record *record) {
    static const char colours[] = "BW";
    put(output, "(;GM[4]FF[4]CA[UTF-8]SZ[%d]RU[%s]", record->size, rule_titles[record->rule]);
    for (Side side = SIDE_FIRST; side <= SIDE_SECOND; side++) {
        Square stones[BOARD_MAX_AREA];
        int count = square_set_list(&record->stones[side], stones);
        if (count > 0)
            put(output, "A%c", colours[side]);
        for (int i = 0; i < count; i++)
            put_sgf_point(output, stones[i]);
    }
    Side side = record->to_move;
    if (side != SIDE_NONE && (side == SIDE_SECOND || record_has_stones(record)))
        put(output, "PL[%c]", colours[side]);
    for (int i = 0; i < record->move_count; i++, side = side_other(side)) {
        put(output, "%s;%c", i % SGF_MOVES_PER_LINE == 0 ? "\n" : "", colours[side == SIDE_SECOND]);
        put_sgf_point(output, record->moves[i]);
    }
    put(output, ")\n");
}

// Only the group of Gomocup's trailer can carry the rule. Its status and result are "not given".
static void put_psq(Output *output, const Record *record) {
    put(output, "Piskvorky %dx%d, 0:0, 0\r\n", record->size, record->size);
    for (int i = 0; i < record->move_count; i++)
        put(output, "%d,%d,0\r\n", square_col(record->moves[i]) + 1,
            square_row(record->moves[i]) + 1);
    put(output, "Black\r\nWhite\r\n-1\r\n-1,%s\r\n", rule_titles[record->rule]);
}

bool record_export(const Record *record, RecordFormat format, char text[RECORD_EXPORT_SIZE],
                   Fault *fault) {
    Output output = {.text = text};
    const char *name = record_format_names[format];
    text[0] = '\0';
    if (format == RECORD_SGF) {
        put_sgf(&output, record);
        return true;
    }
    if (format != RECORD_PSQ && format != RECORD_POS && format != RECORD_MOVE_STRING)
        return fault_set(fault, FAULT_VALUE, "export", "cannot write %s: export pos, sgf or psq",
                         name);
    if (record_has_stones(record))
        return fault_set(fault, FAULT_VALUE, "export", "%s cannot hold set-up stones: export sgf",
                         name);
    if (record->to_move == SIDE_SECOND)
        return fault_set(fault, FAULT_VALUE, "export",
                         "%s cannot hold a game that white starts: export sgf", name);
    if (format == RECORD_PSQ)
        put_psq(&output, record);
    else
        for (int i = 0; i < record->move_count; i++)
            put(&output, "%s", square_name(record->moves[i], record->size).text);
    return true;
}
