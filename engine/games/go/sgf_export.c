#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#include "engine/games/go/go.h"
#include "engine/games/go/sgf.h"

enum { MOVES_PER_LINE = 12 };

static const char COLOURS[] = "BW";

// Goes on counting once its room is used up.
typedef struct {
    char *text;
    size_t capacity, length;
} Draft;

__attribute__((format(printf, 2, 3))) static void put(Draft *draft, const char *format, ...) {
    size_t room = draft->length < draft->capacity ? draft->capacity - draft->length : 0;
    va_list arguments;
    va_start(arguments, format);
    draft->length +=
        (size_t)vsnprintf(room ? draft->text + draft->length : NULL, room, format, arguments);
    va_end(arguments);
}

static void put_point(Draft *draft, Cell cell) {
    if (cell == GO_PASS)
        put(draft, "[]");
    else
        put(draft, "[%c%c]", 'a' + cell_point(cell).col, 'a' + cell_point(cell).row);
}

static const GoStanding *standing_before(const Go *go, unsigned ply) {
    return ply < go->ply_count ? &go->earlier[ply] : &go->now;
}

static void put_result(Draft *draft, const Position *position) {
    Side winner = GO.turn(position).winner;
    if (winner == SIDE_NONE)
        put(draft, "RE[0]");
    else
        put(draft, "RE[%c+%g]", COLOURS[winner], fabs(go_lead(position)));
}

static void put_set_up(Draft *draft, const Go *go) {
    Side first = standing_before(go, 0)->side;
    bool is_usual = first == SIDE_FIRST;
    for (Side side = SIDE_FIRST; side <= SIDE_SECOND; side++) {
        CellList stones;
        grid_list(&go->grid, &go->first_stones[side], &stones);
        if (stones.count > 0)
            put(draft, "A%c", COLOURS[side]);
        for (int i = 0; i < stones.count; i++)
            put_point(draft, stones.cells[i]);
        is_usual &= stones.count == 0;
    }
    if (!is_usual)
        put(draft, "PL[%c]", COLOURS[first]);
    if (go->has_past)
        put(draft, "C[Prisoners, passes and kos from before this set-up are not recorded.]");
}

int go_write_sgf(const Go *go, char *text, size_t capacity, Fault *fault) {
    if (go->ply_count > GAME_MAX_MOVES) {
        fault_set(fault, FAULT_VALUE, NULL, "a record holds at most %d moves", GAME_MAX_MOVES);
        return -1;
    }
    Draft draft = {.capacity = capacity};
    draft.text = text;
    put(&draft, "(;GM[1]FF[4]CA[UTF-8]SZ[%d]KM[%g]RU[%s]", go->grid.rows, go->komi,
        go->rule == GO_RULE_STOICAL ? "Stoical" : "Chinese");
    if (go_is_over(go))
        put_result(&draft, (const Position *)go);
    put_set_up(&draft, go);
    for (unsigned ply = 0; ply < go->ply_count; ply++) {
        put(&draft, "%s;%c", ply % MOVES_PER_LINE ? "" : "\n", COLOURS[go->earlier[ply].side]);
        put_point(&draft, standing_before(go, ply + 1)->last);
    }
    put(&draft, ")\n");
    return (int)draft.length;
}
