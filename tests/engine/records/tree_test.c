// The tree and the tags of a Record, and the cursor over a file's games.
#include <criterion/criterion.h>
#include <stdlib.h>

#include "engine/base/random.h"
#include "engine/records/game_file.h"
#include "engine/records/sgf.h"
#include "engine/registry.h"
#include "tests/engine/records/expect.h"

TestSuite(record_tree, .timeout = 120);

#define RENLIB_HEADER "\xFFRenLib\xFF\x03\x04\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF"

static GameFile file_of(Span bytes) {
    return (GameFile){bytes.at, span_length(bytes), .format = -1, .rule = -1};
}

static void read_tree(const Game *game, Span bytes, Record *record) {
    GameFile file = file_of(bytes);
    Fault fault;
    cr_assert(record_read(game, &file, record, NULL, &fault), "%s", fault.message);
}

static void expect_sgf(const char *name, Span bytes, const char *expected) {
    const Game *game = game_find(name);
    Record record;
    read_tree(game, bytes, &record);
    Summary written;
    StrBuf out = strbuf_init(written.text, sizeof written.text);
    sgf_write(game->dialect, &record, &out);
    cr_expect_str_eq(written.text, expected);
    record_free(&record);
}

Test(record_tree, sgf_keeps_its_tags_comments_and_variations) {
    static const char file[] = "(;GM[1]PB[A \\] B]XY[1][2]AB[aa]\n;W[pd]\nC[two\nlines \\\\]"
                               "\n(;B[dd];W[])\n(;B[zz]\n(;W[cc])\n(;AW[ee])))\n";
    expect_sgf("go", BYTES(file), file);
    expect_sgf("gomoku", BYTES("(;B[h8]W[ig]C[a\\\nb\\:](B[aa])(B[]))"),
               "(;\n;B[hh];W[ig]\nC[ab:]\n(;B[aa])\n(;B[]))\n");
}

Test(record_tree, ca_names_the_code_page_of_a_file_that_is_not_utf8) {
    expect_sgf("go", BYTES("(;PB[\xD6\xD0\x81\\]CA[GBK])"), "(;PB[中乗]CA[UTF-8])\n");
    expect_sgf("go", BYTES("(;CA[ISO-8859-1]PB[Jos\xE9])"), "(;CA[UTF-8]PB[José])\n");
    expect_sgf("go", BYTES("(;CA[GBK]PB[中])"), "(;CA[UTF-8]PB[中])\n");
    expect_sgf("go", BYTES("(;CA[none]PB[Jos\xE9])"), "(;CA[UTF-8]PB[Jos\xE9])\n");
}

Test(record_tree, every_format_gives_its_info) {
    expect_sgf("gomoku", BYTES("[Black \"A\"]\n[Result \"1-0\"]\n[GameType \"61,15\"]\n1. h8"),
               "(;PB[A]RE[1-0]GC[GameType: 61,15]\n;B[hh])\n");
    expect_sgf("gomoku", BYTES("Piskvorky 15x15\n8,8\nA\nB\n-1"), "(;PB[A]PW[B]\n;B[hh])\n");
    expect_sgf(
        "gomoku",
        BYTES("<game black='2' tournament='2' bresult='0.5'><move>h8</move><info>x</info>"
              "</game><player id='2' name='A' surname='B&amp;C'/>"
              "<tournament id='2' name='Cup' start='2020-01-02'/>"),
        "(;PB[A B&C]EV[Cup]DT[2020-01-02]RE[0]GC[tournament: 2\nbresult: 0.5]C[x]\n;B[hh])\n");
    expect_sgf("gomoku", BYTES(RENLIB_HEADER "\0\0\x78\x08odd\0\x79\x80\x01\x40\x68\x40"),
               "(;\n;B[hh]\nC[odd]\n(;W[ih];B[aa])\n(;W[hg]))\n");
}

Test(record_tree, random_trees_come_back_from_sgf) {
    const Game *go = game_find("go");
    Random random = {14};
    for (int round = 0; round < 100; round++) {
        Record made, read;
        record_init(&made);
        for (int i = 0; i < 60; i++) {
            Point point = {random_below(&random, 19), random_below(&random, 19)};
            int node =
                record_add_node(&made, i - random_below(&random, i < 5 ? i + 1 : 5),
                                (Side)random_below(&random, 2), go->dialect->point_move(point));
            record_set_tagf(&made, node, TAG_COMMENT, "%d%c", i, "]\\(;["[i % 5]);
        }
        Summary file;
        StrBuf out = strbuf_init(file.text, sizeof file.text);
        sgf_write(go->dialect, &made, &out);
        expect_sgf("go", span_of_string(file.text), file.text);
        read_tree(go, span_of_string(file.text), &read);
        cr_assert_eq(read.node_count, made.node_count);
        record_free(&made);
        record_free(&read);
    }
}

static Text repeat(Span start, Span part, int count) {
    Text text = {malloc(span_length(start) + (size_t)count * span_length(part)),
                 span_length(start)};
    memcpy(text.bytes, start.at, text.length);
    for (int i = 0; i < count; i++, text.length += span_length(part))
        memcpy(text.bytes + text.length, part.at, span_length(part));
    return text;
}

Test(record_tree, a_library_may_have_300000_nodes) {
    Text library = repeat(BYTES(RENLIB_HEADER "\x78\0"), BYTES("\x79\x80\x01\x40"), 150000);
    library.bytes[library.length - 3] = 0; // the last has no sibling
    Record record;
    read_tree(&GOMOKU, text_span(library), &record);
    cr_expect_eq(record.node_count, 300002);
    cr_expect_eq(record.move_count, 3);
    record_free(&record);
    free(library.bytes);
}

// Each file has a good game and a bad one by turns.
Test(record_tree, the_cursor_reads_every_game_whatever_the_one_before) {
    enum { PAIRS = 5000 };
    static const char *const pairs[] = {
        "(;B[hh];W[ig])\n(;B[hh];W[hh])\n",
        "Piskvorky 15x15\n8,8\n9,7\nPiskvorky 15x15\n8,8\n8,8\n",
        "[Event \"?\"]\n1. h8 i9\n[Event \"?\"]\n1. h8 h8\n",
        "<game><move>h8 i9</move></game>\n<game><move>h8 h8</move></game>\n",
    };
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) {
        Text text = repeat(BYTES(""), span_of_string(pairs[i]), PAIRS);
        GameFile file = file_of(text_span(text));
        Reader reader;
        Fault fault;
        cr_assert(reader_open(&reader, &GOMOKU, &file, &fault));
        int right = 0;
        while (reader_next(&reader)) {
            Record record;
            bool is_read = reader_read(&reader, &record, NULL, &fault);
            right += reader.game_number % 2 ? is_read && record.move_count == 2
                                            : !is_read && fault.move_number == 2;
            record_free(&record);
        }
        cr_expect_eq(right, 2 * PAIRS, "%s", pairs[i]);
        reader_close(&reader);
        free(text.bytes);
    }
}
