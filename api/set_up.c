#include "api/set_up.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/tokens.h"

static bool read_size(const Fields *fields, int *size, ApiError *error) {
    const int *sizes = fields->game->sizes;
    int count = 0;
    while (sizes[count])
        count++;
    int64_t given = 0;
    if (!fields_integer(fields, FIELD_SIZE, (Range){sizes[0], sizes[count - 1], NULL}, &given,
                        error))
        return false;
    *size = (int)given;
    char listed[ERROR_MESSAGE_BYTES / 2] = "";
    bool known = given == 0;
    for (int i = 0; i < count; i++)
        known |= sizes[i] == given;
    for (int i = 0; !known && i < count; i++)
        snprintf(listed + strlen(listed), sizeof listed - strlen(listed), "%s%d", i ? ", " : "",
                 sizes[i]);
    return known || error_set(error, ERROR_OUT_OF_RANGE, "size", "size must be one of %s", listed);
}

// Its piece's letter, or its initial.
static bool is_letter_of(const GameSide *side, int letter, const char *text) {
    return strlen(text) == 1 && (letter == side->letter || tolower(letter) == side->name[0]);
}

static bool read_to_move(const Fields *fields, Side *to_move, ApiError *error) {
    const char *text = NULL;
    if (!fields_text(fields, FIELD_TO_MOVE, &text, error))
        return false;
    if (!text)
        return true;
    const GameSide *sides = fields->game->sides;
    // Two sides may share a letter, and differ in its case.
    int letter = text[0] == sides[SIDE_SECOND].letter ? text[0] : toupper((unsigned char)text[0]);
    for (Side side = SIDE_FIRST; side <= SIDE_SECOND; side++)
        if (strcmp(text, sides[side].name) == 0 || is_letter_of(&sides[side], letter, text)) {
            *to_move = side;
            return true;
        }
    Choices choices = {2, {sides[SIDE_FIRST].name, sides[SIDE_SECOND].name}};
    return choices_refuse(&choices, "side", text, ERROR_UNKNOWN_VALUE, "to_move", error);
}

bool set_up_read_basics(const Fields *fields, Setup *setup, ApiError *error) {
    *setup = (Setup){.rule = -1, .to_move = SIDE_NONE};
    return fields_term(fields, FIELD_RULE, fields->game->rules, &setup->rule, error) &&
           read_size(fields, &setup->size, error) && read_to_move(fields, &setup->to_move, error);
}

// The letter for one square given on its own; 0 if the value is no such thing.
static char cell_letter(const Game *game, const cJSON *cell) {
    const char *text = value_text(cell);
    if (text)
        return text[0] > ' ' && !text[1] && !isdigit((unsigned char)text[0]) ? text[0] : '\0';
    if (cJSON_IsNull(cell) || (cJSON_IsNumber(cell) && cell->valuedouble == 0))
        return '.';
    if (cJSON_IsNumber(cell) && (cell->valuedouble == 1 || cell->valuedouble == 2))
        return game->sides[cell->valueint - 1].letter;
    return '\0';
}

static char *put_cells(const Game *game, const cJSON *cells, char *at, ApiError *error) {
    for (const cJSON *cell = cells->child; cell; cell = cell->next) {
        *at = cell_letter(game, cell);
        if (*at++)
            continue;
        value_refuse(cell, "board", "for each square one letter, or 1, 2, 0 or null", error);
        if (cJSON_IsNumber(cell) || value_text(cell))
            error->code = ERROR_UNKNOWN_VALUE;
        return NULL;
    }
    return at;
}

static char *put_rows(const Game *game, const cJSON *rows, char *at, ApiError *error) {
    int number = 1;
    for (const cJSON *row = rows->child; row; row = row->next, number++) {
        const char *start = at, *text = value_text(row);
        if (text)
            at = (char *)memcpy(at, text, strlen(text) + 1) + strlen(text);
        else if (cJSON_IsArray(row))
            at = put_cells(game, row, at, error);
        else
            at = NULL, value_refuse(row, "board", "rows that are strings or lists", error);
        if (at == start)
            error_set(error, ERROR_ILLEGAL_POSITION, "board", "row %d of board is empty", number);
        if (!at || at == start)
            return NULL;
        *at++ = '\n';
    }
    return at;
}

// At least the bytes that a value takes as text, with one after it.
static size_t text_bytes(const cJSON *value) {
    size_t bytes = value_text(value) ? strlen(value_text(value)) + 1 : 1;
    for (const cJSON *part = value->child; part; part = part->next)
        bytes += text_bytes(part);
    return bytes;
}

char *set_up_read_board(const Fields *fields, ApiError *error) {
    const cJSON *board = fields->values[FIELD_BOARD];
    if (!value_text(board) && !cJSON_IsArray(board)) {
        value_refuse(board, "board", "a string or a list of rows", error);
        return NULL;
    }
    size_t bytes = text_bytes(board);
    char *text = malloc(bytes);
    if (!text) {
        error_out_of_memory(error);
        return NULL;
    }
    if (value_text(board))
        return memcpy(text, value_text(board), bytes);
    bool is_flat = board->child && cell_letter(fields->game, board->child);
    char *end = (is_flat ? put_cells : put_rows)(fields->game, board, text, error);
    if (!end) {
        free(text);
        return NULL;
    }
    *end = '\0';
    return text;
}

typedef struct {
    const Game *game;
    const char *field;
    Side side;
    int size;
    Piece *pieces; // GAME_MAX_PIECES
    int *count;
} PieceReader;

static bool refuse_piece(const PieceReader *reader, MoveName quote, const Fault *fault,
                         ApiError *error) {
    ErrorCode code = fault->kind == FAULT_UNREADABLE ? ERROR_UNREADABLE : ERROR_ILLEGAL_POSITION;
    return error_set(error, code, reader->field, "%s (%s): %s", reader->field, quote.text,
                     fault->message);
}

static bool add_piece(const PieceReader *reader, Point point, ApiError *error) {
    if (*reader->count == GAME_MAX_PIECES)
        return error_set(error, ERROR_ILLEGAL_POSITION, reader->field,
                         "more pieces are listed than any board has squares");
    reader->pieces[(*reader->count)++] = (Piece){reader->side, point};
    return true;
}

static bool read_squares(const PieceReader *reader, const char *text, ApiError *error) {
    for (const char *at = tokens_skip_separators(text); *at; at = tokens_skip_separators(at)) {
        const char *start = at;
        Point point;
        Fault fault;
        if (!reader->game->read_point(reader->size, &at, &point, &fault))
            return refuse_piece(reader, tokens_quote_text(start, at), &fault, error);
        if (!add_piece(reader, point, error))
            return false;
    }
    return true;
}

// On a track, whose squares are named by numbers.
static bool read_numbered(const PieceReader *reader, const cJSON *number, ApiError *error) {
    MoveName name;
    snprintf(name.text, sizeof name.text, "%.15g", number->valuedouble);
    return read_squares(reader, name.text, error) ||
           (error->code == ERROR_UNREADABLE &&
            value_refuse(number, reader->field, "a list of squares", error));
}

static bool read_entry(const PieceReader *reader, const cJSON *entry, ApiError *error) {
    if (value_text(entry) && *tokens_skip_separators(value_text(entry)))
        return read_squares(reader, value_text(entry), error);
    if (cJSON_IsNumber(entry))
        return read_numbered(reader, entry, error);
    if (!cJSON_IsObject(entry))
        return value_refuse(entry, reader->field, "a list of squares", error);
    Point point;
    Fault fault;
    if (!tokens_read_point(entry, &point, &fault))
        return refuse_piece(reader, (MoveName){"an object"}, &fault, error);
    if (!reader->game->check_point(point, reader->size, &fault))
        return refuse_piece(reader, tokens_quote_point(point), &fault, error);
    return add_piece(reader, point, error);
}

static bool read_list(const PieceReader *reader, const cJSON *list, ApiError *error) {
    if (value_text(list))
        return read_squares(reader, value_text(list), error);
    if (!cJSON_IsArray(list))
        return value_refuse(list, reader->field, "a list of squares", error);
    for (const cJSON *entry = list->child; entry; entry = entry->next)
        if (!read_entry(reader, entry, error))
            return false;
    return true;
}

bool set_up_read_pieces(const Fields *fields, Side side, GameRecord *record, ApiError *error) {
    const cJSON *list = fields->values[FIELD_PIECES + side];
    if (!list)
        return true;
    const Game *game = fields->game;
    int usual_size = game->rule_sizes ? game->rule_sizes[record->setup.rule] : game->default_size;
    int size = record->setup.size ? record->setup.size : usual_size;
    PieceReader reader = {game, list->string,   side,
                          size, record->pieces, &record->setup.piece_count};
    return read_list(&reader, list, error);
}

bool set_up_read_dead(const Fields *fields, int size, Agreement *agreement, ApiError *error) {
    const cJSON *list = fields->values[FIELD_DEAD];
    agreement->names_dead = true;
    agreement->dead_count = 0;
    PieceReader reader = {fields->game, list->string,    SIDE_NONE,
                          size,         agreement->dead, &agreement->dead_count};
    return read_list(&reader, list, error);
}

// Looks through the rows of a `board` for a letter.
typedef struct {
    Writer writer;
    char letter;
    bool found;
} LetterFinder;

static void pass_list_start(Writer *writer, const char *name) {
    (void)writer, (void)name;
}

static void pass_list_end(Writer *writer) {
    (void)writer;
}

static void look_in_row(Writer *writer, const char *name, const char *text) {
    LetterFinder *finder = (LetterFinder *)writer;
    finder->found |= !name && strchr(text, finder->letter);
}

bool set_up_overrules_lists(const Fields *fields, const Setup *setup, Position *position) {
    if (setup->piece_count > 0 ||
        !(fields->values[FIELD_PIECES] || fields->values[FIELD_PIECES + 1]))
        return false;
    LetterFinder finder = {
        .writer = {.begin_list = pass_list_start, .end_list = pass_list_end, .text = look_in_row},
        .letter = fields->game->sides[SIDE_FIRST].letter};
    fields->game->describe(position, DESCRIBE_SETUP, &finder.writer);
    return finder.found;
}
