// How far a game is from its end, and which moves that calls for. Winning alone does not say: under
// area scoring, a side that is ahead loses nothing by a needless move or by leaving dead stones.
#pragma once

#include "engine/games/go/search/playout.h"

typedef enum {
    STAGE_OPEN,    // some point may still go to either side
    STAGE_TIDYING, // the mover has dead stones to capture, or borders to close
    STAGE_DONE,
} Stage;

typedef struct {
    const FastBoard *board;
    Stage stage;
    bool has_weak_enemy; // a stone that is not surely alive
    bool pass_wins;      // it would end the game, with the count the mover's
    CellSet chores;      // the points that the mover will get, and that do not yet count for it
} Ending;

Ending ending_assess(const Go *go, const FastBoard *board, const Census *census);

// Whether a move takes a liberty from dead stones, or closes a border.
bool ending_is_chore(const Ending *ending, Cell cell);

// A share of a win, for or against a legal move.
float ending_favour(const Ending *ending, Cell cell);

// Whether the playouts give a stone's point to its enemy.
bool ending_is_dead(const Grid *grid, const Census *census, int index);
