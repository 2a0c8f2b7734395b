#include "engine/records/game_file.h"

#include <stdlib.h>

#include "engine/records/link.h"
#include "engine/records/move_list.h"
#include "engine/records/sgf.h"

enum { HEAD_BYTES = 1 << 17, SGF_GO = 1 };

// One format may quote another in a comment, so what comes first counts.
static Span before_sgf(Span text) {
    return (Span){text.at, sgf_find(text).at};
}

// Empty if the file is not PGN, or names no game.
static Span game_in_tag(Span text) {
    bool is_pgn = span_peek(span_trim(text), 0) != '<' && pgn_detect(before_sgf(text));
    return is_pgn ? pgn_find_tag(text, "Game") : span_of_string("");
}

// The link of a file that holds no game in another format; else empty.
static Span link_in(Span text) {
    Span link = link_find(text), above = {text.at, link.at};
    bool is_quoted = !span_is_empty(link) && (!span_is_empty(sgf_find(text)) || pgn_detect(text) ||
                                              !span_is_empty(span_find(text, "<move")) ||
                                              !span_is_empty(span_find(above, "Piskvorky")) ||
                                              !span_is_empty(span_find(above, "{")));
    return is_quoted ? span_of_string("") : link;
}

typedef struct {
    int number; // 0 without GM
    bool has_go_terms;
} SgfGame;

static void note_sgf_game(void *context, const char *name, Span value) {
    SgfGame *game = context;
    if (strcmp(name, "GM") == 0 && !span_take_number(&value, &game->number))
        game->number = -1;
    game->has_go_terms |= strcmp(name, "KM") == 0 || strcmp(name, "HA") == 0;
}

// 0 if the text states none.
static int game_in_sgf(Span text) {
    SgfGame game = {0};
    sgf_scan(text, note_sgf_game, &game);
    return game.number == 0 && game.has_go_terms ? SGF_GO : game.number;
}

static const Game *find_game(const Game *const *games, Span head) {
    Span link = link_in(head);
    Span name = span_is_empty(link) ? game_in_tag(head) : link_field(link, "game");
    for (const Game *const *game = games; *game; game++)
        if (pgn_names_game(*game, name))
            return *game;
    if (span_peek(span_trim(head), 0) == '<')
        return NULL;
    if (pgn_detect(before_sgf(head)))
        head = before_sgf(head);
    int number = game_in_sgf(head);
    for (; *games; games++) {
        const FileDialect *dialect = (*games)->dialect;
        if (dialect && ((dialect->claims && dialect->claims(head)) ||
                        (number > 0 && number == dialect->sgf_game)))
            break;
    }
    return *games;
}

static Span head_of(Span text) {
    return span_length(text) > HEAD_BYTES ? (Span){text.at, text.at + HEAD_BYTES} : text;
}

const Game *game_file_find_game(const Game *const *games, Span bytes) {
    const char *charset = text_take_mark(&bytes);
    Text decoded = {0};
    if (charset && !text_convert(head_of(bytes), charset, &decoded))
        return NULL;
    const Game *game = find_game(games, charset ? text_span(decoded) : head_of(bytes));
    free(decoded.bytes);
    return game;
}

bool game_file_is_sgf(Span bytes) {
    return !span_is_empty(sgf_find(bytes));
}

// A dialect reads its community's PGN, which has no Rule.
bool reader_open(Reader *reader, const Game *game, const GameFile *file, Fault *fault) {
    if (!reader_start(reader, game, file, fault))
        return false;
    Span head = head_of(reader->rest);
    if (file->format == -1 && !span_is_empty(link_in(head))) {
        reader->format = &LINK_FORMAT;
        return true;
    }
    bool is_own_pgn =
        !span_is_empty(game_in_tag(head)) && !span_is_empty(pgn_find_tag(head, "Rule"));
    return game->dialect && !is_own_pgn ? game->dialect->open(reader) : move_file_open(reader);
}

bool record_read(const Game *game, const GameFile *file, Record *record, Assumptions *assumed,
                 Fault *fault) {
    Reader reader;
    bool is_read =
        reader_open(&reader, game, file, fault) && reader_read_one(&reader, record, assumed, fault);
    reader_close(&reader);
    return is_read;
}
