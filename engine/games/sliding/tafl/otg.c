// OpenTafl's game record (.otg): tags such as [event:club], and then a line for each turn, which
// "[comment|comment]" may follow. A variation's turns have an address in place of their number:
// 3b.2.1a. is turn 1 of the second variation at move 3b.
#include <stdlib.h>

#include "engine/games/sliding/tafl/tafl.h"

enum { MAX_LINES = 4 * GAME_MAX_MOVES, MOVE_BYTES = 128, ADDRESS_BYTES = 1024 };

// Each with its name in a Record.
static const char *const TAGS[][2] = {
    {"event", TAG_EVENT},      {"site", TAG_PLACE},      {"date", TAG_DATE},
    {"round", TAG_ROUND},      {"attackers", TAG_BLACK}, {"defenders", TAG_WHITE},
    {"annotator", "AN"},       {"compiler", "US"},       {"start-comment", TAG_COMMENT},
    {"result", TAG_RESULT},    {"termination", NULL},    {"variant", NULL},
    {"time-control", NULL},    {"time-remaining", NULL}, {"puzzle-mode", NULL},
    {"puzzle-prestart", NULL}, {"puzzle-start", NULL},
};

enum { TAG_COUNT = sizeof TAGS / sizeof *TAGS };

static const char *name_in_record(int index) {
    return TAGS[index][1] ? TAGS[index][1] : TAGS[index][0];
}

// The main line, or a variation. Each turn has two slots, which are counted from 0.
typedef struct {
    Span address;  // without its last turn; empty for the main line
    int last_node; // before it has a move, the node that it follows
    int first_slot, next_slot;
} Line;

typedef struct {
    Reader *reader;
    Replay replay;
    Line *lines;
    int line_count;
    int turn_nodes[2], turn_node_count; // of the latest turn, for its comments
    bool marks_all_captures;
} Parser;

static bool is_in_name(int c) {
    return is_letter(c) || c == '-';
}

static bool is_in_word(int c) {
    return !is_space(c) && c != '[';
}

// Consumes "[text]", where `rest` starts with a bracket. False if it is never closed.
static bool take_brackets(Span *rest, Span *inside) {
    *inside = (Span){rest->at + 1, span_find(*rest, "]").at};
    rest->at = inside->end;
    return span_take(rest, "]");
}

static bool starts_with_tag(Span text, Span *name) {
    if (!span_take(&text, "["))
        return false;
    *name = span_take_while(&text, is_in_name);
    return !span_is_empty(*name) && span_take(&text, ":");
}

static int tag_index(Span name) {
    for (int i = 0; i < TAG_COUNT; i++)
        if (span_equals(name, TAGS[i][0]))
            return i;
    return -1;
}

// From the first tag that starts a line.
static Span find_tags(Span text) {
    for (Span line, name; span_take_line(&text, &line);)
        if (starts_with_tag(line, &name))
            return (Span){line.at, text.end};
    return text;
}

bool otg_detect(Span text) {
    return !span_is_empty(span_find(find_tags(text), "[rules:"));
}

// A comment may look like a tag, but not like one of OpenTafl's.
bool otg_next_game(Reader *reader) {
    Span rest = find_tags(reader->rest), name, inside;
    bool has_rules = false, has_moves = false;
    for (span_skip_spaces(&rest); !span_is_empty(rest); span_skip_spaces(&rest)) {
        if (!span_is_empty(span_take_while(&rest, is_in_word))) {
            has_moves = true;
            continue;
        }
        bool is_tag = starts_with_tag(rest, &name), is_rules = is_tag && span_equals(name, "rules");
        if (has_rules && (is_rules || (has_moves && is_tag && tag_index(name) >= 0)))
            break;
        has_rules |= is_rules;
        take_brackets(&rest, &inside);
    }
    return reader_take_game(reader, rest.at);
}

static bool refuse_open_bracket(Reader *reader, Span inside) {
    return reader_unreadable(reader, inside, "\"[%s\" has no closing ]", text_quote(inside).text);
}

static bool read_tags(Parser *parser, Span *rest) {
    Reader *reader = parser->reader;
    Span rules = {0}, position = span_of_string(""), name, value;
    for (span_skip_spaces(rest); starts_with_tag(*rest, &name); span_skip_spaces(rest)) {
        if (!take_brackets(rest, &value))
            return refuse_open_bracket(reader, value);
        value = span_trim((Span){name.end + 1, value.end});
        int index = tag_index(name);
        if (span_equals(name, "rules"))
            rules = value;
        else if (span_equals(name, "position"))
            position = value;
        else if (span_equals(name, "state"))
            reader->record->setup.state = record_keep(reader->record, value);
        else
            record_add_info(reader->record,
                            index >= 0 ? name_in_record(index) : text_quote(name).text, value);
    }
    if (!rules.at)
        return reader_unreadable(reader, *rest, "no tag [rules:...] comes before \"%s\"",
                                 text_quote(*rest).text);
    return otg_read_rules(reader, rules, position, &parser->marks_all_captures);
}

// Moves the last "3b" or "3" of an address to `slot`.
static bool take_last_slot(Span *address, int *slot) {
    const char *start = address->end;
    while (start > address->at && start[-1] != '.')
        start--;
    Span last = {start, address->end};
    address->end = start - (start > address->at);
    int turn = 0;
    if (!span_take_number(&last, &turn) || turn < 1)
        return false;
    *slot = 2 * (turn - 1) + span_take(&last, "b");
    span_take(&last, "a");
    return span_is_empty(last);
}

static Line *find_line(const Parser *parser, Span address) {
    size_t length = span_length(address);
    for (int i = parser->line_count - 1; i > 0 && length > 0; i--)
        if (span_length(parser->lines[i].address) == length &&
            memcmp(parser->lines[i].address.at, address.at, length) == 0)
            return &parser->lines[i];
    return length == 0 ? parser->lines : NULL;
}

// NULL unless the address names a move that has been read. A variation replaces that move; but
// within another variation, OpenTafl names the move that it follows.
static Line *start_variation(Parser *parser, Span address, int first_slot) {
    Span rest = address;
    int number, slot;
    if (!take_last_slot(&rest, &number) || !take_last_slot(&rest, &slot))
        return NULL;
    const Line *above = find_line(parser, rest);
    if (!above || slot < above->first_slot || slot >= above->next_slot)
        return NULL;
    bool follows = above != parser->lines && slot % 2 != first_slot;
    int node = above->last_node;
    for (int i = above->next_slot; i > slot + follows; i--)
        node = parser->reader->record->nodes[node].parent;
    parser->lines[parser->line_count] = (Line){address, node, first_slot, first_slot};
    return &parser->lines[parser->line_count++];
}

static bool take_move(Replay *replay, Move move, Fault *fault) {
    record_add_move(replay->context, sliding_turn(replay->position).side, move);
    sliding_play(replay->position, move);
    return record_check(replay->context, fault);
}

// Only the main line is played, so the rules do not check a variation.
static bool read_move(Parser *parser, Line *line, Span word) {
    Reader *reader = parser->reader;
    Record *record = reader->record;
    const SlidingBoard *board = sliding_in(parser->replay.position);
    char text[MOVE_BYTES];
    StrBuf copy = strbuf_init(text, sizeof text);
    strbuf_addf(&copy, "%.*s", (int)span_length(word), word.at);
    const char *at = text;
    TaflWritten written;
    if (!tafl_parse_move(&board->grid, &at, &written, reader->fault) ||
        at != text + span_length(word) || !move_from(written.move))
        return reader_unreadable(reader, word, "\"%s\" is not a move such as d1-d3 on this board",
                                 text_quote(word).text);
    if (line != parser->lines) {
        Side before = record->nodes[line->last_node].side;
        Side side = before == SIDE_NONE ? record->setup.to_move : side_other(before);
        line->last_node = record_add_node(record, line->last_node, side, written.move);
    } else if (!tafl_check_marks(board, &written, parser->marks_all_captures, reader->fault)) {
        return replay_refuse(&parser->replay, replay_quote(text, at), reader->fault);
    } else if (!replay_offer(&parser->replay, written.move, reader->fault)) {
        return false;
    } else {
        line->last_node = record_last_node(record);
    }
    line->next_slot++;
    parser->turn_nodes[parser->turn_node_count++] = line->last_node;
    return record_check(record, reader->fault);
}

static bool take_word(Span *rest, Span *word) {
    span_skip_any(rest, " \t");
    *word = span_take_while(rest, is_in_word);
    return !span_is_empty(*word);
}

// "3. h2-a2 b1-b2", or "3b.1.1a. ..... a4-a3".
static bool read_turn(Parser *parser, Span *rest) {
    Span number, word;
    take_word(rest, &number);
    Span address = {number.at, number.end - (number.end[-1] == '.')}, after = *rest;
    bool starts_late = take_word(&after, &word) && span_take(&word, "..");
    *rest = starts_late ? after : *rest;
    int slot = 0;
    Line *line = NULL;
    if (parser->line_count == MAX_LINES)
        return fault_set(parser->reader->fault, FAULT_VALUE, NULL,
                         "a game must have fewer than %d variations", MAX_LINES);
    if (take_last_slot(&address, &slot) && !(line = find_line(parser, address)))
        line = start_variation(parser, address, starts_late);
    if (!line)
        return reader_unreadable(parser->reader, number,
                                 "\"%s\" is not a turn's number, or the address of a variation at "
                                 "an earlier move",
                                 text_quote(number).text);
    if (slot - slot % 2 + starts_late != line->next_slot)
        return reader_unreadable(parser->reader, number,
                                 "a move is missing, or misnumbered, before \"%s\"",
                                 text_quote(number).text);
    parser->turn_node_count = 0;
    for (after = *rest; parser->turn_node_count + starts_late < 2 && take_word(&after, &word) &&
                        !span_equals(word, "---");
         *rest = after)
        if (!read_move(parser, line, word))
            return false;
    return true;
}

static void add_comments(const Parser *parser, Span text) {
    int last = parser->turn_node_count - 1;
    for (int i = 0; !span_is_empty(text); i++) {
        Span comment = {text.at, span_find(text, "|").at};
        text.at = comment.end + (comment.end < text.end);
        int node = last < 0 ? RECORD_ROOT : parser->turn_nodes[i < last ? i : last];
        if (!span_is_empty(span_trim(comment)))
            record_add_tag(parser->reader->record, node, TAG_COMMENT, span_trim(comment));
    }
}

// "---" resigns.
static bool read_turns(Parser *parser, Span rest) {
    for (span_skip_spaces(&rest); !span_is_empty(rest); span_skip_spaces(&rest)) {
        Span comments;
        if (*rest.at != '[') {
            if (!span_take(&rest, "---") && !read_turn(parser, &rest))
                return false;
        } else if (take_brackets(&rest, &comments)) {
            add_comments(parser, comments);
        } else {
            return refuse_open_bracket(parser->reader, comments);
        }
    }
    return true;
}

bool otg_read(Reader *reader) {
    Record *record = reader->record;
    Parser parser = {reader, {reader->game, NULL, take_move, .context = record}, .line_count = 1};
    Span rest = find_tags(reader->text);
    reader_pass_lines(reader, (Span){reader->text.at, rest.at});
    if (!read_tags(&parser, &rest))
        return false;
    parser.replay.position = reader_position(reader, &record->setup, reader->fault);
    if (!parser.replay.position)
        return false;
    parser.lines = malloc(MAX_LINES * sizeof *parser.lines);
    record->is_full |= !parser.lines;
    if (parser.lines)
        parser.lines[0] = (Line){.last_node = RECORD_ROOT};
    bool is_read = record_check(record, reader->fault) && read_turns(&parser, rest);
    free(parser.lines);
    return is_read;
}

// The format has no escapes, so its own punctuation is replaced.
static void add_text(StrBuf *out, const char *text) {
    strbuf_add_translated(out, text, "[]|", "()/");
}

// The result that the record states, or else the board's.
static const char *name_result(const Export *export) {
    static const char *const results[] = {"1", "-1", "0"};
    bool is_known;
    Side winner = record_winner(export->record, &is_known);
    Turn turn = sliding_turn(export->end);
    return is_known ? results[winner] : turn.side == SIDE_NONE ? results[turn.winner] : "?";
}

// A move of the tree, and where it stands in the file.
typedef struct {
    int node, slot;
    Grid grid; // before it
} Place;

// OpenTafl cannot load a variation past a move that is not legal.
static bool is_playable(const RecordNode *node, const Grid *grid) {
    return node->move != MOVE_NONE && move_from(node->move) &&
           slide_check(grid, node->side, SLIDE_ANY_DISTANCE, node->move, &(Fault){0});
}

// The first of `node` and its later siblings that can be played; RECORD_NONE if none can.
static int find_playable(const Record *record, int node, const Grid *grid) {
    while (node != RECORD_NONE && !is_playable(&record->nodes[node], grid))
        node = record->nodes[node].sibling;
    return node;
}

static bool has_siblings(const RecordNode *nodes, int node) {
    return nodes[nodes[node].parent].child != node || nodes[node].sibling != RECORD_NONE;
}

// The moves and comments from `top` on, with each branch of a fork in parentheses.
static void write_as_text(const Export *export, int top, StrBuf *out) {
    const RecordNode *nodes = export->record->nodes;
    for (int node = top;;) {
        strbuf_add(out, node != top && has_siblings(nodes, node) ? " (" : " ");
        strbuf_add(out, export->game->name_move(export->end, nodes[node].move).text);
        if (record_tag(export->record, node, TAG_COMMENT)) {
            strbuf_add(out, " {");
            record_write_paragraphs(export->record, node, TAG_COMMENT, out, add_text);
            strbuf_add(out, "}");
        }
        int next = nodes[node].child;
        for (; next == RECORD_NONE && node != top; node = nodes[node].parent) {
            strbuf_add(out, has_siblings(nodes, node) ? ")" : "");
            next = nodes[node].sibling;
        }
        if ((node = next) == RECORD_NONE)
            return;
    }
}

static bool has_tag_for(const char *name) {
    for (int i = 0; i < TAG_COUNT; i++)
        if (span_equals(span_of_string(name), name_in_record(i)))
            return true;
    return false;
}

// A node's comment, at the root any tags that OpenTafl lacks, and then the lines that cannot be
// played from `grid`, the position after it.
static void write_comment(const Export *export, int node, const Grid *grid, StrBuf *out) {
    const RecordNode *nodes = export->record->nodes;
    size_t start = out->length;
    record_write_paragraphs(export->record, node, TAG_COMMENT, out, add_text);
    if (node == RECORD_ROOT && record_has_other_tags(export->record, has_tag_for)) {
        strbuf_add(out, out->length > start ? "\n\n" : "");
        record_write_other_tags(export->record, has_tag_for, out, add_text);
    }
    for (int child = nodes ? nodes[node].child : RECORD_NONE; child != RECORD_NONE;
         child = nodes[child].sibling)
        if (!is_playable(&nodes[child], grid)) {
            strbuf_addf(out, "%sA line that starts with an illegal move:",
                        out->length > start ? "\n\n" : "");
            write_as_text(export, child, out);
        }
}

static bool has_comment(const Export *export, int node, const Grid *grid) {
    StrBuf counter = strbuf_init(NULL, 0);
    write_comment(export, node, grid, &counter);
    return counter.length > 0;
}

static void write_tags(const Export *export) {
    const Grid *grid = &sliding_in(export->start)->grid;
    const Record *record = export->record;
    StrBuf *out = export->out;
    for (int i = 0; i < TAG_COUNT; i++) {
        const char *name = name_in_record(i);
        bool is_comment = strcmp(name, TAG_COMMENT) == 0;
        if (strcmp(name, TAG_RESULT) == 0) {
            strbuf_addf(out, "[result:%s]\n", name_result(export));
        } else if (is_comment ? has_comment(export, RECORD_ROOT, grid)
                              : record_tag(record, RECORD_ROOT, name) != NULL) {
            strbuf_addf(out, "[%s:", TAGS[i][0]);
            if (is_comment)
                write_comment(export, RECORD_ROOT, grid, out);
            else
                add_text(out, record_tag(record, RECORD_ROOT, name));
            strbuf_add(out, "]\n");
        }
    }
    if (record->setup.state)
        strbuf_addf(out, "[state:%s]\n", record->setup.state);
    strbuf_add(out, "[rules:");
    otg_write_rules(sliding_in(export->start), out);
    strbuf_add(out, "]\n");
}

// Steps `place` past the turn, and keeps the place of each of its moves. Returns how many.
static int write_turn(const Export *export, const char *address, Place *place, Place moves[2]) {
    const Record *record = export->record;
    StrBuf *out = export->out;
    strbuf_addf(out, "\n%s%d%s.%s", address, place->slot / 2 + 1, *address ? "a" : "",
                place->slot % 2 ? " ....." : "");
    int count = 0;
    bool has_comments = false;
    do {
        moves[count++] = *place;
        strbuf_add(out, " ");
        tafl_write_move(record->setup.rule, &place->grid, record->nodes[place->node].move, out);
        has_comments |= has_comment(export, place->node, &place->grid);
        place->node = find_playable(record, record->nodes[place->node].child, &place->grid);
    } while (++place->slot % 2 && place->node != RECORD_NONE);
    for (int i = 0; i < count && has_comments; i++) {
        strbuf_add(out, i == 0 ? "\n[" : "|");
        write_comment(export, moves[i].node, i + 1 < count ? &moves[i + 1].grid : &place->grid,
                      out);
    }
    strbuf_add(out, has_comments ? "]\n" : "\n");
    return count;
}

// `address` is that of the line, with its final dot. Deeper ones are added to it in turn.
static bool write_line(const Export *export, StrBuf address, Place place) {
    const Record *record = export->record;
    int first_node = place.node; // its siblings belong to the line above
    bool is_main = address.length == 0;
    if (address.length >= address.capacity)
        return fault_set(export->fault, FAULT_VALUE, "export",
                         "otg cannot hold variations that are nested so deeply");
    while (place.node != RECORD_NONE) {
        Place moves[2];
        address.text[address.length] = '\0';
        int count = write_turn(export, address.text, &place, moves);
        for (Place *move = moves; move < moves + count; move++) {
            int named = move->slot - !is_main, number = 0;
            Place other = {move->node, move->slot % 2, move->grid};
            while ((is_main || move->node != first_node) &&
                   (other.node = find_playable(record, record->nodes[other.node].sibling,
                                               &other.grid)) != RECORD_NONE) {
                StrBuf deeper = address;
                strbuf_addf(&deeper, "%d%c.%d.", named / 2 + 1, 'a' + named % 2, ++number);
                if (!write_line(export, deeper, other))
                    return false;
            }
        }
    }
    return true;
}

bool otg_write(const Export *export) {
    const Record *record = export->record;
    char address[ADDRESS_BYTES];
    write_tags(export);
    return record->node_count == 0 || write_line(export, strbuf_init(address, sizeof address),
                                                 (Place){record->nodes[RECORD_ROOT].child, 0,
                                                         sliding_in(export->start)->grid});
}
