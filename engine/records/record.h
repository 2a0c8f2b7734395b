// One game as a file holds it, in any game and any format: a set-up, and a tree of moves with tags.
#pragma once

#include "engine/base/span.h"
#include "engine/base/strbuf.h"
#include "engine/game.h"

enum {
    RECORD_NONE = -1,           // no node, or no tag
    RECORD_ROOT = 0,            // has no move; its tags are the game's info
    RECORD_MAX_ITEMS = 1 << 22, // nodes, and tags
};

// Tags have SGF's names, whatever the format. One that SGF has no name for keeps the file's.
#define TAG_BLACK "PB"
#define TAG_WHITE "PW"
#define TAG_EVENT "EV"
#define TAG_ROUND "RO"
#define TAG_PLACE "PC"
#define TAG_DATE "DT"
#define TAG_RESULT "RE"
#define TAG_COMMENT "C"

typedef struct {
    int name, value; // offsets for record_text
    int next;        // of the same node
    bool is_foreign; // it has the name of SGF's moves or set-up, but not their meaning
    Span written;    // an SGF property, such as B[hh], until its reader steps to the next game
} RecordTag;

// A node's first child continues its line, and that child's siblings are the variations.
typedef struct {
    Move move; // MOVE_NONE if it has none, or one that the game cannot name
    Side side;
    int parent, child, last_child, sibling;
    int chosen; // the child by which the line is played: the first, unless a variation was chosen
    int tag, last_tag;
} RecordNode;

typedef struct KeptText KeptText;

struct Record {
    Setup setup; // points into `pieces` and `state`, or to what record_keep gave
    Piece pieces[GAME_MAX_PIECES];
    char state[GAME_SENTENCE_BYTES];
    Agreement agreement; // filled only by a game that has `agree`

    // The line that is played, with any pass that the file leaves out, and without throws. The
    // rules have yet to check it.
    int move_count;
    Move moves[GAME_MAX_MOVES];
    int move_nodes[GAME_MAX_MOVES]; // each move's node; for a pass that was put in, the next move's

    // The tree, on the heap.
    RecordNode *nodes;
    RecordTag *tags;
    char *text;
    KeptText *kept;
    int node_count, tag_count, text_length;
    int node_capacity, tag_capacity, text_capacity;
    bool has_variations;
    bool is_annotated; // by a review, so an export must hold its comments
    bool is_full;      // something could not be added, so that callers need only check at the end
};

// The usual start, with no side to move and no moves. It takes no memory until something is added.
void record_init(Record *record);

// Frees the tree and what record_keep gave. The rest of the set-up and the line stay.
void record_free(Record *record);

// Refuses a record that `is_full`.
bool record_check(const Record *record, Fault *fault);

// Adds a last child to `parent`, and returns it; or the root, if the record is full.
int record_add_node(Record *record, int parent, Side side, Move move);

// The same, but the new node takes over the children of `parent`.
int record_insert_node(Record *record, int parent, Side side, Move move);

// Adds to the main line a move whose node is in the tree already.
void record_extend_line(Record *record, int node, Move move);

// Adds a move to both the tree and the main line.
void record_add_move(Record *record, Side side, Move move);

// The node of the main line's last move, or else the root.
static inline int record_last_node(const Record *record) {
    return record->move_count > 0 ? record->move_nodes[record->move_count - 1] : RECORD_ROOT;
}

// Chooses a branch at each fork, as in "0.2.1", and the first at any later ones.
bool record_choose(Record *record, const char *variation, Fault *fault);

// Makes the chosen line the main line.
void record_promote(Record *record);

// A copy that lasts until record_free, for a set-up's `board` or `state`; "" if the record is full.
const char *record_keep(Record *record, Span text);
const char *record_keepf(Record *record, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

// A name may be added again, for a list of values. Returns the tag, until the next is added; NULL
// if the record is full.
RecordTag *record_add_tag(Record *record, int node, const char *name, Span value);

// The same for one of the game's tags, under a name that a file other than SGF gave it.
RecordTag *record_add_info(Record *record, const char *name, Span value);

// Replaces every value of that name in the node, or with NULL removes them.
void record_set_tag(Record *record, int node, const char *name, const char *value);
void record_set_tagf(Record *record, int node, const char *name, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

// Whether SGF sets up a position with it.
bool record_is_set_up(const char *name);

// Whether a game's tag says what an export states afresh, such as its size, or has a meaning only
// in the format that it came from.
bool record_is_restated(const Record *record, int tag);

// A node's comment is all its tags of that name.
void record_add_comment(Record *record, int node, Span text);

// Writes each value of that name in a node as a paragraph. `add` escapes one.
void record_write_paragraphs(const Record *record, int node, const char *name, StrBuf *out,
                             void (*add)(StrBuf *out, const char *text));

// Writes a line "Name: value" for each of the game's tags that a format has no place for.
void record_write_other_tags(const Record *record, bool (*has_place)(const char *name), StrBuf *out,
                             void (*add)(StrBuf *out, const char *text));
bool record_has_other_tags(const Record *record, bool (*has_place)(const char *name));

// By the result's tag: B+R, Black, 1-0, a score such as 34-30, or the first side's lead, such as
// -2.00. SIDE_NONE for a draw.
Side record_winner(const Record *record, bool *is_known);

// UTF-8, unless the file is in a code page that it does not name.
static inline const char *record_text(const Record *record, int offset) {
    return record->text + offset;
}

// The first value of that name, in either case, in a node; NULL if it has none.
const char *record_tag(const Record *record, int node, const char *name);
