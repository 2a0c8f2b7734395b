#include "engine/records/record.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { FIRST_CAPACITY = 64, MAX_TEXT_BYTES = 1 << 28 };

struct KeptText {
    KeptText *next;
    char text[];
};

// The arrays are large and mostly unused, so they are not cleared.
void record_init(Record *record) {
    record->setup = (Setup){.to_move = SIDE_NONE, .pieces = record->pieces};
    record->agreement.result[0] = '\0';
    record->agreement.names_dead = false;
    record->agreement.dead_count = record->move_count = 0;
    record->has_variations = record->is_annotated = record->is_full = false;
    record->nodes = NULL;
    record->tags = NULL;
    record->text = NULL;
    record->kept = NULL;
    record_free(record);
}

void record_free(Record *record) {
    free(record->nodes);
    free(record->tags);
    free(record->text);
    for (KeptText *kept; (kept = record->kept); free(kept))
        record->kept = kept->next;
    record->nodes = NULL;
    record->tags = NULL;
    record->text = NULL;
    record->node_count = record->tag_count = record->text_length = 0;
    record->node_capacity = record->tag_capacity = record->text_capacity = 0;
}

bool record_check(const Record *record, Fault *fault) {
    if (record->node_count == RECORD_MAX_ITEMS || record->tag_count == RECORD_MAX_ITEMS)
        return fault_set(fault, FAULT_VALUE, NULL, "a game must have fewer than %d nodes and tags",
                         RECORD_MAX_ITEMS);
    if (record->is_full && record->move_count == GAME_MAX_MOVES)
        return fault_set(fault, FAULT_VALUE, NULL, "a record holds at most %d moves",
                         GAME_MAX_MOVES);
    return !record->is_full ||
           fault_set(fault, FAULT_MEMORY, NULL, "the game does not fit in memory");
}

// Returns the array with room for `count` items, or as it was if the record is now full.
static void *reserve(Record *record, void *items, size_t item_bytes, int *capacity, size_t count,
                     size_t limit) {
    record->is_full |= count > limit;
    if (record->is_full || count <= (size_t)*capacity)
        return items;
    size_t wanted = count < FIRST_CAPACITY ? FIRST_CAPACITY : 2 * count;
    void *grown = realloc(items, wanted * item_bytes);
    record->is_full = !grown;
    *capacity = grown ? (int)wanted : *capacity;
    return grown ? grown : items;
}

static bool append_node(Record *record, int parent, Side side, Move move) {
    record->nodes = reserve(record, record->nodes, sizeof(RecordNode), &record->node_capacity,
                            (size_t)record->node_count + 1, RECORD_MAX_ITEMS);
    if (!record->is_full)
        record->nodes[record->node_count++] =
            (RecordNode){move,        side,        parent,      RECORD_NONE, RECORD_NONE,
                         RECORD_NONE, RECORD_NONE, RECORD_NONE, RECORD_NONE};
    return !record->is_full;
}

static bool ensure_root(Record *record) {
    return record->node_count > 0 || append_node(record, RECORD_NONE, SIDE_NONE, MOVE_NONE);
}

int record_add_node(Record *record, int parent, Side side, Move move) {
    if (!ensure_root(record) || !append_node(record, parent, side, move))
        return RECORD_ROOT;
    RecordNode *above = &record->nodes[parent];
    bool is_variation = above->child != RECORD_NONE;
    *(is_variation ? &record->nodes[above->last_child].sibling : &above->child) =
        record->node_count - 1;
    above->chosen = is_variation ? above->chosen : above->child;
    record->has_variations |= is_variation;
    return above->last_child = record->node_count - 1;
}

int record_insert_node(Record *record, int parent, Side side, Move move) {
    if (!ensure_root(record) || !append_node(record, parent, side, move))
        return RECORD_ROOT;
    int inserted = record->node_count - 1;
    RecordNode *above = &record->nodes[parent], *node = &record->nodes[inserted];
    node->child = above->child;
    node->last_child = above->last_child;
    node->chosen = above->chosen;
    for (int child = node->child; child != RECORD_NONE; child = record->nodes[child].sibling)
        record->nodes[child].parent = inserted;
    return above->child = above->last_child = above->chosen = inserted;
}

void record_extend_line(Record *record, int node, Move move) {
    if (record->move_count == GAME_MAX_MOVES) {
        record->is_full = true;
        return;
    }
    record->move_nodes[record->move_count] = node;
    record->moves[record->move_count++] = move;
}

void record_add_move(Record *record, Side side, Move move) {
    record_extend_line(record, record_add_node(record, record_last_node(record), side, move), move);
}

// Sets `chosen` in the first fork at or below `*node`, and steps to that child.
static bool choose_branch(Record *record, int *node, int fork, int branch, Fault *fault) {
    RecordNode *nodes = record->nodes;
    while (nodes && nodes[*node].child != RECORD_NONE &&
           nodes[*node].child == nodes[*node].last_child)
        *node = nodes[*node].child;
    int count = 0, parent = *node;
    for (int child = nodes ? nodes[parent].child : RECORD_NONE; child != RECORD_NONE;
         child = nodes[child].sibling)
        if (count++ == branch)
            *node = nodes[parent].chosen = child;
    if (count == 0 && branch > 0)
        return fault_set(fault, FAULT_VALUE, "variation",
                         "variation names a branch at fork %d, but that line has no such fork",
                         fork);
    return count == 0 || branch < count ||
           fault_set(fault, FAULT_VALUE, "variation",
                     "variation names branch %d at fork %d, whose branches are 0 to %d", branch,
                     fork, count - 1);
}

bool record_choose(Record *record, const char *variation, Fault *fault) {
    Span rest = span_of_string(variation);
    for (int node = RECORD_ROOT, fork = 1, branch; !span_is_empty(rest); fork++) {
        if ((fork > 1 && !span_take(&rest, ".")) || !is_digit(span_peek(rest, 0)) ||
            !span_take_number(&rest, &branch))
            return fault_set(fault, FAULT_UNREADABLE, "variation",
                             "variation is the branch at each fork, from 0, as in 0.2.1");
        if (!choose_branch(record, &node, fork, branch, fault))
            return false;
    }
    return true;
}

void record_promote(Record *record) {
    RecordNode *nodes = record->nodes;
    for (int node = RECORD_ROOT; nodes && node != RECORD_NONE; node = nodes[node].chosen) {
        int chosen = nodes[node].chosen, before = nodes[node].child;
        if (before == chosen)
            continue;
        while (nodes[before].sibling != chosen)
            before = nodes[before].sibling;
        nodes[before].sibling = nodes[chosen].sibling;
        if (nodes[node].last_child == chosen)
            nodes[node].last_child = before;
        nodes[chosen].sibling = nodes[node].child;
        nodes[node].child = chosen;
    }
}

static char *keep_zeros(Record *record, size_t length) {
    KeptText *kept = calloc(1, sizeof *kept + length + 1);
    record->is_full |= !kept;
    if (!kept)
        return NULL;
    kept->next = record->kept;
    record->kept = kept;
    return kept->text;
}

const char *record_keep(Record *record, Span text) {
    char *kept = keep_zeros(record, span_length(text));
    return kept ? memcpy(kept, text.at, span_length(text)) : "";
}

const char *record_keepf(Record *record, const char *format, ...) {
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    char *kept = keep_zeros(record, length);
    if (kept)
        (void)vsnprintf(kept, length + 1, format, again);
    va_end(again);
    va_end(arguments);
    return kept ? kept : "";
}

static int append_text(Record *record, Span text) {
    size_t start = (size_t)record->text_length, end = start + span_length(text);
    record->text =
        reserve(record, record->text, 1, &record->text_capacity, end + 1, MAX_TEXT_BYTES);
    if (record->is_full)
        return 0;
    memcpy(record->text + start, text.at, span_length(text));
    record->text[end] = '\0';
    record->text_length = (int)end + 1;
    return (int)start;
}

RecordTag *record_add_tag(Record *record, int node, const char *name, Span value) {
    RecordTag tag = {.name = append_text(record, span_of_string(name)), .next = RECORD_NONE};
    tag.value = append_text(record, value);
    record->tags = reserve(record, record->tags, sizeof tag, &record->tag_capacity,
                           (size_t)record->tag_count + 1, RECORD_MAX_ITEMS);
    if (record->is_full || !ensure_root(record))
        return NULL;
    RecordNode *owner = &record->nodes[node];
    *(owner->tag == RECORD_NONE ? &owner->tag : &record->tags[owner->last_tag].next) =
        record->tag_count;
    owner->last_tag = record->tag_count++;
    record->tags[owner->last_tag] = tag;
    return &record->tags[owner->last_tag];
}

bool record_is_set_up(const char *name) {
    static const char *const names[] = {"AB", "AW", "AE", "PL", NULL};
    return span_is_one_of(span_of_string(name), names);
}

RecordTag *record_add_info(Record *record, const char *name, Span value) {
    static const char *const moves[] = {"B", "W", NULL};
    RecordTag *tag = record_add_tag(record, RECORD_ROOT, name, value);
    if (tag)
        tag->is_foreign = record_is_set_up(name) || span_is_one_of(span_of_string(name), moves);
    return tag;
}

void record_set_tagf(Record *record, int node, const char *name, const char *format, ...) {
    char value[GAME_SENTENCE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(value, sizeof value, format, arguments);
    va_end(arguments);
    record_set_tag(record, node, name, value);
}

static int first_tag(const Record *record, int node) {
    return node < record->node_count ? record->nodes[node].tag : RECORD_NONE;
}

// The first of that name, from `tag` on.
static int find_tag(const Record *record, int tag, const char *name) {
    while (tag != RECORD_NONE &&
           (record->tags[tag].is_foreign ||
            !span_equals(span_of_string(record_text(record, record->tags[tag].name)), name)))
        tag = record->tags[tag].next;
    return tag;
}

const char *record_tag(const Record *record, int node, const char *name) {
    int tag = find_tag(record, first_tag(record, node), name);
    return tag == RECORD_NONE ? NULL : record_text(record, record->tags[tag].value);
}

// A tag is removed by emptying its name.
void record_set_tag(Record *record, int node, const char *name, const char *value) {
    int tag = find_tag(record, first_tag(record, node), name);
    if (value && tag == RECORD_NONE) {
        record_add_tag(record, node, name, span_of_string(value));
    } else if (value) {
        record->tags[tag].value = append_text(record, span_of_string(value));
        tag = find_tag(record, record->tags[tag].next, name);
    }
    for (; tag != RECORD_NONE; tag = find_tag(record, tag, name))
        record->text[record->tags[tag].name] = '\0';
}

bool record_is_restated(const Record *record, int tag) {
    static const char *const of_pgn[] = {"Game",  "Rule", "Size", "Board",       "ToMove",
                                         "State", "Dead", "Komi", "OpeningRule", NULL};
    static const char *const of_sgf[] = {"GM", "FF", "CA", "SZ", "KM", "HA", "RU", "C",
                                         "AP", "ST", "LB", "OR", "OS", "XS", NULL};
    static const char *const renjunet_ids[] = {"black", "white", NULL};
    Span name = span_of_string(record_text(record, record->tags[tag].name));
    return !record->tags[tag].is_foreign &&
           (span_is_one_of(name, of_pgn) || span_is_one_of(name, of_sgf) ||
            record_is_set_up(name.at) || span_is_one_of(name, renjunet_ids));
}

void record_add_comment(Record *record, int node, Span text) {
    if (!span_is_empty(text))
        record_add_tag(record, node, TAG_COMMENT, text);
}

void record_write_paragraphs(const Record *record, int node, const char *name, StrBuf *out,
                             void (*add)(StrBuf *out, const char *text)) {
    const char *gap = "";
    for (int tag = find_tag(record, first_tag(record, node), name); tag != RECORD_NONE;
         tag = find_tag(record, record->tags[tag].next, name), gap = "\n\n") {
        strbuf_add(out, gap);
        add(out, record_text(record, record->tags[tag].value));
    }
}

// The first that has no place, from `tag` on.
static int find_other_tag(const Record *record, int tag, bool (*has_place)(const char *name)) {
    for (; tag != RECORD_NONE; tag = record->tags[tag].next) {
        const char *name = record_text(record, record->tags[tag].name);
        if (*name && !record_is_restated(record, tag) &&
            (record->tags[tag].is_foreign || !has_place(name)))
            break;
    }
    return tag;
}

void record_write_other_tags(const Record *record, bool (*has_place)(const char *name), StrBuf *out,
                             void (*add)(StrBuf *out, const char *text)) {
    const char *gap = "";
    for (int tag = find_other_tag(record, first_tag(record, RECORD_ROOT), has_place);
         tag != RECORD_NONE; tag = find_other_tag(record, record->tags[tag].next, has_place)) {
        strbuf_add(out, gap);
        add(out, record_text(record, record->tags[tag].name));
        strbuf_add(out, ": ");
        add(out, record_text(record, record->tags[tag].value));
        gap = "\n";
    }
}

bool record_has_other_tags(const Record *record, bool (*has_place)(const char *name)) {
    return find_other_tag(record, first_tag(record, RECORD_ROOT), has_place) != RECORD_NONE;
}

Side record_winner(const Record *record, bool *is_known) {
    const char *tag = record_tag(record, RECORD_ROOT, TAG_RESULT);
    Span result = span_trim(span_of_string(tag ? tag : ""));
    *is_known = true;
    if (span_take(&result, "B+") || span_equals(result, "black"))
        return SIDE_FIRST;
    if (span_take(&result, "W+") || span_equals(result, "white"))
        return SIDE_SECOND;
    if (span_equals(result, "1/2-1/2") || span_equals(result, "0.5-0.5") ||
        span_equals(result, "draw"))
        return SIDE_NONE;
    int first = 0, second = 0;
    bool is_negative = span_take(&result, "-");
    span_take(&result, "+");
    *is_known = span_take_number(&result, &first);
    if (span_take(&result, "-"))
        *is_known &= span_take_number(&result, &second);
    bool has_fraction = span_take(&result, ".");
    span_skip_any(&result, "0");
    has_fraction &= !span_is_empty(span_take_while(&result, is_digit));
    *is_known &= span_is_empty(result) || *result.at == ':'; // GGF adds how the game ended
    int lead = first - second + has_fraction;
    return *is_known ? side_ahead(is_negative ? -lead : lead) : SIDE_NONE;
}
