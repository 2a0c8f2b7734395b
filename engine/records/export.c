#include "engine/records/export.h"

#include <stdlib.h>

#include "engine/records/move_list.h"

enum { LINE_WIDTH = 72, MOST_NESTING = 256, LIST_BYTES = 4 * GAME_MAX_PIECES + 1 };

// Picks the set-up's `board` and `state`, or the list `dead`, out of what a game describes.
typedef struct {
    Writer writer;
    Record *record;
    const char *state;
    bool is_in_list;
    StrBuf list;
    char text[LIST_BYTES]; // of the list, an item to a line
} Picker;

static void begin_list(Writer *writer, const char *name) {
    ((Picker *)writer)->is_in_list = strcmp(name, "board") == 0 || strcmp(name, "dead") == 0;
}

static void end_list(Writer *writer) {
    ((Picker *)writer)->is_in_list = false;
}

static void pick_text(Writer *writer, const char *name, const char *value) {
    Picker *picker = (Picker *)writer;
    if (value && picker->is_in_list) {
        strbuf_separate(&picker->list, "", "\n");
        strbuf_add(&picker->list, value);
    } else if (value && name && strcmp(name, "state") == 0) {
        picker->state = record_keep(picker->record, span_of_string(value));
    }
}

static void pass_integer(Writer *writer, const char *name, int64_t value) {
    (void)writer, (void)name, (void)value;
}

static void pass_decimal(Writer *writer, const char *name, double value) {
    (void)writer, (void)name, (void)value;
}

// Returns the list. `state` may be NULL.
static const char *pick(const Game *game, Position *position, Topic topic, Record *record,
                        const char **state) {
    Picker picker = {.writer = {.begin_list = begin_list,
                                .end_list = end_list,
                                .integer = pass_integer,
                                .decimal = pass_decimal,
                                .text = pick_text},
                     .record = record};
    picker.list = strbuf_init(picker.text, sizeof picker.text);
    game->describe(position, topic, &picker.writer);
    if (state)
        *state = picker.state;
    return record_keep(record, span_of_string(picker.text));
}

static void list_pieces(const Game *game, Record *record) {
    Point point = {0};
    for (const char *at = record->setup.board; *at; at++) {
        for (Side side = SIDE_FIRST; side <= SIDE_SECOND; side++)
            if (*at == game->sides[side].letter)
                record->pieces[record->setup.piece_count++] = (Piece){side, point};
        point = *at == '\n' ? (Point){point.row + 1, 0} : (Point){point.row, point.col + 1};
    }
}

static void take_set_up(const Game *game, Record *record, Position *start, Position *scratch) {
    Setup *setup = &record->setup;
    Setup usual = {.rule = setup->rule,
                   .size = game->size(start),
                   .to_move = SIDE_NONE,
                   .opening_rule = setup->opening_rule};
    Side to_move = game->turn(start).side, given = setup->to_move;
    *setup = usual;
    setup->to_move = to_move == SIDE_NONE ? given : to_move;
    setup->pieces = record->pieces;
    const char *board = pick(game, start, DESCRIBE_SETUP, record, &setup->state), *state = NULL;
    bool is_usual = game->set_up(scratch, &usual, &(Fault){0}) &&
                    strcmp(pick(game, scratch, DESCRIBE_SETUP, record, &state), board) == 0;
    if (!is_usual) {
        setup->board = board;
        list_pieces(game, record);
    } else if (state && setup->state && strcmp(state, setup->state) == 0) {
        setup->state = NULL;
    }
}

bool export_check_plain(const Export *export, const char *instead) {
    const Setup *setup = &export->record->setup;
    const char *format = export->game->exports[export->format].name;
    if (export->record->is_annotated)
        return fault_set(export->fault, FAULT_VALUE, "export",
                         "%s cannot hold a review's comments: export %s", format, instead);
    if (setup->board || setup->state)
        return fault_set(export->fault, FAULT_VALUE, "export", "%s cannot hold a set-up: export %s",
                         format, instead);
    return setup->to_move != SIDE_SECOND ||
           fault_set(export->fault, FAULT_VALUE, "export",
                     "%s cannot hold a game that %s starts: export %s", format,
                     export->game->sides[SIDE_SECOND].name, instead);
}

// `line_end` stands for each one in the value.
static void write_tag(StrBuf *out, const char *name, const char *value, char line_end) {
    strbuf_addf(out, "[%c%s \"", is_letter(*name) ? to_lower(*name) - 'a' + 'A' : *name, name + 1);
    for (; *value; value++)
        strbuf_addf(out, "%s%c", *value == '"' || *value == '\\' ? "\\" : "",
                    *value == '\n' || *value == '\r' ? line_end : *value);
    strbuf_add(out, "\"]\n");
}

// NULL for a tag that PGN has no place for.
static const char *name_in_pgn(const Game *game, const char *name) {
    const char *first = game->sides[SIDE_FIRST].name;
    bool has_colours = strcmp(first, "black") == 0 || strcmp(first, "white") == 0;
    if (!has_colours && (strcmp(name, TAG_BLACK) == 0 || strcmp(name, TAG_WHITE) == 0))
        return game->sides[strcmp(name, TAG_WHITE) == 0].name;
    for (int i = 0; PGN_NAMES[i][0]; i++)
        if (strcmp(name, PGN_NAMES[i][1]) == 0)
            return PGN_NAMES[i][0];
    Span rest = span_of_string(name);
    span_take_while(&rest, pgn_is_name_character);
    return is_letter(*name) && span_is_empty(rest) ? name : NULL;
}

static void write_tags(const Export *export, const char *dead) {
    const Game *game = export->game;
    const Record *record = export->record;
    const Setup *setup = &record->setup;
    StrBuf *out = export->out;
    strbuf_addf(out, "[Game \"%s\"]\n[Rule \"%s\"]\n[Size \"%d\"]\n", game->name,
                game->rules[setup->rule].name, setup->size);
    if (setup->opening_rule > 0)
        write_tag(out, "OpeningRule", game->opening_rules[setup->opening_rule].name, ' ');
    if (setup->board)
        write_tag(out, "Board", setup->board, '/');
    Side to_move = setup->to_move;
    if (to_move == SIDE_SECOND || (to_move == SIDE_FIRST && setup->board))
        write_tag(out, "ToMove", game->sides[to_move].name, ' ');
    if (setup->state)
        write_tag(out, "State", setup->state, ' ');
    if (dead)
        write_tag(out, "Dead", dead, ' ');
    int tag = record->nodes ? record->nodes[RECORD_ROOT].tag : RECORD_NONE;
    for (; tag != RECORD_NONE; tag = record->tags[tag].next) {
        const char *name = name_in_pgn(game, record_text(record, record->tags[tag].name));
        if (name && !record_is_restated(record, tag))
            write_tag(out, name, record_text(record, record->tags[tag].value), ' ');
    }
}

// PGN has no escape for a brace, so a full-width one stands for it.
static void add_comment_text(StrBuf *out, const char *text) {
    for (; *text; text++)
        strbuf_add(out, *text == '{' ? "｛" : *text == '}' ? "｝" : (const char[]){*text, '\0'});
}

typedef struct {
    const Export *export;
    size_t line_start; // in the text
    bool needs_space;
} MoveText;

static void start_token(MoveText *text) {
    StrBuf *out = text->export->out;
    bool is_full = out->length - text->line_start > LINE_WIDTH;
    if (text->needs_space)
        strbuf_add(out, is_full ? "\n" : " ");
    if (text->needs_space && is_full)
        text->line_start = out->length;
    text->needs_space = true;
}

static void write_move(MoveText *text, int number, Move move) {
    const Export *export = text->export;
    start_token(text);
    strbuf_addf(export->out, "%d. %s", number, export->game->name_move(export->end, move).text);
}

static void write_comment(MoveText *text, int node) {
    const Export *export = text->export;
    if (!record_tag(export->record, node, TAG_COMMENT))
        return;
    strbuf_add(export->out, text->needs_space ? " {" : "{");
    record_write_paragraphs(export->record, node, TAG_COMMENT, export->out, add_comment_text);
    strbuf_add(export->out, "}");
    text->needs_space = true;
}

static bool write_line(MoveText *text, int first, int number, int nesting);

// Writes the siblings of `node`, which follow `number` moves. Unless `lead` is MOVE_NONE, each
// starts by repeating that, the last of those moves.
static bool write_variations(MoveText *text, int node, int number, Move lead, int nesting) {
    const RecordNode *nodes = text->export->record->nodes;
    for (int other = nodes[node].sibling; other != RECORD_NONE; other = nodes[other].sibling) {
        start_token(text);
        strbuf_add(text->export->out, "(");
        text->needs_space = false;
        if (lead != MOVE_NONE)
            write_move(text, number, lead);
        if (!write_line(text, other, number, nesting + 1))
            return false;
        strbuf_add(text->export->out, ")");
        text->needs_space = true;
    }
    return true;
}

// The line from `first` on, after `number` moves. A variation follows the move that it replaces,
// which may be some nodes below its fork.
static bool write_line(MoveText *text, int first, int number, int nesting) {
    const Record *record = text->export->record;
    const RecordNode *nodes = record->nodes;
    if (nesting > MOST_NESTING)
        return fault_set(text->export->fault, FAULT_VALUE, "export",
                         "pgn holds variations nested at most %d deep", MOST_NESTING);
    int forked = nodes[first].child; // the first node whose siblings have yet to be written
    Move last = MOVE_NONE;
    for (int node = first; node != RECORD_NONE; node = nodes[node].child) {
        int before = number;
        for (; nesting == 0 && number < record->move_count && record->move_nodes[number] == node;
             number++)
            write_move(text, number + 1, last = record->moves[number]);
        if (nesting > 0 && nodes[node].move != MOVE_NONE)
            write_move(text, ++number, last = nodes[node].move);
        write_comment(text, node);
        for (; number > before && forked != nodes[node].child; forked = nodes[forked].child)
            if (!write_variations(text, forked, number - 1, MOVE_NONE, nesting))
                return false;
    }
    for (; forked != RECORD_NONE; forked = nodes[forked].child) {
        if (last == MOVE_NONE && nodes[forked].sibling != RECORD_NONE)
            return fault_set(text->export->fault, FAULT_VALUE, "export",
                             "pgn cannot hold a variation of a line without moves: export sgf");
        if (!write_variations(text, forked, number, last, nesting))
            return false;
    }
    return true;
}

// As in chess, 1-0 is a win for the side that moves first.
static const char *name_result(const Export *export) {
    static const char *const results[] = {"1-0", "0-1", "1/2-1/2"};
    bool is_known;
    Side winner = record_winner(export->record, &is_known);
    Turn turn = export->game->turn(export->end);
    return is_known ? results[winner] : turn.side == SIDE_NONE ? results[turn.winner] : "*";
}

static bool write_pgn(const Export *export, const char *dead) {
    write_tags(export, dead);
    strbuf_add(export->out, "\n");
    MoveText text = {export, .line_start = export->out->length};
    if (export->record->nodes && !write_line(&text, RECORD_ROOT, 0, 0))
        return false;
    start_token(&text);
    strbuf_addf(export->out, "%s\n", name_result(export));
    return true;
}

static bool write_file(const Export *export, const Position *start, const char *dead) {
    memcpy(export->start, start, export->game->position_bytes);
    return record_check(export->record, export->fault) &&
           (export->format == GAME_PGN ? write_pgn(export, dead)
                                       : export->game->dialect->write(export)) &&
           record_check(export->record, export->fault);
}

char *record_export(const Game *game, int format, Record *record, Position *start, Position *end,
                    Fault *fault) {
    StrBuf out = strbuf_init(NULL, 0);
    Export export = {game, format, record, malloc(game->position_bytes), end, &out, fault};
    fault_set(fault, FAULT_MEMORY, NULL, "the file does not fit in memory");
    if (!export.start)
        return NULL;
    record_promote(record);
    take_set_up(game, record, start, export.start);
    bool names_dead = record->agreement.names_dead && game->turn(end).side == SIDE_NONE;
    const char *dead = names_dead ? pick(game, end, DESCRIBE_ENDING, record, NULL) : NULL;
    char *text = write_file(&export, start, dead) ? malloc(out.length + 1) : NULL;
    if (text) {
        out = strbuf_init(text, out.length + 1);
        write_file(&export, start, dead);
    }
    free(export.start);
    return text;
}
