// The threats on the board, as a player would point them out. Unlike the classic counters they
// honour renju in full: black's three is no threat unless a legal move makes it an open four.
#pragma once

#include "engine/gomoku/board.h"

// The most urgent comes first.
typedef enum {
    // Stones in one line; `squares` complete them.
    MENACE_OPEN_FOUR,
    MENACE_FOUR,
    MENACE_OPEN_THREE,
    // One empty square, and the stones with which it would make this.
    MENACE_DOUBLE_FOUR,
    MENACE_FOUR_THREE,
    MENACE_DOUBLE_THREE,
    MENACE_NONE,
} MenaceKind;

// One entry of the API's `threats`. (A Threat is the board's rating of an empty square.)
typedef struct {
    Side side;
    MenaceKind kind;
    int direction; // of the kinds that lie in one line
    SquareSet stones;
    int square_count;
    Square squares[2];
} Menace;

// Returns true to end the visit. It may try moves on the board, if it takes them back.
typedef bool MenaceVisitor(void *context, const Menace *menace);

// Visits the threats of one side, the most urgent kind first, in a game that is not over. Returns
// whether the visitor ended it. Tries moves on the board, and leaves it as it was.
bool threats_visit(Board *board, Side side, MenaceVisitor *visit, void *context);

// Which of the double threats a stone of `side` would make on the empty square; MENACE_NONE too
// where it would win outright or is forbidden.
MenaceKind threats_double_at(Board *board, Side side, Square square);

// Whether a threat that was visited earlier is still on the board, as dangerous as it was.
bool threats_still_stands(Board *board, const Menace *menace);
