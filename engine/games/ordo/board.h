// A position without its history, a move, and what one does to the other.
#pragma once

#include "engine/games/ordo/bits.h"

typedef enum { ORDO_CLASSIC, ORDO_DIAGONAL, ORDO_X } OrdoRule;

enum { ORDO_MAX_PARTS = 4 }; // that one capture can leave

typedef struct {
    Bits pieces[2];
    OrdoRule rule;
    Side side;        // whose turn it is, or would be
    bool split[2];    // in more than one group
    bool forward_due; // in Ordo X, `side` has just moved sideways
} OrdoBoard;

// A single piece is both `first` and `last`.
typedef struct {
    Spot first, last; // the ends of the line, in alphabetical order
    Spot to;          // where `first` lands
    Spot kept;        // the first square of the part that stays, where parts tie; else SPOT_NONE
    bool captures;
} OrdoMove;

static inline Move ordo_pack(OrdoMove move) {
    return (Move)move.first | (Move)move.last << 8 | (Move)move.to << 16 | (Move)move.kept << 24 |
           (Move)move.captures << 32;
}

static inline OrdoMove ordo_unpack(Move move) {
    return (OrdoMove){.first = move & 0xff,
                      .last = move >> 8 & 0xff,
                      .to = move >> 16 & 0xff,
                      .kept = move >> 24 & 0xff,
                      .captures = move >> 32 & 1};
}

// How many ranks a side's move gains: 0 sideways, and less backward.
static inline int ordo_gain(Side side, OrdoMove move) {
    return rank_for(side, spot_rank(move.to)) - rank_for(side, spot_rank(move.first));
}

// The step from one square towards another; 0 unless they share a rank, a file or a diagonal.
int ordo_step(Spot from, Spot to);

// The pieces that a move lifts, and where it puts them.
Bits ordo_lifted(OrdoMove move);
Bits ordo_landed(OrdoMove move);

// Lists the largest groups of what a capture has left of one, and returns how many tie.
int ordo_largest_parts(Bits pieces, Bits parts[ORDO_MAX_PARTS]);

// Plays a legal move.
void ordo_apply(OrdoBoard *board, OrdoMove move);

// The ranks between a side's foremost piece and the far rank; ORDO_RANKS if it has none.
int ordo_distance(const OrdoBoard *board, Side side);

// Clients keep these keys in a `state`, so they must never change.
uint64_t ordo_key(const OrdoBoard *board);
