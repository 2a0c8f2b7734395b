#include "engine/games/go/search/shapes.h"

enum { SYMMETRIES = 8, ROW_BYTES = sizeof "XO." };

// The move is in the middle. X and O are the two colours, either way round; x is anything but X,
// and o anything but O; # is the wall, and ? anything at all.
static const char PICTURES[][3][ROW_BYTES] = {
    {"XOX", "...", "???"}, // an enclosing hane
    {"XO.", "...", "?.?"}, // a hane that cannot be cut
    {"XO?", "X..", "x.?"}, // a turn
    {".O.", "X..", "..."}, // a diagonal attachment
    {"XO?", "O.o", "?o?"}, // an unprotected cut
    {"XO?", "O.X", "???"}, // a peeped cut
    {"?X?", "O.O", "ooo"}, // a push between two stones
    {"OX?", "o.O", "???"}, // a cut through a knight's move
    {"X.?", "O.?", "###"}, // on the edge: a chase
    {"OX?", "X.O", "###"}, // a block of a cut
    {"?X?", "x.O", "###"}, // a block of a connection
    {"?XO", "x.x", "###"}, // a descent
    {"?OX", "X.O", "###"}, // a cut
};

// A bit for each colour that a letter allows.
static unsigned colours_of(char letter, Side cross) {
    const unsigned any = (1 << (COLOUR_WALL + 1)) - 1;
    switch (letter) {
    case 'X':
        return 1U << cross;
    case 'O':
        return 1U << side_other(cross);
    case 'x':
        return any & ~(1U << cross);
    case 'o':
        return any & ~(1U << side_other(cross));
    case '.':
        return 1 << COLOUR_EMPTY;
    case '#':
        return 1 << COLOUR_WALL;
    default:
        return any;
    }
}

static void add_matches(Shapes *shapes, const unsigned *allowed, int step, unsigned shape) {
    if (step == ADJACENT_BY_SIDE_OR_CORNER) {
        shapes->bits[shape / 64] |= (uint64_t)1 << shape % 64;
        return;
    }
    for (unsigned colour = 0; colour <= COLOUR_WALL; colour++)
        if (allowed[step] >> colour & 1)
            add_matches(shapes, allowed, step + 1, shape | colour << 2 * step);
}

static void add_picture(Shapes *shapes, const char picture[3][ROW_BYTES], int symmetry,
                        Side cross) {
    unsigned allowed[ADJACENT_BY_SIDE_OR_CORNER];
    for (int i = 0; i < ADJACENT_BY_SIDE_OR_CORNER; i++) {
        Point point = cell_point(cell_at(1, 1) + GRID_STEPS[i]);
        int row = symmetry & 1 ? 2 - point.row : point.row;
        int col = symmetry & 2 ? 2 - point.col : point.col;
        allowed[i] = colours_of(*(symmetry & 4 ? &picture[col][row] : &picture[row][col]), cross);
    }
    add_matches(shapes, allowed, 0, 0);
}

void shapes_build(Shapes *shapes) {
    *shapes = (Shapes){{0}};
    for (size_t i = 0; i < sizeof PICTURES / sizeof *PICTURES; i++)
        for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
            add_picture(shapes, PICTURES[i], symmetry, SIDE_FIRST);
            add_picture(shapes, PICTURES[i], symmetry, SIDE_SECOND);
        }
}
