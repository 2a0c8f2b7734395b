#include "engine/games/go/search/tactics.h"

bool tactics_is_eye(const FastBoard *board, Cell cell) {
    for (int i = 0; i < ADJACENT_BY_SIDE; i++) {
        Cell next = cell + GRID_STEPS[i];
        if (board->colours[next] != COLOUR_WALL &&
            (board->colours[next] != board->side || fast_board_chain(board, next)->liberties == 1))
            return false;
    }
    int enemies = 0;
    bool is_on_edge = false;
    for (int i = ADJACENT_BY_SIDE; i < ADJACENT_BY_SIDE_OR_CORNER; i++) {
        enemies += board->colours[cell + GRID_STEPS[i]] == side_other(board->side);
        is_on_edge |= board->colours[cell + GRID_STEPS[i]] == COLOUR_WALL;
    }
    return enemies + is_on_edge < 2;
}

bool tactics_is_safe(const FastBoard *board, Cell cell) {
    if (!fast_board_is_legal(board, cell))
        return false;
    FastBoard trial = *board;
    fast_board_play(&trial, cell);
    return trial.caught || fast_board_chain(&trial, cell)->liberties > 1;
}

// About how many liberties a group would have after extending to one of its own.
static int liberties_after(const FastBoard *board, Cell head, Cell liberty) {
    int count = board->chains[head].liberties - 1;
    Cell joined = CELL_NONE;
    for (int i = 0; i < ADJACENT_BY_SIDE; i++) {
        Cell next = liberty + GRID_STEPS[i], other = board->heads[next];
        if (board->colours[next] == COLOUR_EMPTY) {
            count += !fast_board_touches(board, next, head);
        } else if (board->colours[next] == board->colours[head] && other != head &&
                   other != joined) {
            count += board->chains[other].liberties - 1;
            joined = other;
        }
    }
    return count;
}

// Lists up to `most` points that would capture a neighbour of a group, and returns how many.
static int list_counter_captures(const FastBoard *board, Cell head, Cell *cells, int most) {
    int count = 0;
    for (int i = 0; i < board->atari_count && count < most; i++) {
        Cell victim = board->ataris[i], stone = victim;
        const Chain *chain = &board->chains[victim];
        if (!fast_board_is_atari_head(board, victim) ||
            board->colours[victim] == board->colours[head])
            continue;
        for (int left = chain->stones; left > 0; left--, stone = board->links[stone])
            if (fast_board_touches(board, stone, head)) {
                cells[count++] = (Cell)chain->sum;
                break;
            }
    }
    return count;
}

// The more promising atari on a group with two liberties.
static Cell ladder_start(const FastBoard *board, Cell prey) {
    Cell head = board->heads[prey], liberties[2];
    chain_find_liberties(&board->chains[head], liberties);
    return liberties[liberties_after(board, head, liberties[1]) >
                     liberties_after(board, head, liberties[0])];
}

// Whether the group at `prey`, which has two liberties, dies once the side to move has played on
// the one at `atari`. The hunter always blocks the roomier way out, so there is one line to read.
// It ends, since the prey grows at each step.
static bool run_ladder(FastBoard *board, Cell prey, Cell atari) {
    for (; fast_board_is_legal(board, atari); atari = ladder_start(board, prey)) {
        fast_board_play(board, atari);
        const Chain *chain = fast_board_chain(board, prey);
        Cell way_out = (Cell)chain->sum, capture;
        if (chain->liberties > 1 || list_counter_captures(board, board->heads[prey], &capture, 1))
            return false;
        if (!fast_board_is_legal(board, way_out))
            return true;
        fast_board_play(board, way_out);
        if (fast_board_chain(board, prey)->liberties != 2)
            return fast_board_chain(board, prey)->liberties < 2;
    }
    return false;
}

static void start_trial(FastBoard *trial, const FastBoard *board, Side side) {
    *trial = *board;
    trial->is_stoical = false;
    trial->ko = side == board->side ? board->ko : CELL_NONE;
    trial->side = side;
}

int tactics_list_ladders(const FastBoard *board, Cell head, Cell moves[TACTICS_MAX_MOVES]) {
    Cell liberties[2];
    chain_find_liberties(&board->chains[head], liberties);
    int count = 0;
    for (int i = 0; i < 2; i++) {
        if (liberties_after(board, head, liberties[1 - i]) > 4)
            continue;
        FastBoard trial;
        start_trial(&trial, board, side_other((Side)board->colours[head]));
        if (run_ladder(&trial, head, liberties[i]))
            moves[count++] = liberties[i];
    }
    return count;
}

int tactics_list_escapes(const FastBoard *board, Cell head, Cell moves[TACTICS_MAX_MOVES]) {
    Cell tries[TACTICS_MAX_MOVES] = {(Cell)board->chains[head].sum};
    int try_count = 1 + list_counter_captures(board, head, tries + 1, TACTICS_MAX_MOVES - 1);
    int count = 0;
    for (int i = 0; i < try_count; i++) {
        FastBoard trial;
        start_trial(&trial, board, (Side)board->colours[head]);
        if (!fast_board_is_legal(&trial, tries[i]))
            continue;
        fast_board_play(&trial, tries[i]);
        int liberties = fast_board_chain(&trial, head)->liberties;
        if (liberties > 2 ||
            (liberties == 2 && !run_ladder(&trial, head, ladder_start(&trial, head))))
            moves[count++] = tries[i];
    }
    return count;
}
