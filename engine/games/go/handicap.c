#include "engine/games/go/handicap.h"

#include <math.h>

int handicap_most_fixed(int size) {
    return size < 7 ? 0 : size == 7 || size % 2 == 0 ? 4 : 9;
}

// Corners, then pairs of sides; an odd stone beyond the corners takes the centre.
static void place_fixed(int size, int count, Piece *stones) {
    int near = size < 13 ? 2 : 3, middle = size / 2, far = size - 1 - near;
    const Point places[] = {{far, near},   {near, far},    {near, near},
                            {far, far},    {middle, near}, {middle, far},
                            {far, middle}, {near, middle}, {middle, middle}};
    for (int i = 0; i < count; i++)
        stones[i] = (Piece){SIDE_FIRST, places[i]};
    if (count > 4 && count % 2 == 1)
        stones[count - 1].point = (Point){middle, middle};
}

// How far the nearest stone is. The edge counts as one a little beyond it.
static double room_at(int size, Point point, const Piece *stones, int count) {
    double centre = (size - 1) / 2.0;
    double line = centre + 1 - fmax(fabs(point.row - centre), fabs(point.col - centre));
    double room = 1.25 * line;
    for (const Piece *stone = stones; stone < stones + count; stone++)
        room = fmin(room, hypot(point.row - stone->point.row, point.col - stone->point.col));
    return room;
}

static Point widest_gap(int size, const Piece *stones, int count) {
    Point best = {0};
    double most = 0;
    for (int i = 0; i < size * size; i++) {
        Point point = {i / size, i % size};
        double room = room_at(size, point, stones, count);
        if (room > most) {
            most = room;
            best = point;
        }
    }
    return best;
}

void handicap_place(int size, int count, Piece *stones) {
    int placed = count < handicap_most_fixed(size) ? count : handicap_most_fixed(size);
    place_fixed(size, placed, stones);
    for (; placed < count; placed++)
        stones[placed] = (Piece){SIDE_FIRST, widest_gap(size, stones, placed)};
}
