// The threats on the board, as a player would point them out. Unlike the classic counters they
// honour renju in full: black's three is no threat unless a legal move makes it an open four.
#pragma once

#include "engine/games/gomoku/board.h"

// The most urgent comes first.
typedef enum {
    // Stones in one line; `squares` complete them.
    ACTIVE_OPEN_FOUR,
    ACTIVE_FOUR,
    ACTIVE_OPEN_THREE,
    // One empty square, and the stones with which it would make this.
    ACTIVE_DOUBLE_FOUR,
    ACTIVE_FOUR_THREE,
    ACTIVE_DOUBLE_THREE,
    ACTIVE_NONE,
} ActiveThreatKind;

static inline bool active_threat_is_row(ActiveThreatKind kind) {
    return kind <= ACTIVE_OPEN_THREE;
}

// One entry of the API's `threats`. (A Threat is the board's rating of an empty square.)
typedef struct {
    Side side;
    ActiveThreatKind kind;
    int direction; // of the kinds that lie in one line
    SquareSet stones;
    int square_count;
    Square squares[2];
} ActiveThreat;

// Returns true to end the visit. It may try moves on the board, if it takes them back.
typedef bool ActiveThreatVisitor(void *context, const ActiveThreat *active);

// Visits the threats of one side, the most urgent kind first, in a game that is not over. Returns
// whether the visitor ended it. Tries moves on the board, and leaves it as it was.
bool threats_visit(Board *board, Side side, ActiveThreatVisitor *visit, void *context);

// Whether any square of a threat that was visited earlier is still a danger.
bool threats_still_stands(Board *board, const ActiveThreat *active);

// The black stones with which a stone on this forbidden square would make its foul.
SquareSet threats_foul_stones(Board *board, Square square);

// The forcing shapes that one stone would make.
typedef struct {
    ActiveThreatKind kind; // a double threat if they are one, else the best of them
    bool straight_four;
    unsigned four_lines;  // one bit for each direction
    unsigned three_lines; // with those that are one stone short of two fours
} Attack;

// What a stone of `side` would make on the empty square; nothing where it wins or is forbidden.
Attack threats_attack_at(Board *board, Side side, Square square);
