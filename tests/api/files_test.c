// Game files of every game: which game they state, their many games and variations, and exports.
#include "tests/api/calls.h"

#include <stdio.h>
#include <stdlib.h>

#include "engine/base/random.h"
#include "engine/base/strbuf.h"
#include "engine/registry.h"

API_SUITE(files);

static Reply send(ApiRoute route, const char *query, const char *file) {
    return call_as((Host){.query = query}, route, file);
}

static Reply open_file(const char *query, const char *file) {
    return send(API_POSITION, query, file);
}

static bool has_note(Reply reply, const char *words) {
    for (const cJSON *note = at(reply.json, "assumed")->child; note; note = note->next)
        if (strstr(note->valuestring, words))
            return true;
    return false;
}

Test(files, a_file_that_states_its_game_is_read_as_that) {
    static const char *const cases[][2] = {
        {"(;GM[1]SZ[19];B[pd];W[dp];B[pp])", "go"},
        {"(;GM[1];B[pd];W[dp])", "go"},
        {"(;GM[1]SZ[9];B[ee];W[fe];B[ef])", "go"},
        {"(;SZ[19]KM[6.5];B[pd])", "go"},
        {"(;GM[1]SZ[19]KM[6.5];B[jj];W[ji];B[jh])", "go"},
        {"(;GM[1]SZ[15]KM[6.5];B[ld];W[dl])", "go"},
        {"(;GM[1]SZ[19]AB[jj][jk]AW[ji])", "go"},
        {"(;GM[1]SZ[15];B[ld];W[dl])", "gomoku"},
        {"(;GM[1];B[hh];W[ig])", "gomoku"},
        {"(;GM[1]AP[CGoban:3]SZ[15]KM[0.00]RU[Japanese];B[hh];W[ig];B[ii])", "gomoku"},
        {"(;GM[1]FF[4]CA[UTF-8]SZ[15]KM[7.5]RU[Chinese]\n;B[hh])", "go"},
        {"(;GM[1]SZ[19];B[jj];W[ji];B[jh])", "gomoku"},
        {"(;GM[1]SZ[20]KM[7.5];B[aa])", "gomoku"},
        {"(;GM[1]SZ[19]RU[Renju];B[pd])", "gomoku"},
        {"(;GM[1]SZ[9];B[aa];W[ab];B[ba];W[bb];B[ca];W[cb];B[da];W[db];B[ea])", "gomoku"},
        {"(;GM[5]SZ[15]KM[5.5];B[aa])", "gomoku"},
        {"[Game \"Ming Mang\"]\n1. a2-b2", "ming_mang"},
        {"[Event \"(;GM[1]SZ[9])\"]\n1. h8 {(;GM[1]SZ[9];B[ee])}", "gomoku"},
        {"(;GM[4]C[\n[Game \"tafl\"\\]\n];B[hh])", "gomoku"},
        {"https://example.org/#game=senet&moves=&mode=analyse", "senet"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Reply reply = open_file(NULL, cases[i][0]);
        cr_assert_eq(reply.status, 200, "%s: %s", cases[i][0], reply.text);
        cr_expect_str_eq(text_at(reply, "game"), cases[i][1], "%s", cases[i][0]);
        cr_expect_eq(has_note(reply, "as the file shows"), strcmp(cases[i][1], "gomoku") != 0);
    }
    const char *go = "(;GM[1]SZ[9];B[ee];W[gc])";
    expect_answer(send(API_ANALYZE, "nodes=50&komi=5.5", go), "{'game': 'go'}");
    expect_answer(call(API_REVIEW, "{'record': '%s', 'nodes': 50}", go), "{'game': 'go'}");
    expect_answer(call(API_BATCH, "{'requests': [{'record': '%s', 'nodes': 50}]}", go),
                  "{'results.0.game': 'go'}");
    expect_answer(open_file("rule=renju", go), "{'game': 'gomoku'}");
    expect_answer(open_file("game=gomoku", go), "{'game': 'gomoku'}");
}

Test(files, a_refusal_names_the_likely_game) {
    const char *capture = "(;GM[1]SZ[15];B[ba];W[aa];B[ab];W[dd];B[aa])";
    expect_error(open_file(NULL, capture), 422, "illegal_move", "record", "give game=go");
    expect_error(open_file(NULL, "d1-d2 f4-f3 d2-d1"), 422, "illegal_move", "record", "game=tafl");
    expect_error(open_file("game=ordo", "[Game \"tafl\"]\n[Rule \"copenhagen\"]\n*"), 422,
                 "unsupported", "record", "give game=tafl");
    cr_expect_null(strstr(open_file(NULL, "h8 i9 j10 h8").text, "looks like"));
    Reply utf16 = call_as((Host){.body_length = 8}, API_POSITION, "h\0008\0i\0009\0");
    expect_error(utf16, 400, "unreadable", "record", "UTF-16 without a byte-order mark");
}

Test(files, moves_that_are_legal_in_another_game_too_are_noted) {
    cr_expect(has_note(open_file(NULL, "1. h1-h3 f8-c8 2. d1-d3 resigned"), "give game=tafl"));
    cr_expect(has_note(open_file(NULL, "f5d6c3d3c4"), "give game=othello"));
    cr_expect_not(has_note(open_file("game=gomoku", "f5d6c3d3c4"), "give game"));
    cr_expect_not(has_note(open_file(NULL, "h8i9j10g7"), "give game"));
}

Test(files, a_gomoku_pgn_needs_no_game_tag_for_its_variations) {
    const char *file = "[Black \"Ann\"]\n\n1. h8 i9 (1... h9 {direct} 2. i8) 2. j10 1-0\n";
    expect_answer(open_file(NULL, file), "{'moves': ['h8', 'i9', 'j10'], 'info.black': 'Ann'}");
    expect_answer(open_file("variation=1&size=19", file),
                  "{'moves': ['h8', 'h9', 'i8'], 'size': 19}");
    const char *swap2 = "[GameType \"61,15\"]\n\n1. h8 i9 {not (1... h9)} 2. j10 white 3. -- g7 *";
    expect_answer(open_file(NULL, swap2), "{'moves': ['h8', 'i9', 'j10', 'g7']}");
}

Test(files, game_number_chooses_among_games_and_a_damaged_one_costs_no_other) {
    static const char *const files[] = {
        "(;GM[4];B[aa])\n(;GM[4];B[bb];W[cc]x)\n(;GM[4]PB[Ann];B[hh];W[ig])",
        "(;GM[4];B[aa])(;GM[4];B[bb](;GM[4]PB[Ann];B[hh];W[ig])",
        "<games><game><move>a1</move></game><game id=\"2><move>b2</move></game><game black=\"7\">"
        "<move>h8 i9</move></game></games><player id='8' name=x/><player id='7' name='Ann'/>",
        "[Black \"x\"]\n1. a1 *\n[Black \"y\"]\n1. b2 b2 {\n[Black \"z\"]\n}\n[Black \"Ann\"]\n1. "
        "h8 i9",
    };
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        expect_answer(open_file("game_number=3", files[i]),
                      "{'game_count': 3, 'moves': ['h8', 'i9'], 'info.black': 'Ann', "
                      "'info.white': null}");
        cr_expect_geq(open_file("game_number=2", files[i]).status, 400, "%s", files[i]);
        cr_expect(has_note(open_file(NULL, files[i]), "first of the file's 3 games"));
        expect_error(open_file("game_number=4", files[i]), 422, "unsupported", "game_number",
                     "has 3 games");
    }
    expect_error(call(API_POSITION, "{'game_number': 1}"), 400, "missing_field", "record", "game_");
}

// Longer than the reader's window, in an encoding that it has to convert piece by piece.
Test(files, a_long_file_in_utf16_has_every_game) {
    enum { GAMES_IN_FILE = 30000, GAME_BYTES = 64 };
    char *file = calloc(GAMES_IN_FILE, 2 * GAME_BYTES), *end = file + 2;
    file[0] = '\xFF', file[1] = '\xFE';
    for (int number = 1; number <= GAMES_IN_FILE; number++) {
        char game[GAME_BYTES];
        snprintf(game, sizeof game, "[Black \"%d\"]\r\n\r\n1. h8 i9 2. j10 1-0\r\n\r\n", number);
        for (const char *at = game; *at; end += 2)
            *end = *at++;
    }
    Host host = {.query = "game_number=29999", .body_length = (size_t)(end - file)};
    expect_answer(call_as(host, API_POSITION, file),
                  "{'game_count': 30000, 'info.black': '29999', 'info.result': '1-0'}");
    free(file);
}

Test(files, variation_follows_the_tree_in_each_format) {
    static const char *const files[] = {
        "(;GM[4];B[hh]C[one](;W[ig];B[aa])(;W[ih](;B[ao])(;B[bo]C[two])))",
        "[Game \"gomoku\"][Rule \"freestyle\"]\n1. h8 {one} i9 (1... i8 2. a1 (2. b1 {two})) 2. "
        "a15",
        "\xFFRenLib\xFF\3\4\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF"
        "\x78\x08one\0\x69\x80\x01\x40\x79\x04\xE1\xC0\xE2\x48two\0",
    };
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        Host host = {.body_length = i == 2 ? 40 : 0};
        host.query = "variation=1.1&tree=true&export=sgf";
        Reply reply = call_as(host, API_POSITION, files[i]);
        expect_answer(reply, "{'moves': ['h8', 'i8', 'b1'], 'tree.0.move': null, 'tree.1.move': "
                             "'h8', 'tree.1.comment': 'one', 'tree.1.children.0': 2, "
                             "'tree.2.move': 'i9', 'tree.2.side': 'white'}");
        cr_expect_eq(count_at(reply, "tree"), 7);
        expect_answer(open_file(NULL, text_at(reply, "record")), "{'moves': ['h8', 'i8', 'b1']}");
        expect_answer(open_file("variation=1", text_at(reply, "record")),
                      "{'moves': ['h8', 'i9', 'a15']}");
        host.query = "variation=2";
        expect_error(call_as(host, API_POSITION, files[i]), 422, "unsupported", "variation",
                     "0 to 1");
        host.query = "variation=0.1";
        expect_error(call_as(host, API_POSITION, files[i]), 422, "unsupported", "variation",
                     "no such fork");
    }
    expect_error(open_file("variation=a", files[0]), 400, "unreadable", "variation", "0.2.1");
}

Test(files, links_open) {
    expect_answer(open_file(NULL, "https://www.gomocalc.com/#/h8g9i9j10"),
                  "{'moves': ['h8', 'g9', 'i9', 'j10']}");
    expect_answer(open_file("game_number=2", "gomocalc.com/#/h8\nhttps://playok.com/p/?g=gm+a1#1"),
                  "{'moves': ['a1'], 'game_count': 2}");
    expect_error(open_file(NULL, "https://www.playok.com/p/?g=gm123456"), 400, "unreadable",
                 "record", "only the number");
    expect_answer(open_file(NULL, "See\n<http://h/#rule=renju&size=9&moves=e5+f6&at=1&mode=play>"),
                  "{'rule': 'renju', 'size': 9, 'moves': ['e5', 'f6']}");
    expect_answer(open_file(NULL,
                            "http://h/#game=go&size=5&komi=0.5&board=X........................"
                            "&to_move=white&moves=C3+pass+pass&dead=A5&mode=analyse"),
                  "{'game': 'go', 'counters.komi': 0.5, 'dead': ['A5'], 'setup.to_move': 'white'}");
    expect_answer(open_file(NULL, "http://h/#game=senet&throw=3&mode=play"), "{'throw': 3}");
    expect_answer(
        open_file("export=pgn",
                  "http://h/#moves=h8+%7BPiskvorky%7D+i9+%28j9%29&branch=1&proof=black"),
        "{'record': '[Game \\\"gomoku\\\"]\\n[Rule \\\"freestyle\\\"]\\n[Size \\\"15\\\"]\\n\\n"
        "1. h8 {Piskvorky} 2. i9 (2. j9) *\\n'}");
}

Test(files, a_set_up_that_is_a_finished_game_is_read_back) {
    Reply saved =
        call(API_POSITION, "{'black': 'h8 i8 j8 k8 l8', 'to_move': 'black', 'export': 'pgn'}");
    expect_answer(open_file(NULL, at(saved.json, "record")->valuestring), "{'winner': 'black'}");
}

// The request of a game played at random for that many more moves. It takes over `request`.
static Reply play_on(cJSON *request, Random *random, int count) {
    cJSON *moves = cJSON_AddArrayToObject(request, "moves");
    Reply reply = call_json(API_POSITION, request);
    for (; count > 0 && count_at(reply, "legal_moves") > 0; count--) {
        int chosen = random_below(random, count_at(reply, "legal_moves"));
        cJSON_AddItemToArray(
            moves,
            cJSON_Duplicate(cJSON_GetArrayItem(at(reply.json, "legal_moves"), chosen), true));
        reply = call_json(API_POSITION, request);
    }
    return reply;
}

static void copy_members(cJSON *to, Reply from, const char *const *names) {
    for (; *names; names++)
        cJSON_AddItemToObject(to, *names, cJSON_Duplicate(at(from.json, *names), true));
}

static void expect_same_game(Reply one, Reply other, const char *file) {
    static const char *const names[] = {"game",    "rule",  "size",     "board",      "state",
                                        "to_move", "moves", "counters", "legal_moves"};
    cr_assert_eq(other.status, 200, "%s\n%s", file, other.text);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        cr_assert(cJSON_Compare(at(one.json, names[i]), at(other.json, names[i]), true), "%s: %s",
                  names[i], file);
}

// PGN holds every game. Another format may refuse one, or need to be told what it cannot state.
static void expect_round_trips(const Game *game, cJSON *request) {
    cJSON *export = cJSON_AddStringToObject(request, "export", "pgn");
    Reply reply = call_json(API_POSITION, request);
    cr_assert_eq(reply.status, 200, "%s", reply.text);
    expect_same_game(reply, open_file(NULL, text_at(reply, "record")), text_at(reply, "record"));
    for (const GameTerm *format = game->exports; format && format->name; format++) {
        cJSON_SetValuestring(export, format->name);
        reply = call_json(API_POSITION, request);
        bool is_bare = strcmp(format->name, "pos") == 0 || strcmp(format->name, "transcript") == 0;
        if (reply.status != 200)
            expect_error(reply, 422, "unsupported", "export", "cannot hold");
        else if (!is_bare)
            expect_same_game(reply, open_file(NULL, text_at(reply, "record")),
                             text_at(reply, "record"));
    }
    cJSON_Delete(request);
}

static void save_and_load(const Game *game, const char *rule, int size, Random *random) {
    cJSON *request = cJSON_CreateObject(), *from_set_up = cJSON_CreateObject();
    cJSON_AddStringToObject(request, "game", game->name);
    cJSON_AddStringToObject(request, "rule", rule);
    cJSON_AddNumberToObject(request, "size", size);
    if (game_find("go") == game)
        cJSON_AddNumberToObject(request, "komi", random_below(random, 40) / 2.0 - 10);
    Reply middle = play_on(request, random, random_below(random, 30));
    expect_round_trips(game, request);
    copy_members(from_set_up, middle,
                 (const char *[]){"game", "rule", "size", "board", "to_move", "state", NULL});
    play_on(from_set_up, random, random_below(random, 6));
    if (game->chance_weight)
        cJSON_AddNumberToObject(from_set_up, GAME_THROW_FIELD, 1 + random_below(random, 4));
    expect_round_trips(game, from_set_up);
    calls_end();
}

Test(files, every_game_rule_size_and_set_up_saves_and_loads) {
    Random random = {15};
    for (const Game *const *game = GAMES; *game; game++)
        for (int rule = 0; (*game)->rules[rule].name; rule++)
            for (const int *size = (*game)->sizes; *size; size++)
                if (!(*game)->rule_sizes || (*game)->rule_sizes[rule] == *size)
                    save_and_load(*game, (*game)->rules[rule].name, *size, &random);
}

static Reply random_game(const Game *game, Random *random, int count) {
    cJSON *request = cJSON_CreateObject();
    cJSON_AddStringToObject(request, "game", game->name);
    Reply reply = play_on(request, random, count);
    cJSON_Delete(request);
    return reply;
}

static void add_moves(StrBuf *file, Reply game, bool is_numbered) {
    int index = 0;
    for (const cJSON *move = at(game.json, "moves")->child; move; move = move->next, index++) {
        if (is_numbered && index % 2 == 0)
            strbuf_addf(file, "%s%d. ", index % 4 ? "" : "\n", index / 2 + 1);
        strbuf_addf(file, "%s ", move->valuestring);
    }
}

Test(files, below_tags_a_semicolon_starts_a_comment_unless_moves_follow) {
    Random random = {5};
    for (const Game *const *game = GAMES; *game; game++) {
        Reply played = random_game(*game, &random, 6);
        char text[1024], query[64];
        StrBuf file = strbuf_init(text, sizeof text);
        strbuf_add(&file, "[Event \"Club\"]\r\n;played without clocks\r\n");
        static const char *const endings[] = {"; ", "\r\n",
                                              " ; a fine move; the {best (by far\r\n"};
        int ply = 0;
        for (const cJSON *move = at(played.json, "moves")->child; move; move = move->next)
            strbuf_addf(&file, "%s%s", move->valuestring, endings[ply++ % 3]);
        strbuf_add(&file, "{kept; these words} *");
        snprintf(query, sizeof query, "game=%s&tree=true", (*game)->name);
        Reply read = open_file(query, text);
        cr_assert_eq(read.status, 200, "%s\n%s", text, read.text);
        cr_expect(cJSON_Compare(at(read.json, "moves"), at(played.json, "moves"), true), "%s",
                  text);
        expect_note(read, "played without clocks");
        cr_expect(strstr(read.text, "kept; these words"), "%s", read.text);
    }
    expect_answer(open_file(NULL, "[Black \"Ann\"]\n1. h8; i9\n2. j10 ; better than k11"),
                  "{'moves': ['h8', 'i9', 'j10']}");
    cr_expect_neq(open_file(NULL, "[Black \"Ann\"]\n1. h8; ii9").status, 200);
}

Test(files, every_game_reads_titles_numbers_results_tags_and_several_games) {
    static const char *const frames[][2] = {
        {"Club final, round 2\n", "1-0\n\n"},
        {"", "\n"},
        {"[Event \"Club\"]\n[Site \"?\"]\n", "{good game} *\n"},
    };
    Random random = {16};
    for (const Game *const *game = GAMES; *game; game++) {
        Reply games[] = {random_game(*game, &random, 7), random_game(*game, &random, 9)};
        char text[1024], query[64];
        snprintf(query, sizeof query, "game=%s&game_number=2", (*game)->name);
        for (size_t i = 0; i < sizeof frames / sizeof *frames; i++) {
            StrBuf file = strbuf_init(text, sizeof text);
            for (int number = 0; number < 2; number++) {
                strbuf_add(&file, frames[i][0]);
                add_moves(&file, games[number], true);
                strbuf_add(&file, frames[i][1]);
            }
            Reply reply = open_file(query, text);
            expect_same_game(games[1], reply, text);
            cr_expect_eq(number_at(reply, "game_count"), 2);
        }
    }
    expect_answer(open_file("game_number=3", "h8i9j10\nh8g7f6\nh8a1a2\n"),
                  "{'moves': ['h8', 'a1', 'a2']}");
    expect_answer(open_file("game=othello&game_number=2", "f5d6c3\nf5f6e6f4"), "{'game_count': 2}");
    expect_answer(open_file("game=kriegspiel", "1. end 2. end 3. end"), "{'game_count': 1}");
}

Test(files, peoples_words_stay_as_they_are) {
    static const char sgf[] = "(;GM[4]PB[a\\]b\\\\ \"q\" {c]PW[张（黑）“x”]EV[x\"\\] [Game "
                              "\"go];B[hh]C[a\n\n[Event \"x\"\\]\n"
                              "1. h8 (;B[aa\\]) ，](;W[ig])(;W[ih]C[1-0]))";
    Reply first = open_file("tree=true&export=pgn", sgf);
    Reply second = open_file("tree=true&export=sgf", text_at(first, "record"));
    Reply third = open_file("tree=true", text_at(second, "record"));
    cr_expect_str_eq(text_at(first, "info.black"), "a]b\\ \"q\" {c");
    for (const Reply *other = &second; other; other = other == &second ? &third : NULL) {
        cr_expect(cJSON_Compare(at(first.json, "info"), at(other->json, "info"), true), "%s",
                  other->text);
        cr_expect(cJSON_Compare(at(first.json, "tree"), at(other->json, "tree"), true), "%s",
                  other->text);
    }
    Reply late = open_file("export=pgn", "(;GM[4];B[hh](;C[end])(;W[ig]))");
    expect_answer(open_file("variation=1", text_at(late, "record")), "{'moves': ['h8', 'i9']}");
    Reply braces = open_file("export=pgn", "(;GM[4];B[hh]C[} i9 {])");
    expect_answer(open_file(NULL, text_at(braces, "record")), "{'moves': ['h8']}");
    Reply latin = open_file("export=sgf", "(;GM[4]PB[Jos\xE9];B[hh])");
    cr_expect_str_eq(text_at(latin, "info.black"), "Jos\uFFFD");
    cr_expect(has_note(latin, "code page"));
    cr_expect_not(
        has_note(open_file("export=sgf", "(;GM[4]C[[a\\] [b\\] 好棋];B[hh])"), "code page"));
    expect_answer(open_file(NULL, "(;CA[latin1]PB[Jos\xE9];B[hh])"), "{'info.black': 'José'}");
}

Test(files, a_review_exports_the_annotated_game) {
    static const char sgf[] = "(;GM[4]PB[Ann]PW[Bo];B[hh]C[mine];W[aa];B[ih];W[ac];B[jh]"
                              "(;W[ae]C[oops];B[kh])(;W[oo]C[or this]))";
    for (const char *const *query =
             (const char *[]){"nodes=2000&export=sgf", "nodes=2000&export=pgn", NULL};
         *query; query++) {
        Reply review = send(API_REVIEW, *query, sgf);
        expect_answer(review, "{'info.black': 'Ann', 'game_count': 1}");
        const char *file = text_at(review, "record");
        Reply read = open_file("tree=true", file);
        expect_answer(read,
                      "{'info.white': 'Bo', 'moves': ['h8','a15','i8','a13','j8','a11','k8']}");
        cr_expect(strncmp(text_at(read, "tree.1.comment"), "mine\n\n", 6) == 0);
        cr_expect(strstr(file, "oops") && strstr(file, "or this"));
        cr_expect(strstr(text_at(read, "tree.2.comment"), text_at(review, "moves.1.verdict")));
        cr_expect_str_eq(text_at(open_file("variation=1", file), "moves.1"),
                         text_at(review, "moves.1.best_move"));
        cr_expect_str_eq(text_at(send(API_REVIEW, *query, file), "record"), file);
    }
    expect_error(send(API_REVIEW, "export=psq", sgf), 422, "unsupported", "export", "comments");
}

Test(files, every_line_of_every_annotated_game_can_be_played) {
    Random random = {17};
    for (const Game *const *game = GAMES; *game; game++) {
        Reply played = random_game(*game, &random, 8);
        cJSON *request = cJSON_Parse("{\"nodes\": 200, \"export\": \"pgn\"}");
        copy_members(request, played, (const char *[]){"game", "moves", NULL});
        const char *file = text_at(call_json(API_REVIEW, request), "record");
        cJSON_Delete(request);
        Reply again = open_file("export=pgn", file);
        expect_same_game(played, again, file);
        cr_expect_str_eq(text_at(again, "record"), file);
    }
}

Test(files, decisions_that_were_put_in_are_exported) {
    static const char rif[] =
        "<game rule='1' swap='R' alt='g7'><move>h8 h9 j10 i9 j8 j9</move></game>";
    for (const char *const *query = (const char *[]){"export=sgf", "export=pgn", NULL}; *query;
         query++) {
        Reply first = open_file(*query, rif), again = open_file(NULL, text_at(first, "record"));
        cr_expect(holds(at(first.json, "moves"), "swap"));
        expect_same_game(first, again, text_at(first, "record"));
        expect_answer(again, "{'opening_rule': 'rif', 'assumed': []}");
    }
}

Test(files, an_export_keeps_the_tags_that_its_format_cannot_name) {
#define TAGS "[WhiteElo \"2100\"]\n[Time_Control \"5]+3\"]\n[GC \"a final\"]\n"
#define IN_SGF "GC[a final\nWhiteElo: 2100\nTime_Control: 5\\]+3]"
    static const char *const cases[][3] = {
        {"export=sgf", "[Game \"gomoku\"]\n[Size \"15\"]\n" TAGS "1. h8", IN_SGF},
        {"export=sgf", "[Game \"go\"]\n[Komi \"5.5\"]\n" TAGS "1. d4", IN_SGF},
        {"export=sgf", "[Game \"othello\"]\n" TAGS "1. f5", IN_SGF},
        {"export=sgf", "[W \"aa\"]\n[B \"x\"]\n1. h8", "GC[W: aa\nB: x]\n;B[hh])"},
        {"export=sgf", "[AB \"aa\"]\n[pl \"W\"]\n1. h8", "GC[AB: aa\npl: W]\n;B[hh])"},
        {"export=sgf", "http://localhost/#moves=h8&GC=one&GC=two&Elo=1", "GC[one\n\ntwo\nElo: 1]"},
        {"export=pgn", "[AW \"aa\"]\n1. h8", "[AW \"aa\"]"},
        {"export=pgn", TAGS "1. h8", TAGS},
        {"export=otg", "[Game \"tafl\"]\n[Event \"club\"]\n" TAGS "{hello} 1. h1-h3",
         "[start-comment:hello\n\nWhiteElo: 2100\nTime_Control: 5)+3\nGC: a final]"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *once = at(open_file(cases[i][0], cases[i][1]).json, "record")->valuestring;
        cr_assert(strstr(once, cases[i][2]), "%s", once);
        const char *twice = at(open_file(cases[i][0], once).json, "record")->valuestring;
        cr_expect(strstr(twice, cases[i][2]), "%s", twice);
    }
}
