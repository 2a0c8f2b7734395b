// Files that other programs wrote, against the moves in their index.
#include "engine/records/reader.h"
#include "tests/engine/records/expect.h"
#include "tests/support/data.h"

#include <criterion/criterion.h>
#include <stdio.h>

TestSuite(record_real_files, .timeout = 60);

static const cJSON *member(const cJSON *entry, const char *name) {
    return cJSON_GetObjectItemCaseSensitive(entry, name);
}

static Square square_of(const cJSON *name, int size) {
    const char *text = name->valuestring;
    return square_at(size - (int)strtol(text + 1, NULL, 10), text[0] - 'a');
}

static Record indexed_game(const cJSON *entry) {
    Record record = {.size = member(entry, "size")->valueint};
    const cJSON *name;
    cJSON_ArrayForEach(name, member(entry, "moves")) record.moves[record.move_count++] =
        square_of(name, record.size);
    for (Side side = SIDE_FIRST; side <= SIDE_SECOND; side++)
        cJSON_ArrayForEach(name, member(entry, reader_side_name(side)))
            square_set_add(&record.stones[side], square_of(name, record.size));
    if ((name = member(entry, "to_move")) && strcmp(name->valuestring, "white") == 0)
        record.to_move = SIDE_SECOND;
    for (Rule rule = 0; rule < RULE_COUNT; rule++)
        if ((name = member(entry, "rule")) && !strcmp(name->valuestring, reader_rule_name(rule)))
            record.rule = rule;
    return record;
}

// The index lists an invalid game up to its illegal move, or gives that move's number in its note.
static void expect_illegal_move(const cJSON *entry, Span bytes) {
    int number = cJSON_GetArraySize(member(entry, "moves"));
    if (number == 0)
        number = (int)strtol(strstr(member(entry, "note")->valuestring, "move ") + 5, NULL, 10);
    char words[32];
    sprintf(words, "move %d (", number);
    expect_fault_with(bytes, (RecordOptions){0}, FAULT_MOVE, words);
}

static void expect_indexed_game(const cJSON *entry, Span bytes) {
    const char *format = member(entry, "format")->valuestring;
    RecordOptions options = {.has_format = strcmp(format, "pos") == 0, .format = RECORD_POS};
    Record expected = indexed_game(entry);
    expect_game_with(bytes, options, summary_of(&expected).text);
    cr_expect_str_eq(record_format_names[read_or_fail(bytes, options).format], format);
}

Test(record_real_files, each_gives_its_indexed_moves) {
    cJSON *index = test_data_json_lines("records/index.jsonl");
    const cJSON *entry;
    cJSON_ArrayForEach(entry, index) {
        char name[256];
        snprintf(name, sizeof name, "records/%s", member(entry, "file")->valuestring);
        size_t length;
        char *bytes = test_read_file(test_data_path(name).text, &length);
        if (cJSON_IsFalse(member(entry, "valid")))
            expect_illegal_move(entry, (Span){bytes, bytes + length});
        else
            expect_indexed_game(entry, (Span){bytes, bytes + length});
        free(bytes);
    }
    cJSON_Delete(index);
}
