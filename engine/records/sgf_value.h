// The kinds of value that SGF has in every game on a square grid.
#pragma once

#include "engine/game.h"
#include "engine/records/sgf_tree.h"

// Walks the rest of the game for the first value of each of `names`, which is empty where there is
// none. False if the tree has a problem.
bool sgf_value_gather(SgfTree *tree, const char *const *names, Span *values, int count);

// "19", "19:13" or "19x13".
bool sgf_value_size(Span value, int *width, int *height);

// "hh", or "h8" as some writers have it, counting rows up a board of `size`. It may be off the
// board.
bool sgf_value_take_point(Span *value, int size, Point *point);

// A point, or the rectangle "aa:cc": its top left and its bottom right.
bool sgf_value_rectangle(Span value, int size, Point corners[2]);

// Black is the first; SIDE_NONE for what is no colour.
Side sgf_value_side(Span value);
