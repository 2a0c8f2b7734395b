// A list of moves with lines of prose around it, and files of several such lists.
#include "engine/base/strbuf.h"
#include "engine/records/move_list.h"

enum { FEWEST_MOVES = 3 }; // of an unnumbered game among others

// What a line is made of.
typedef struct {
    int words;
    int squares;
    int stray_letters;
    bool starts_with_square;
} LineMakeup;

static bool is_word_character(int c) {
    return is_letter(c) || c >= 0x80;
}

// No board has a column x, so "15x15" holds no square.
static bool is_column(Span word) {
    return span_length(word) == 1 && is_letter(*word.at) && !span_equals(word, "x");
}

static LineMakeup makeup_of(Span line) {
    LineMakeup makeup = {0};
    while (!span_is_empty(line)) {
        Span word = span_take_while(&line, is_word_character);
        if (span_is_empty(word)) {
            line.at++;
        } else if (is_column(word) && is_digit(span_peek(line, 0))) {
            makeup.starts_with_square |= makeup.words == 0;
            makeup.squares++;
        } else if (span_length(word) < 3 && is_letter(*word.at) && !span_equals(word, "vs")) {
            makeup.stray_letters++;
        } else if (!span_equals(word, "black") && !span_equals(word, "white") &&
                   !span_equals(word, "moves") && !span_equals(word, "pass")) {
            makeup.words++;
        }
    }
    return makeup;
}

// A line of moves with a slip in it must be refused, not passed over. So prose is a comment, a line
// with more words than squares that does not start with one, or a date or a rule of dashes.
static bool looks_like_prose(Span line) {
    LineMakeup makeup = makeup_of(line);
    if (makeup.words > 0)
        return !makeup.starts_with_square && makeup.words >= makeup.squares;
    int digits = 0;
    for (const char *at = line.at; at < line.end; at++)
        digits += is_digit(*at);
    bool has_letters = makeup.squares + makeup.stray_letters > 0;
    bool has_numbers = digits > 0 && (digits < 6 || !span_is_empty(span_find(line, ",")));
    return !has_letters && !has_numbers && span_is_empty(span_find(line, "pass"));
}

// The usual start under the request's rule and size; NULL if there is no such game.
static Position *set_up_start(Reader *reader) {
    Setup setup = {.rule = reader->file.rule < 0 ? 0 : reader->file.rule,
                   .size = reader->file.size,
                   .to_move = reader->file.second_starts ? SIDE_SECOND : SIDE_NONE};
    return reader_position(reader, &setup, &(Fault){0});
}

static bool is_within_word(int c) {
    return !is_space(c) && !strchr(",;()", c);
}

// Any position tells what is written as a move. "Swap" may as well be a title.
static bool is_move(Reader *reader, Span word, bool may_be_decision) {
    const FileDialect *dialect = reader->game->dialect;
    const Position *position = reader->has_position ? reader->position : set_up_start(reader);
    const char *at = word.at;
    Move move;
    return position && reader->game->read_move(position, &at, &move, &(Fault){0}) &&
           (at == word.at || at >= word.end || !is_alphanumeric(*at)) &&
           (may_be_decision || !dialect || !dialect->take_decision ||
            move < dialect->first_decision);
}

// For notations with words for moves, such as "end", or without letters.
static bool is_mostly_moves(Reader *reader, Span line) {
    int lead = 0;
    bool may_be_decision = reader->file.opening_rule > 0 || is_digit(span_peek(line, 0));
    while (span_skip_any(&line, " \t,;()"), !span_is_empty(line)) {
        Span word = span_take_while(&line, is_within_word), number = word;
        span_take_while(&number, is_digit);
        if (span_is_empty(word) || *word.at == '{')
            break;
        if (span_take(&number, "."))
            word = number;
        if (!span_is_empty(word) && !move_list_is_result(reader->game, word))
            lead += is_move(reader, word, may_be_decision) ? 1 : -1;
        if (lead < 0)
            return false;
    }
    return lead > 0;
}

static bool is_prose(Reader *reader, Span line) {
    if (span_take(&line, "#") || span_take(&line, "//"))
        return true;
    return span_is_empty(text_comment(line)) && looks_like_prose(line) &&
           !move_list_is_result(reader->game, line) && !is_mostly_moves(reader, line);
}

bool move_file_is_remark(Reader *reader, Span text) {
    Span rest = text = span_trim(text), word = span_take_while(&rest, is_within_word);
    return is_word_character(span_peek(text, 0)) && makeup_of(text).words > 0 &&
           !is_move(reader, word, true) && is_prose(reader, text);
}

bool move_file_take_line(Span *text, Span *line) {
    if (!span_take_line(text, line))
        return false;
    for (const char *at = line->at; at < line->end; at++) {
        Span comment = *at == '{' ? text_comment((Span){at, text->end}) : (Span){at, at};
        if (comment.end <= line->end || *line->at == '[')
            continue;
        Span tail;
        text->at = at = comment.end - 1;
        span_take_line(text, &tail);
        line->end = tail.end;
    }
    return true;
}

Span move_file_without_prose(Reader *reader, Span text) {
    Span moves = {text.at, text.at};
    for (Span line; move_file_take_line(&text, &line);)
        if (!is_prose(reader, line))
            moves.end = line.end;
    return moves;
}

static bool play(Replay *replay, Move move, Fault *fault) {
    (void)fault;
    replay->game->play(replay->position, move);
    return true;
}

static bool plays_whole(Replay *replay, Span moves) {
    Fault fault;
    replay->count = 0;
    while (moves.at < moves.end)
        if (replay->count == GAME_MAX_MOVES || !replay_read(replay, &moves.at, false, &fault))
            return false;
    return true;
}

// Each is a game, and the second cannot continue the first. Where any free point is a move, that
// must show at once, or a slip in a wrapped game would split it.
static bool are_two_games(Reader *reader, Span first, Span second) {
    Replay replay = {reader->game, set_up_start(reader), .take = play};
    return replay.position && plays_whole(&replay, second) && replay.count >= FEWEST_MOVES &&
           set_up_start(reader) && plays_whole(&replay, first) && replay.count >= FEWEST_MOVES &&
           !plays_whole(&replay, second) && (replay.count == 0 || !reader->game->point_move);
}

static bool starts_game(Span line) {
    return span_take(&line, "1") && span_starts_with_any(line, ".)") &&
           !span_starts_with_any((Span){line.at + 1, line.end}, ".0123456789");
}

static bool ends_game(const Game *game, Span line) {
    const char *word = line.end;
    while (word > line.at && !is_space(word[-1]))
        word--;
    return move_list_is_result(game, (Span){word, line.end});
}

static bool is_blank_line_between(Span above, Span below) {
    const char *line_end = memchr(above.end, '\n', (size_t)(below.at - above.end));
    return line_end && memchr(line_end + 1, '\n', (size_t)(below.at - line_end - 1));
}

// Consumes the lines of one game's moves, and the prose above them. It is the last if `text` is
// then empty.
static Span take_game(Reader *reader, Span *text, const OwnLine *own) {
    Span game = {text->end, text->end}, above = {0};
    bool is_over = false;
    for (Span line, rest = *text; move_file_take_line(&rest, &line);) {
        bool is_own = own && own->detect(line);
        if (!is_own && is_prose(reader, line))
            continue;
        bool is_move_line = !move_list_is_result(reader->game, line) && *line.at != '{';
        if (above.at && is_move_line &&
            (is_over || (starts_game(game) && starts_game(line)) ||
             (reader->parting == GAMES_BY_PARAGRAPH && is_blank_line_between(above, line)))) {
            text->at = above.end;
            return game;
        }
        game = (Span){above.at ? game.at : line.at, line.end};
        above = line;
        is_over |= is_own || reader->parting == GAMES_BY_LINE || ends_game(reader->game, line);
    }
    text->at = text->end;
    return game;
}

// The first two games tell how unnumbered ones are parted.
static void find_parting(Reader *reader, const OwnLine *own) {
    for (reader->parting = GAMES_BY_PARAGRAPH; reader->parting != GAMES_BY_NUMBERS;
         reader->parting--) {
        Span rest = reader->rest, first = take_game(reader, &rest, own);
        Span second = take_game(reader, &rest, own);
        if (!span_is_empty(second) && are_two_games(reader, first, second))
            return;
    }
}

bool move_file_next(Reader *reader, const OwnLine *own) {
    if (reader->game_number == 0)
        find_parting(reader, own);
    Span rest = reader->rest;
    take_game(reader, &rest, own);
    return reader_take_game(reader, rest.at);
}

static bool refuse_file(Reader *reader) {
    char formats[FAULT_MESSAGE_BYTES / 2];
    StrBuf listed = strbuf_init(formats, sizeof formats);
    for (const GameTerm *format = reader->game->formats; format && format->name; format++)
        if (strcmp(format->name, "pgn") != 0)
            strbuf_addf(&listed, "%s, ", format->name);
    return fault_set(reader->fault, FAULT_UNREADABLE, NULL,
                     "no game found in \"%s\": expected moves of %s, or one of the formats %spgn",
                     text_quote(span_trim(reader->text)).text, reader->game->name, formats);
}

// Reads from the first line that is not a title.
static bool read_list(Reader *reader, const OwnLine *own, bool (*read)(Reader *, Span)) {
    Span rest = reader->text, line;
    for (int i = 0; i < READER_MAX_TITLE_LINES && move_file_take_line(&rest, &line); i++) {
        Span moves = {line.at, rest.end};
        if (own && own->detect(line)) {
            reader_pass_lines(reader, rest);
            return own->read(reader, line);
        }
        if (read == move_list_read && move_list_is_letter_pairs(reader, moves))
            return read(reader, moves);
        if (!is_prose(reader, line)) {
            moves = move_file_without_prose(reader, moves);
            reader_pass_lines(reader, (Span){moves.end, rest.end});
            return read(reader, moves) && (reader->record->move_count > 0 || refuse_file(reader));
        }
        reader_pass_lines(reader, line);
    }
    return refuse_file(reader);
}

bool move_file_read(Reader *reader, const OwnLine *own) {
    reader_assume_size(reader, reader->game->default_size);
    return read_list(reader, own, move_list_read);
}

static bool read_replayed(Reader *reader) {
    reader->record->setup.to_move = reader->file.second_starts ? SIDE_SECOND : SIDE_NONE;
    return read_list(reader, NULL, move_tree_read);
}

static bool next_replayed(Reader *reader) {
    return move_file_next(reader, NULL);
}

const FileFormat MOVE_FILE_FORMAT = {.read = read_replayed, .next = next_replayed};
