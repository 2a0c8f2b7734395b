#include <math.h>

#include "engine/games/go/go.h"
#include "engine/games/go/sgf.h"
#include "engine/text/draft.h"

enum { MOVES_PER_LINE = 12 };

static const char COLOURS[] = "BW";

static void put_point(Draft *draft, Cell cell) {
    if (cell == GO_PASS)
        draft_add(draft, "[]");
    else
        draft_add(draft, "[%c%c]", 'a' + cell_point(cell).col, 'a' + cell_point(cell).row);
}

static const GoStanding *standing_before(const Go *go, unsigned ply) {
    return ply < go->ply_count ? &go->earlier[ply] : &go->now;
}

static void put_result(Draft *draft, const Position *position) {
    Side winner = GO.turn(position).winner;
    if (winner == SIDE_NONE)
        draft_add(draft, "RE[0]");
    else
        draft_add(draft, "RE[%c+%g]", COLOURS[winner], fabs(go_lead(position)));
}

static void put_set_up(Draft *draft, const Go *go) {
    Side first = standing_before(go, 0)->side;
    bool is_usual = first == SIDE_FIRST;
    for (Side side = SIDE_FIRST; side <= SIDE_SECOND; side++) {
        CellList stones;
        grid_list(&go->grid, &go->first_stones[side], &stones);
        if (stones.count > 0)
            draft_add(draft, "A%c", COLOURS[side]);
        for (int i = 0; i < stones.count; i++)
            put_point(draft, stones.cells[i]);
        is_usual &= stones.count == 0;
    }
    if (!is_usual)
        draft_add(draft, "PL[%c]", COLOURS[first]);
    if (go->has_past)
        draft_add(draft, "C[Prisoners, passes and kos from before this set-up are not recorded.]");
}

int go_write_sgf(const Go *go, char *text, size_t capacity, Fault *fault) {
    if (go->ply_count > GAME_MAX_MOVES) {
        fault_set(fault, FAULT_VALUE, NULL, "a record holds at most %d moves", GAME_MAX_MOVES);
        return -1;
    }
    Draft draft = draft_begin(text, capacity);
    int decimals = go->komi != (int)go->komi || go->komi >= GO_SGF_LEAST_HUNDREDTHS;
    draft_add(&draft, "(;GM[1]FF[4]CA[UTF-8]SZ[%d]KM[%.*f]RU[%s]", go->grid.rows, decimals,
              go->komi, go->rule == GO_RULE_STOICAL ? "Stoical" : "Chinese");
    if (go_is_over(go))
        put_result(&draft, (const Position *)go);
    put_set_up(&draft, go);
    for (unsigned ply = 0; ply < go->ply_count; ply++) {
        draft_add(&draft, "%s;%c", ply % MOVES_PER_LINE ? "" : "\n",
                  COLOURS[go->earlier[ply].side]);
        put_point(&draft, standing_before(go, ply + 1)->last);
    }
    draft_add(&draft, ")\n");
    return (int)draft.length;
}
