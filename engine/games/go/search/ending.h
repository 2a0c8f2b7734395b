// How far a game is from its end, and which moves that calls for. Winning alone does not say: a
// side that is ahead still wins after a needless move, or with a border left open.
#pragma once

#include "engine/games/go/search/fast_board.h"

typedef enum {
    STAGE_OPEN,    // some point may still go to either side
    STAGE_TIDYING, // the mover has borders to close, or dead stones that the rules leave standing
    STAGE_DONE,
} Stage;

typedef struct {
    const FastBoard *board;
    Stage stage;
    bool is_in_doubt;  // the count, were both to pass, may not be what the mover could get
    bool is_misjudged; // by the network, whose search would hope for what is not there
    bool pass_wins;    // it would end the game, with the count the mover's
    CellSet chores;    // the points that the mover will get, and that do not yet count for it
    CellSet urgent;    // the points of a small fight that the network takes for settled
    CellSet costly;    // the points where a stone would only lose one, under territory counting
} Ending;

// `final_lead` is black's, and is read only if a pass would end the game.
void ending_assess(Ending *ending, const Go *go, const FastBoard *board, GoOwnership ownership,
                   double final_lead);

// A share of a win, for or against a legal move.
float ending_favour(const Ending *ending, Cell cell);
