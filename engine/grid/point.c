#include "engine/grid/point.h"

#include "engine/grid/coordinates.h"

bool point_check(Point point, int size, Fault *fault) {
    return coordinates_check((Coordinates){.rows = size, .cols = size}, point, fault);
}

bool point_read(int size, const char **text, Point *point, Fault *fault) {
    return coordinates_read((Coordinates){.rows = size, .cols = size}, text, point, fault);
}
