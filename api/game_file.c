#include "api/game_file.h"

#include <stdio.h>
#include <stdlib.h>

#include "api/set_up.h"
#include "engine/records/game_file.h"
#include "engine/registry.h"
#include "engine/search/search.h"
#include "engine/setup.h"

enum {
    FEWEST_TELLING_MOVES = 3, // fewer may be a game of anything
    TRIED_BYTES = 1 << 16,    // of a file, as each other game
};

struct ApiFile {
    Reader reader;
    char *variation;
    int first, count; // the games that the walk takes, from 1
    int game_count;
};

// NULL when out of memory.
static char *copy_text(Span text) {
    char *copy = calloc(span_length(text) + 1, 1);
    return copy ? memcpy(copy, text.at, span_length(text)) : NULL;
}

static bool describe_file(const Fields *fields, const Setup *asked, GameFile *file,
                          ApiError *error) {
    *file = (GameFile){.bytes = fields->record,
                       .length = fields->record_length,
                       .format = -1,
                       .rule = asked->rule,
                       .size = asked->size,
                       .opening_rule = asked->opening_rule,
                       .second_starts = asked->to_move == SIDE_SECOND,
                       .release = fields->request ? fields->request->release : NULL};
    int64_t number = 0;
    bool is_read =
        fields_format(fields, FIELD_FORMAT, fields->game->formats, &file->format, error) &&
        fields_integer(fields, FIELD_GAME_NUMBER, (Range){1, INT32_MAX, NULL}, &number, error) &&
        fields_text(fields, FIELD_VARIATION, &file->variation, error);
    file->game_number = (int)number;
    return is_read;
}

static bool play(Replay *replay, Move move, Fault *fault) {
    (void)fault;
    replay->game->play(replay->position, move);
    return true;
}

// Any free points make a game of Go or gomoku, so that a list of them is legal tells nothing.
static bool takes_any_point(const Game *game, Position *start) {
    Move moves[SEARCH_MAX_MOVES];
    int size = game->size(start);
    return game->dialect && game->dialect->point_move &&
           game->legal_moves(start, moves) >= size * size;
}

// Whether the file's first game is a legal one, and long enough to tell.
static bool reads_as(const Game *game, const GameFile *file, bool allows_any_point) {
    Reader reader;
    Record record;
    Fault fault;
    record_init(&record);
    bool is_legal = reader_open(&reader, game, file, &fault) && reader_next(&reader) &&
                    reader_read(&reader, &record, NULL, &fault) &&
                    record.move_count >= FEWEST_TELLING_MOVES &&
                    reader_position(&reader, &record.setup, &fault) &&
                    (allows_any_point || !takes_any_point(game, reader.position));
    Replay replay = {game, reader.position, .take = play};
    for (int i = 0; is_legal && i < record.move_count; i++)
        is_legal = replay_offer(&replay, record.moves[i], &fault);
    record_free(&record);
    reader_close(&reader);
    return is_legal;
}

static GameFile start_of(const Fields *fields) {
    size_t length = fields->record_length < TRIED_BYTES ? fields->record_length : TRIED_BYTES;
    return (GameFile){fields->record, length, .format = -1, .rule = -1, .opening_rule = -1};
}

static const Game *find_other_game(const Game *taken, const GameFile *file, bool is_sgf) {
    for (const Game *const *game = GAMES; *game; game++)
        if (*game != taken && reads_as(*game, file, is_sgf))
            return *game;
    return NULL;
}

static const Game *find_likely_game(const Fields *fields) {
    GameFile file = start_of(fields);
    bool is_sgf = game_file_is_sgf((Span){file.bytes, file.bytes + file.length});
    return reads_as(fields->game, &file, true) ? NULL
                                               : find_other_game(fields->game, &file, is_sgf);
}

// Most lists of squares are legal gomoku, so only this tells the user who left out `game`.
static void note_other_game(const Fields *fields, Assumptions *assumed) {
    GameFile file = start_of(fields);
    const Game *other = find_other_game(fields->game, &file, false);
    if (other)
        assumptions_add(assumed,
                        "game %s, though the moves are also legal in %s: for that, give game=%s",
                        fields->game->name, other->name, other->name);
}

bool game_file_read(const Fields *fields, const Setup *asked, Record *record, int *game_count,
                    Assumptions *assumed, ApiError *error) {
    GameFile file;
    if (!describe_file(fields, asked, &file, error))
        return false;
    if (fields->is_game_from_file)
        assumptions_add(assumed, "game %s, as the file shows", fields->game->name);
    ApiFile *open = fields->request ? fields->request->file : NULL;
    Fault fault;
    bool is_read, is_bare; // a file that states no size has no header to tell its game
    if (open) {
        is_read = reader_read(&open->reader, record, assumed, &fault);
        *game_count = open->game_count;
        is_bare = open->reader.is_size_assumed && open->reader.game_number == open->first;
    } else {
        Reader reader;
        is_read = reader_open(&reader, fields->game, &file, &fault) &&
                  reader_read_one(&reader, record, assumed, &fault);
        *game_count = reader.game_number;
        is_bare = reader.is_size_assumed;
        reader_close(&reader);
    }
    bool is_default_game = !fields->values[FIELD_GAME] && !fields->is_game_from_file &&
                           file.rule < 0 && file.format < 0;
    if (is_read && is_default_game && is_bare)
        note_other_game(fields, assumed);
    return is_read || error_from_fault(error, &fault, "record");
}

void game_file_suggest_game(const Fields *fields, ApiError *error) {
    bool is_walked = fields->request && fields->request->file;
    if (strcmp(error->field, "record") != 0 || error->code == ERROR_LIMIT_EXCEEDED ||
        (is_walked && fields->request->file->reader.game_number > 1))
        return;
    const Game *stated =
        game_file_find_game(GAMES, (Span){fields->record, fields->record + fields->record_length});
    const Game *likely = stated && stated != fields->game ? stated : find_likely_game(fields);
    size_t length = strlen(error->message);
    if (likely)
        snprintf(error->message + length, sizeof error->message - length,
                 "; this was read as %s, but looks like %s: give game=%s", fields->game->name,
                 likely->name, likely->name);
    else if (fields->is_game_from_file)
        snprintf(error->message + length, sizeof error->message - length,
                 "; this was read as %s, as the file shows", fields->game->name);
}

// Counts the games, and opens the reader before the first that the request wants.
static bool start_walk(ApiFile *open, const Fields *fields, ApiError *error) {
    Setup asked;
    GameFile file;
    Fault fault;
    if (!set_up_read_basics(fields, &asked, error) || !describe_file(fields, &asked, &file, error))
        return false;
    if (file.variation &&
        !(file.variation = open->variation = copy_text(span_of_string(file.variation))))
        return error_out_of_memory(error);
    if (!reader_open(&open->reader, fields->game, &file, &fault))
        return error_from_fault(error, &fault, "record");
    while (reader_next(&open->reader))
        open->game_count++;
    reader_close(&open->reader);
    open->first = file.game_number > 0 ? file.game_number : 1;
    open->count = file.game_number > 0 ? 1 : open->game_count;
    bool is_open = reader_open(&open->reader, fields->game, &file, &fault) &&
                   reader_skip_to(&open->reader, open->first, &fault);
    return is_open || error_from_fault(error, &fault, "record");
}

ApiFile *api_file_open(const ApiRequest *request) {
    ApiError error;
    Fields fields;
    bool is_file;
    ApiFile *file = calloc(1, sizeof *file);
    cJSON *object = file ? fields_parse(request, &is_file, &error) : NULL;
    bool is_open = object && is_file && fields_collect_file(&fields, object, request, &error) &&
                   start_walk(file, &fields, &error);
    cJSON_Delete(object);
    if (is_open)
        return file;
    api_file_close(file);
    return NULL;
}

ApiFilePlace api_file_place(const ApiFile *file) {
    return (ApiFilePlace){file->reader.game->name, file->reader.game_number, file->count};
}

bool api_file_next(ApiFile *file) {
    return file->reader.game_number + 1 < file->first + file->count && reader_next(&file->reader);
}

void api_file_close(ApiFile *file) {
    if (!file)
        return;
    reader_close(&file->reader);
    free(file->variation);
    free(file);
}

static const struct {
    const char *name, *tag;
} INFO[GAME_INFO_COUNT] = {
    {"black", TAG_BLACK}, {"white", TAG_WHITE},   {"event", TAG_EVENT},
    {"date", TAG_DATE},   {"result", TAG_RESULT},
};

bool game_file_keep_info(const Record *record, bool shows_tree, GameInfo *info,
                         Assumptions *assumed) {
    bool is_utf8 = true;
    for (int i = 0; shows_tree && i < record->tag_count; i++)
        is_utf8 &= text_is_utf8(span_of_string(record_text(record, record->tags[i].value)));
    for (int i = 0; i < GAME_INFO_COUNT; i++) {
        const char *tag = record_tag(record, RECORD_ROOT, INFO[i].tag);
        Span value = span_trim(span_of_string(tag ? tag : ""));
        if (!span_is_empty(value) && !(info->values[i] = copy_text(value)))
            return false;
        is_utf8 &= text_is_utf8(value);
    }
    if (!is_utf8)
        assumptions_add(assumed, "names or comments are in a code page that the file does not "
                                 "name, and lose their letters beyond ASCII: save it as UTF-8");
    return true;
}

void game_file_write_info(const GameInfo *info, Json *json) {
    json_begin_object(json, "info");
    for (int i = 0; i < GAME_INFO_COUNT; i++)
        json_text(json, INFO[i].name, info->values[i]);
    json_end_object(json);
}

void game_file_free_info(GameInfo *info) {
    for (int i = 0; i < GAME_INFO_COUNT; i++)
        free(info->values[i]);
}

static bool write_comment(const Record *record, int node, Json *json) {
    StrBuf comment = strbuf_init(NULL, 0);
    record_write_paragraphs(record, node, TAG_COMMENT, &comment, strbuf_add);
    char *text = comment.length > 0 ? malloc(comment.length + 1) : NULL;
    if (text) {
        comment = strbuf_init(text, comment.length + 1);
        record_write_paragraphs(record, node, TAG_COMMENT, &comment, strbuf_add);
    }
    json_text(json, "comment", text);
    bool is_written = text || comment.length == 0;
    free(text);
    return is_written;
}

// A flat list, since a JSON reader may refuse to nest as deep as a game is long.
bool game_file_write_tree(const Game *game, const Position *position, const Record *record,
                          Json *json) {
    static const RecordNode bare_root = {MOVE_NONE, SIDE_NONE, .child = RECORD_NONE};
    bool is_written = true;
    json_begin_list(json, "tree");
    for (int i = 0; i == RECORD_ROOT || i < record->node_count; i++) {
        const RecordNode *node = record->nodes ? &record->nodes[i] : &bare_root;
        json_begin_object(json, NULL);
        json_text(json, "move",
                  node->move == MOVE_NONE ? NULL : game->name_move(position, node->move).text);
        json_text(json, "side", node->side == SIDE_NONE ? NULL : game->sides[node->side].name);
        is_written &= write_comment(record, i, json);
        json_begin_list(json, "children");
        for (int child = node->child; record->nodes && child != RECORD_NONE;
             child = record->nodes[child].sibling)
            json_integer(json, NULL, child);
        json_end_list(json);
        json_end_object(json);
    }
    json_end_list(json);
    return is_written;
}

size_t game_file_bytes(const GameInfo *info, const Record *record) {
    enum { COPIES = 3 }; // as it is held, as a file, and in an answer
    size_t bytes = 0;
    for (int i = 0; i < GAME_INFO_COUNT; i++)
        bytes += info->values[i] ? strlen(info->values[i]) : 0;
    if (record)
        bytes += (size_t)record->node_count * sizeof(RecordNode) +
                 (size_t)record->tag_count * sizeof(RecordTag) + (size_t)record->text_length;
    return COPIES * bytes + (record ? sizeof *record : 0);
}
