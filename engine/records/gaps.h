// Tells the punctuation between gomoku's moves from that which stands for a pass or a missing move.
// To drop the latter would give every later stone the wrong colour.
#pragma once

#include "engine/records/reader.h"

// Starts as all zeros.
typedef struct {
    // Since the last move.
    Span dashes;    // "--", which is a pass unless it fills the slot beside a choice of colour
    int open_slots; // those dashes, less the choices
    Span mark;      // a lone "-", "..." or empty cell, which may be how this list is punctuated
    bool mark_is_cell;

    int depth, move_depth; // of brackets: here, and at the first move
    Span bracket;          // from the latest that opened

    // The marks so far, and the moves that they stood before.
    int mark_count, first_marked, last_marked, period;
    bool is_irregular;
    Span suspect; // the first mark after the first move
    int suspect_move;
} Gaps;

// Consumes some separators from `rest`, which starts with one and is the end of `list`.
void gaps_take_separator(Gaps *gaps, Span list, Span *rest);

// Swap2's "black" or "white", in the place of a move.
void gaps_add_choice(Gaps *gaps);

bool gaps_before_move(Gaps *gaps, Reader *reader);
bool gaps_end(Gaps *gaps, Reader *reader);
