// RenjuNet's XML, from one <game> element to the whole database. A first pass gathers the tables of
// rules, tournaments and players. Each row and each game is parsed by itself, so that a damaged
// one costs no other.
#include <stdlib.h>

#include "engine/games/gomoku/formats/formats.h"
#include "engine/records/move_list.h"
#include "engine/records/xml.h"
#include "engine/setup.h"

// An element's attributes, as xml_attribute takes them, in one allocation.
typedef const char **Attributes;

typedef struct {
    const char *table, *id;
    Attributes attributes;
} TableRow;

typedef struct {
    TableRow *rows;
    size_t row_count, row_capacity;
    Xml *xml;
    bool is_out_of_memory;
    // The present game.
    Attributes game;
    bool is_in_game;
    Text moves, comment; // `moves.bytes` is NULL until its <move> has ended
    int line;
} Database;

static bool is_named(const char *name, const char *wanted) {
    return span_equals(span_of_string(name), wanted);
}

static Attributes copy_attributes(Database *database, const char **attributes) {
    size_t count = 0, bytes = sizeof(char *);
    for (; attributes[count]; count++)
        bytes += sizeof(char *) + strlen(attributes[count]) + 1;
    Attributes copy = calloc(1, bytes);
    database->is_out_of_memory |= !copy;
    char *text = copy ? (char *)&copy[count + 1] : NULL;
    for (size_t i = 0; copy && i < count; i++) {
        Span value = span_trim(span_of_string(attributes[i]));
        copy[i] = memcpy(text, value.at, span_length(value));
        text += span_length(value) + 1;
    }
    return copy;
}

static void add_row(Database *database, const char *table, const char **attributes) {
    if (database->row_count == database->row_capacity) {
        size_t capacity = 2 * database->row_capacity + 16;
        TableRow *rows = realloc(database->rows, capacity * sizeof *rows);
        database->is_out_of_memory |= !rows;
        if (!rows)
            return;
        database->rows = rows;
        database->row_capacity = capacity;
    }
    Attributes copy = copy_attributes(database, attributes);
    database->rows[database->row_count++] = (TableRow){table, xml_attribute(copy, "id"), copy};
}

static void start_row(void *context, const char *name, const char **attributes) {
    static const char *const tables[] = {"rule", "tournament", "player"};
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++)
        if (is_named(name, tables[i]))
            add_row(context, tables[i], attributes);
}

static int compare_rows(const void *one, const void *other) {
    const TableRow *a = one, *b = other;
    return strcmp(a->table, b->table) != 0 ? strcmp(a->table, b->table) : strcmp(a->id, b->id);
}

// NULL if the table has no such row.
static Attributes look_up(const Database *database, const char *table, const char *id) {
    const TableRow *row = *id && database->rows
                              ? bsearch(&(TableRow){table, id, NULL}, database->rows,
                                        database->row_count, sizeof *row, compare_rows)
                              : NULL;
    return row ? row->attributes : NULL;
}

static void forget_game(Database *database) {
    free(database->game);
    free(database->moves.bytes);
    free(database->comment.bytes);
    database->game = NULL;
    database->moves = database->comment = (Text){0};
}

static void start_element(void *context, const char *name, const char **attributes) {
    Database *database = context;
    if (is_named(name, "game") && !database->moves.bytes) {
        forget_game(database);
        database->game = copy_attributes(database, attributes);
        database->is_in_game = true;
    } else if (is_named(name, "move") && !database->moves.bytes) {
        database->line = xml_line(database->xml);
    }
}

static bool end_element(void *context, const char *name, Span text) {
    Database *database = context;
    if (is_named(name, "move") && !database->moves.bytes)
        database->is_out_of_memory |= !text_fold(text, &database->moves, &(Fault){0});
    if (is_named(name, "info") && database->is_in_game && !database->comment.bytes)
        database->is_out_of_memory |= !text_convert(span_trim(text), "UTF-8", &database->comment);
    database->is_in_game &= !is_named(name, "game");
    return !database->is_in_game && (database->moves.bytes || is_named(name, "game"));
}

// Steps to the next tag that is outside comments and CDATA; false at the end.
static bool find_tag(Span *text) {
    for (*text = span_find(*text, "<"); span_peek(*text, 1) == '!'; *text = span_find(*text, "<"))
        *text = span_find(*text, span_peek(*text, 2) == '-'   ? "-->"
                                 : span_peek(*text, 2) == '[' ? "]]>"
                                                              : "!");
    return !span_is_empty(*text);
}

static bool is_tag(Span text, const char *opening) {
    return span_take(&text, opening) && span_starts_with_any(text, " \t\r\n/>\xC2\xA0");
}

static Span up_to_next_tag(Span tag) {
    return (Span){tag.at, span_find((Span){tag.at + 1, tag.end}, "<").at};
}

// An empty element such as <game id="1"/> holds no game.
static bool starts_game(Span text) {
    if (!is_tag(text, "<game"))
        return false;
    Span tag = span_trim(up_to_next_tag(text));
    return !span_equals((Span){tag.end - 2, tag.end}, "/>");
}

static Span find_game(Span text) {
    while (find_tag(&text) && !starts_game(text) && !is_tag(text, "<move"))
        text.at++;
    return text;
}

bool rif_next(Reader *reader) {
    Span rest = find_game(reader->rest);
    bool has_moves = is_tag(rest, "<move");
    while (!span_is_empty(rest)) {
        rest = find_game((Span){rest.at + 1, rest.end});
        if (has_moves || starts_game(rest))
            break;
        has_moves = true;
    }
    return reader_take_game(reader, rest.at);
}

static void read_rows(Database *database, Span text) {
    for (; find_tag(&text); text.at++) {
        if (!is_tag(text, "<rule") && !is_tag(text, "<tournament") && !is_tag(text, "<player"))
            continue;
        Xml *row = xml_open(up_to_next_tag(text), (XmlHandlers){start_row, NULL, database});
        database->is_out_of_memory |= !row;
        if (row)
            xml_run(row);
        xml_close(row);
    }
}

// The tables may stand anywhere, so this walks the whole file.
static Database *open_database(const Reader *reader) {
    Database *database = calloc(1, sizeof *database);
    if (!database)
        return NULL;
    Reader walk;
    if (reader_start(&walk, reader->game, &reader->file, &(Fault){0}))
        for (walk.format = reader->format; reader_next(&walk);)
            read_rows(database, walk.text);
    database->is_out_of_memory |= walk.is_out_of_memory;
    reader_close(&walk);
    if (database->rows)
        qsort(database->rows, database->row_count, sizeof(TableRow), compare_rows);
    return database;
}

void rif_close(Reader *reader) {
    Database *database = reader->state;
    if (!database)
        return;
    for (size_t i = 0; i < database->row_count; i++)
        free(database->rows[i].attributes);
    free(database->rows);
    xml_close(database->xml);
    forget_game(database);
    free(database);
}

bool rif_detect(Span text) {
    if (span_peek(span_trim(text), 0) == '<')
        return true;
    if (pgn_detect((Span){text.at, span_find(text, "<").at}))
        return false;
    while (find_tag(&text) && !is_tag(text, "<move"))
        text.at++;
    return !span_is_empty(text);
}

static bool holds(Span text, const char *word) {
    return !span_is_empty(span_find(text, word));
}

// RenjuNet's gomoku is won by exactly five, and a "free" in its name is about the opening.
static int rule_of_row(Attributes row) {
    Span name = span_of_string(xml_attribute(row, "name"));
    const char *category = xml_attribute(row, "category");
    if (holds(name, "freestyle") || holds(name, "free-style"))
        return RULE_FREESTYLE;
    if (holds(name, "gomoku") || strcmp(category, "2") == 0)
        return RULE_STANDARD;
    return strcmp(category, "1") == 0 ? RULE_RENJU : gomoku_rule_named(name);
}

// A game may come without the table of rules, and then RenjuNet's own numbers hold. Its Swap in
// renju is another rule than gomoku's.
static OpeningRule opening_rule_of(Attributes row, const char *id) {
    if (!row)
        return is_named(id, "1")    ? OPENING_RIF
               : is_named(id, "5")  ? OPENING_YAMAGUCHI
               : is_named(id, "25") ? OPENING_TARAGUCHI10
                                    : OPENING_NONE;
    OpeningRule rule = gomoku_opening_rule_named(span_of_string(xml_attribute(row, "name")));
    return rule == OPENING_SWAP && rule_of_row(row) == RULE_RENJU ? OPENING_NONE : rule;
}

static void add_info(Record *record, const char *tag, const char *value) {
    if (*value)
        record_add_info(record, tag, span_of_string(value));
}

// The game's rule, or else its tournament's.
static void read_rule(Reader *reader, const Database *database, Attributes tournament) {
    const char *id = xml_attribute(database->game, "rule");
    id = *id ? id : xml_attribute(tournament, "rule");
    Attributes row = look_up(database, "rule", id);
    int rule = rule_of_row(row);
    if (rule < 0 && *id && reader->file.rule < 0)
        assumptions_add(
            reader->assumed,
            "rule renju, since the file does not tell whether its rule %s is renju or gomoku",
            text_quote(span_of_string(id)).text);
    reader->rule = rule < 0 ? RULE_RENJU : rule;
    reader->record->setup.opening_rule = (int)opening_rule_of(row, id);
    add_info(reader->record, "RU", xml_attribute(row, "name"));
}

static void add_player(Record *record, const Database *database, const char *colour,
                       const char *tag) {
    Attributes player = look_up(database, "player", xml_attribute(database->game, colour));
    const char *name = xml_attribute(player, "name"), *surname = xml_attribute(player, "surname");
    if (*name || *surname)
        record_set_tagf(record, RECORD_ROOT, tag, "%s%s%s", name, *name && *surname ? " " : "",
                        surname);
}

static void read_info(Record *record, const Database *database, Attributes tournament) {
    const char *score = xml_attribute(database->game, "bresult");
    add_player(record, database, "black", TAG_BLACK);
    add_player(record, database, "white", TAG_WHITE);
    add_info(record, TAG_EVENT, xml_attribute(tournament, "name"));
    add_info(record, TAG_DATE, xml_attribute(tournament, "start"));
    add_info(record, TAG_ROUND, xml_attribute(database->game, "round"));
    add_info(record, TAG_RESULT,
             is_named(score, "1")     ? "B+"
             : is_named(score, "0")   ? "W+"
             : is_named(score, "0.5") ? "0"
                                      : "");
    add_info(record, TAG_COMMENT, database->comment.bytes ? database->comment.bytes : "");
    for (Attributes own = database->game; own && *own; own += 2)
        add_info(record, own[0], own[1]);
}

// Leaves the game's attributes, moves and comment in the database.
static bool parse_game(Reader *reader, Database *database) {
    Span game = find_game(reader->text);
    forget_game(database);
    xml_close(database->xml);
    database->is_in_game = false;
    database->xml = xml_open(game, (XmlHandlers){start_element, end_element, database});
    if (database->xml)
        xml_run(database->xml);
    if (!database->xml || database->is_out_of_memory)
        return fault_set(reader->fault, FAULT_MEMORY, NULL, "the file does not fit in memory");
    int lines_above = reader_line_number(reader, game) - 1;
    database->line += lines_above;
    if (!database->moves.bytes && xml_problem(database->xml))
        return fault_set(reader->fault, FAULT_UNREADABLE, NULL, "line %d: XML: %s, in \"%s\"",
                         lines_above + xml_line(database->xml), xml_problem(database->xml),
                         text_quote(game).text);
    return database->moves.bytes ||
           fault_set(reader->fault, FAULT_UNREADABLE, NULL,
                     "no <move> element found in \"%s\": the only XML that is read is RenjuNet's "
                     ".rif",
                     text_quote(span_trim(span_is_empty(game) ? reader->text : game)).text);
}

bool rif_read(Reader *reader) {
    Database *database = reader->state = reader->state ? reader->state : open_database(reader);
    if (!database)
        return fault_set(reader->fault, FAULT_MEMORY, NULL, "the file does not fit in memory");
    if (!parse_game(reader, database))
        return false;
    reader_pass_lines(reader, (Span){reader->text.at, span_find(reader->text, "<").at});
    Attributes tournament =
        look_up(database, "tournament", xml_attribute(database->game, "tournament"));
    read_rule(reader, database, tournament);
    read_info(reader->record, database, tournament);
    reader->text = text_span(database->moves);
    reader->first_line = database->line;
    reader->is_one_game = true;
    return reader_state_size(reader, GOMOKU_DEFAULT_SIZE, GOMOKU_DEFAULT_SIZE) &&
           move_list_read(reader, span_trim(reader->text));
}
