// What the network is told of a position: for each point, the rows of its first layer to add up.
// All of it is as the side to move sees it. The komi is left out, and only moves the lead.
#pragma once

#include "engine/games/go/search/fast_board.h"

enum {
    INPUT_STATES = 18, // of a cell: the wall, empty, or a stone with its liberties and any ladder
    INPUT_SIZES = 8,   // classes of the size of a group or an empty region
    INPUT_TRIES = 72,  // what a stone on an empty point would capture, and how it would stand
    INPUT_EDGES = 10,  // distances from the edge

    // The first row of each input.
    ROW_NEIGHBOURS = 0, // the states of the 3x3 cells around
    ROW_GROUP = ROW_NEIGHBOURS + 9 * INPUT_STATES,
    ROW_EYES = ROW_GROUP + 2 * INPUT_SIZES,
    ROW_TRIES = ROW_EYES + 2 * 4,
    ROW_REGION = ROW_TRIES + 2 * INPUT_TRIES,
    ROW_RECENT = ROW_REGION + 4 * INPUT_SIZES,
    ROW_PLACE = ROW_RECENT + RECENT_MOVES + 2,
    ROW_TERMS = ROW_PLACE + INPUT_EDGES * INPUT_EDGES,
    ROW_NOTHING = ROW_TERMS + 3 * 4 * 2,
    ROW_PATTERN = ROW_NOTHING + 1, // the colours of the eight cells around an empty point
    INPUT_ROWS = ROW_PATTERN + 6561,

    INPUT_SLOTS = 16,
};

// The points go row by row, on the board as a symmetry has turned it.
typedef struct {
    int size;
    int group_count;
    uint16_t cells[GO_MAX_AREA];  // where each is on the real board
    uint16_t groups[GO_MAX_AREA]; // of each stone, from 1; 0 for an empty point
    uint16_t rows[GO_MAX_AREA][INPUT_SLOTS];
} GoInputs;

void go_inputs_write(GoInputs *inputs, const FastBoard *board, GoRule rule, Symmetry symmetry);

// What black's lead has besides the area that the network foresees: the komi and, where territory
// is counted, a point off for each stone that a side has played.
double go_known_lead(const FastBoard *board, const GoTerms *terms, const int prisoners[2]);
