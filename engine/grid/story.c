#include "engine/grid/story.h"

enum { MOST_NAMED = 4 }; // a longer list of pieces is given as a number

void story_add_pieces(Story *story, const char *verb, const Grid *grid, const CellList *pieces) {
    if (pieces->count > MOST_NAMED) {
        story_add(story, "%s %d pieces", verb, pieces->count);
        return;
    }
    for (int i = 0; i < pieces->count; i++) {
        if (i == 0)
            story_add(story, "%s", verb);
        Cell cell = pieces->cells[i];
        story_say(story, "%s%s%s", story_separator(i, pieces->count),
                  cell == grid->king ? "the king on " : "", grid_name(grid, cell).text);
    }
}
