// Feeds the same bytes to every reader of engine/records. Whatever one accepts must be a sound game
// that survives export, and whatever it says must be one whole line of UTF-8.
#include "engine/records/record.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

static void check_words(const char *text, size_t capacity) {
    size_t length = strlen(text);
    REQUIRE(length > 0 && length < capacity - 1);
    REQUIRE(fuzz_is_utf8(text, length));
    for (size_t i = 0; i < length; i++)
        REQUIRE((unsigned char)text[i] >= ' ');
}

static void check_squares(const Record *record) {
    Square squares[3 * BOARD_MAX_AREA];
    int count = square_set_list(&record->stones[SIDE_FIRST], squares);
    count += square_set_list(&record->stones[SIDE_SECOND], squares + count);
    REQUIRE(record->to_move != SIDE_NONE || (count > 0 && record->move_count == 0));
    for (int i = 0; i < record->move_count; i++)
        squares[count++] = record->moves[i];
    SquareSet seen = {{0}};
    for (int i = 0; i < count; i++) {
        REQUIRE(squares[i] >= SQUARE_FIRST && square_row(squares[i]) < record->size &&
                square_col(squares[i]) < record->size);
        REQUIRE(!square_set_has(&seen, squares[i]));
        square_set_add(&seen, squares[i]);
    }
}

static void check_round_trip(const Record *record, RecordFormat format) {
    char text[RECORD_EXPORT_SIZE];
    Fault fault;
    if (!record_export(record, format, text, &fault)) {
        REQUIRE(format != RECORD_SGF);
        return;
    }
    if (text[0] == '\0') {
        REQUIRE(format == RECORD_POS && record->move_count == 0);
        return;
    }
    Record again;
    RecordOptions options = {.size = format == RECORD_POS ? record->size : 0};
    REQUIRE(record_read(text, strlen(text), options, &again, &fault));
    REQUIRE(again.size == record->size && again.to_move == record->to_move);
    REQUIRE(again.rule == record->rule || format == RECORD_POS);
    REQUIRE(memcmp(again.stones, record->stones, sizeof again.stones) == 0);
    REQUIRE(again.move_count == record->move_count);
    REQUIRE(memcmp(again.moves, record->moves, sizeof(Square) * (size_t)again.move_count) == 0);
}

static void check_outcome(bool is_read, const Record *record, const Fault *fault) {
    if (!is_read) {
        check_words(fault->message, sizeof fault->message);
        REQUIRE(fault->kind == FAULT_UNREADABLE ||
                (fault->kind == FAULT_MOVE) == (fault->move_number > 0));
        return;
    }
    REQUIRE(record->size >= BOARD_MIN_SIZE && record->size <= BOARD_MAX_SIZE);
    REQUIRE(record->note_count < RECORD_MAX_NOTES);
    for (int i = 0; i < record->note_count; i++)
        check_words(record->notes[i], RECORD_NOTE_SIZE);
    check_squares(record);
    check_round_trip(record, RECORD_SGF);
    check_round_trip(record, RECORD_PSQ);
    check_round_trip(record, RECORD_POS);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    // The options come from the whole input, so that an ordinary game file is a seed as it is.
    unsigned sum = 0;
    for (size_t i = 0; i < size; i++)
        sum = sum * 31 + data[i];
    RecordOptions options = {
        .has_format = true,
        .format = (RecordFormat)(sum % RECORD_FORMAT_COUNT),
        .has_rule = sum >> 4 & 1,
        .rule = (Rule)((sum >> 5) % RULE_COUNT),
        .size = sum >> 7 & 1 ? (int)((sum >> 8) % (BOARD_MAX_SIZE + 2)) : 0,
    };
    const char *bytes = (const char *)data;
    Record record;
    Fault fault;
    check_outcome(record_read(bytes, size, (RecordOptions){0}, &record, &fault), &record, &fault);
    check_outcome(record_read(bytes, size, options, &record, &fault), &record, &fault);
    check_outcome(record_read_moves(bytes, size, options.size, SIDE_FIRST, &record, &fault),
                  &record, &fault);
    bool is_board = record_read_diagram(bytes, size, options.size, &record, &fault);
    if (is_board && record.to_move == SIDE_NONE) // left to the request, even with no stones
        record.to_move = SIDE_FIRST;
    check_outcome(is_board, &record, &fault);
    return 0;
}
