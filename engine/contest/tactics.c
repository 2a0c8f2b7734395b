#include "engine/contest/tactics.h"

#include "engine/grid/lanes.h"
#include "engine/grid/sandwich.h"
#include "engine/search/random.h"

enum { STALL_HORIZON = 24 }; // plies: about the furthest that a search sees

// A few cells, among which is every one where a piece of `side` could land and capture.
static void find_candidates(const Contest *contest, Side side, CellSet *cells) {
    sandwich_candidates(&contest->grid, side, cells);
    if (contest->rules->encloses)
        sandwich_add_last_liberties(&contest->grid, side, cells);
}

static void list_landings(const Contest *contest, Side side, const CellSet *reach, CellList *list) {
    CellSet cells;
    find_candidates(contest, side, &cells);
    for (int row = 0; row < contest->grid.rows; row += LANES)
        lanes_put(&cells, row, lanes_at(&cells, row) & lanes_at(reach, row));
    grid_list(&contest->grid, &cells, list);
}

static void find_threats(Contest *contest, Side side, Outlook *outlook) {
    CellList landings, caught;
    list_landings(contest, side, &outlook->reach, &landings);
    for (int i = 0; i < landings.count; i++) {
        if (!grid_holds(&contest->grid, landings.cells[i], KIND_EMPTY))
            continue;
        contest_captures_of(contest, side, grid_move(CELL_NONE, landings.cells[i]), &caught);
        outlook->threats += caught.count > 0;
        outlook->largest = score_max(outlook->largest, caught.count);
    }
}

void tactics_look(Contest *contest, Outlook outlooks[2]) {
    const Grid *grid = &contest->grid;
    for (Side side = SIDE_FIRST; side <= SIDE_SECOND; side++) {
        Outlook *outlook = &outlooks[side];
        slide_reach(grid, &grid->pieces[side], contest->rules->range, &outlook->reach);
        outlook->room = grid_count(grid, &outlook->reach);
        outlook->threats = outlook->largest = 0;
    }
    Side waiting = side_other(contest->now.side);
    find_threats(contest, waiting, &outlooks[waiting]);
}

int tactics_initiative(const Outlook outlooks[2], Side side, TacticsWeights weights) {
    const Outlook *waiting = &outlooks[side_other(side)];
    return weights.room * (outlooks[side].room - waiting->room) -
           weights.threat * waiting->largest - weights.fork * (waiting->threats > 1);
}

int tactics_counted_lead(const Contest *contest) {
    int lead = contest_lead(contest, contest->now.side), sign = (lead > 0) - (lead < 0);
    return TACTICS_PIECE * lead +
           sign * TACTICS_PIECE * contest->now.quiet / contest->rules->quiet_limit;
}

uint64_t tactics_hash(const Position *position) {
    const Contest *contest = contest_in(position);
    int left = contest->rules->quiet_limit - contest->now.quiet;
    bool is_near = left > 0 && left < STALL_HORIZON;
    return contest_key(contest) ^ (is_near ? random_mix((uint64_t)left << 48) : 0);
}

void tactics_rank_moves(Position *position, const Move *moves, int count, int *ranks) {
    Contest *contest = contest_of(position);
    Side side = contest->now.side;
    CellSet candidates;
    find_candidates(contest, side, &candidates);
    CellList caught;
    for (int i = 0; i < count; i++)
        ranks[i] =
            move_from(moves[i]) && cell_set_has(&candidates, move_to(moves[i]))
                ? TACTICS_CAPTURE_RANK * contest_captures_of(contest, side, moves[i], &caught)
                : 0;
}

int tactics_captures(Position *position, Move *moves) {
    Contest *contest = contest_of(position);
    const Grid *grid = &contest->grid;
    Side side = contest->now.side;
    int range = contest->rules->range, count = 0;
    CellSet reach;
    slide_reach(grid, &grid->pieces[side], range, &reach);
    CellList landings, caught;
    list_landings(contest, side, &reach, &landings);
    for (int i = 0; i < landings.count; i++) {
        Move arrivals[ADJACENT_BY_SIDE];
        for (int n = slide_moves_to(grid, side, landings.cells[i], range, arrivals); n-- > 0;)
            if (contest_captures_of(contest, side, arrivals[n], &caught))
                moves[count++] = arrivals[n];
    }
    return count;
}

bool tactics_repeats(const Position *position, int *score) {
    *score = 0;
    return contest_in(position)->now.repeats > 0;
}
