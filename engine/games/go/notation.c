#include "engine/games/go/notation.h"

#include <string.h>

MoveName go_name_move(const Grid *grid, Move move) {
    MoveName name = {"pass"};
    if (move != GO_PASS) {
        PointName point = coordinates_name(go_coordinates(grid->rows), cell_point((Cell)move));
        memcpy(name.text, point.text, strlen(point.text) + 1);
    }
    return name;
}

bool go_read_point(int size, const char **text, Point *point, Fault *fault) {
    return coordinates_read(go_coordinates(size), text, point, fault);
}

bool go_read_move(const Grid *grid, const char **text, Move *move, Fault *fault) {
    *move = GO_PASS;
    if (words_take_any_case(text, "pass"))
        return true;
    Point point;
    if (!go_read_point(grid->rows, text, &point, fault))
        return false;
    *move = (Move)cell_at(point.row, point.col);
    return true;
}
