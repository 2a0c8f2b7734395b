// A board as text, a letter to a square: a set-up's `board`, read and written.
#pragma once

#include "engine/grid/grid.h"

typedef struct {
    int rows, cols;
    char letters[GRID_MAX_AREA]; // from the top left, row by row
} Diagram;

// Reads rows that end at a newline or a slash, and passes over spaces. It keeps each letter as
// typed, and refuses one that is not in `alphabet`, saying that it "is none of `legend`".
bool diagram_read_letters(const char *text, const char *alphabet, const char *legend,
                          Diagram *diagram, Fault *fault);

// Refuses a diagram of another shape, and folds one whose rows were all run together.
bool diagram_fit(Diagram *diagram, int rows, int cols, Fault *fault);

// The list `board`, a text to a row.
void diagram_write(const Diagram *diagram, Writer *writer);

// The usual alphabet: for each side, its letter or its initial in either case; . - or _ for an
// empty square; and with a king, K for him and # for a special square.
bool diagram_read_pieces(const Game *game, bool has_king, const char *text, Diagram *diagram,
                         Fault *fault);
Kinds diagram_kind(const Game *game, char letter); // of a letter that it has read
void diagram_write_grid(const Game *game, const Grid *grid, Writer *writer);

// Reads a set-up's square board in that alphabet, and finds its `size` among the game's. Without a
// board, the diagram has no rows.
bool diagram_read_square(const Game *game, bool has_king, const Setup *setup, Diagram *diagram,
                         int *size, Fault *fault);
