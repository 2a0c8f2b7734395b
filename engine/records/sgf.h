// Smart Game Format. The syntax goes into a Record's tree, with every property as a tag. A game
// then walks the main line, and gives its own properties their meaning.
#pragma once

#include "engine/records/reader.h"

#define SGF_DECISION "DE" // a private property, for a decision under an opening rule

// From the first game in the text, which may lack its parentheses; empty if there is none.
Span sgf_find(Span text);

// A FileFormat's `next`.
bool sgf_next_game(Reader *reader);

// Calls `visit` with each value of the first game's main line, as far as the text can be read.
void sgf_scan(Span text, void (*visit)(void *context, const char *name, Span value), void *context);

// Fills the tree's nodes and tags, but not their moves, and chooses the line.
bool sgf_parse(Reader *reader);

// Writes the tree. The game's tags whose names SGF does not allow become lines of GC.
void sgf_write(const FileDialect *dialect, const Record *record, StrBuf *out);

// The properties that games on a square grid share.

// sgf_parse, and then GM, SZ and the move of every node.
bool sgf_read_tree(Reader *reader);

// One value of the chosen line. Starts with only `reader`.
typedef struct {
    Reader *reader;
    int node, tag;
    const char *name;                                // in upper case
    Span value;                                      // trimmed, as the file has it
    Span written;                                    // such as B[hh]
    int placed_by[READER_MAX_SIZE][READER_MAX_SIZE]; // the node that last set each point, from 1
} SgfProperty;

bool sgf_next_property(SgfProperty *property);

static inline bool sgf_is(const SgfProperty *property, const char *name) {
    return strcmp(property->name, name) == 0;
}

// The first value of that name on that line; empty if there is none.
Span sgf_info(Reader *reader, const char *name);

// Whose move B or W is; SIDE_NONE for any other property.
Side sgf_mover(const char *name);

// Reads B or W: a point of the board, or a pass if the game has one.
bool sgf_read_move(const SgfProperty *property, Move *move);

// Gives `side` the turn if no move has been made, with a note if PL named the other.
void sgf_note_first_mover(Reader *reader, Side side);

bool sgf_read_player(const SgfProperty *property, Side *side); // PL

// A point, or the rectangle "aa:cc": its top left and its bottom right. They may be off the board.
bool sgf_rectangle(const SgfProperty *property, Point corners[2]);

// Applies AB, AW or AE to the reader's stones, and ignores any other property.
bool sgf_read_stones(SgfProperty *property);

// Sets GM, FF, CA and SZ, and spells RE as SGF does.
void sgf_add_header(const FileDialect *dialect, Record *record);

// Adds AB, AW and PL, unless the record has its set-up from SGF.
void sgf_add_set_up(Record *record);
void sgf_add_point(Record *record, int node, const char *name, Point point);
