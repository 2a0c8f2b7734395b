#include "engine/games/gomoku/search/tactics.h"

#include "engine/games/gomoku/renju.h"

enum { FIVE_REACH = 4, MOST_ALONG = DIRECTIONS * (2 * SHAPE_REACH + 1) };

// Lists the legal squares with exactly this threat, which is THREAT_FOUR or more.
static int list_threats(Board *board, Side side, Threat threat, Square *squares) {
    int count = 0, listed = board_list(board, side, threat, squares);
    for (int i = 0; i < listed; i++)
        if (!renju_forbids(board, side, squares[i]))
            squares[count++] = squares[i];
    return count;
}

static Square find_open_four(Board *board, Side side) {
    Square squares[BOARD_MAX_AREA];
    bool found = board_count(board, side, THREAT_OPEN_FOUR) &&
                 list_threats(board, side, THREAT_OPEN_FOUR, squares);
    return found ? squares[0] : SQUARE_NONE;
}

static bool has_counter_four(Board *board, Side attacker, Square four) {
    Square blocks[2];
    bool counters = false;
    board_play(board, attacker, four);
    for (int i = board_blocks(board, attacker, blocks); i-- > 0;)
        counters |= board_threat(board, side_other(attacker), blocks[i]) >= THREAT_FOUR;
    board_undo(board);
    return counters;
}

// A four-three wins unless a block is itself a four, or black's three proves false.
static bool four_three_wins(Board *board, Side mover, Square square) {
    if (board_has_caps(board))
        return !has_counter_four(board, mover, square);
    Side defender = side_other(mover);
    Square block = board_five_square(board, mover, square);
    if (board_threat(board, defender, block) >= THREAT_FOUR)
        return false;
    if (!board_has_fouls(board, mover)) {
        // The four may lift the foul that kept black from making fours of its own there.
        return board_threat(board, defender, block) != THREAT_FORBIDDEN ||
               board_threat_if_blocked(board, defender, block, square) < THREAT_FOUR;
    }
    board_play(board, mover, square);
    board_play(board, defender, block);
    bool wins = find_open_four(board, mover) != SQUARE_NONE;
    board_undo(board);
    board_undo(board);
    return wins;
}

static Square find_winning_four_three(Board *board, Side mover) {
    if (!board_count(board, mover, THREAT_FOUR_THREE))
        return SQUARE_NONE;
    Square squares[BOARD_MAX_AREA];
    for (int i = 0, count = list_threats(board, mover, THREAT_FOUR_THREE, squares); i < count; i++)
        if (four_three_wins(board, mover, squares[i]))
            return squares[i];
    return SQUARE_NONE;
}

static Square find_winning_double_three(const Board *board, Side mover) {
    if (!board_count(board, mover, THREAT_DOUBLE_THREE) || board_has_fouls(board, mover) ||
        board_has_at_least(board, side_other(mover), THREAT_FOUR))
        return SQUARE_NONE;
    Square squares[BOARD_MAX_AREA];
    for (int i = 0, count = square_set_list(&board_state(board)->near, squares); i < count; i++)
        if (board_threat(board, mover, squares[i]) == THREAT_DOUBLE_THREE)
            return squares[i];
    return SQUARE_NONE;
}

QuickWin tactics_quick_win(Board *board, Side mover) {
    if (board_has_at_least(board, mover, THREAT_FIVE))
        return (QuickWin){1, board_find(board, mover, THREAT_FIVE)};
    if (!board_has_at_least(board, mover, THREAT_DOUBLE_THREE) ||
        board_has_at_least(board, side_other(mover), THREAT_FIVE))
        return (QuickWin){0};
    Square move = find_open_four(board, mover);
    if (move)
        return (QuickWin){3, move};
    move = find_winning_four_three(board, mover);
    if (!move)
        move = find_winning_double_three(board, mover);
    return (QuickWin){move ? 5 : 0, move};
}

// Lists the empty squares that can share a five with `square` or cap it, in the lines where `side`
// would make at least `least` there.
static int list_along(const Board *board, Side side, Square square, Shape least, Square *squares) {
    int count = 0, reach = FIVE_REACH + board_has_caps(board);
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        if (board_shape(board, side, square, direction) < least)
            continue;
        for (int steps = -reach; steps <= reach; steps++) {
            squares[count] = square + steps * direction_step(direction);
            count += board_is_empty(board, squares[count]);
        }
    }
    return count;
}

static bool defend_open_fours(Board *board, Side attacker, SquareSet *defences) {
    Square threats[BOARD_MAX_AREA];
    int threat_count = list_threats(board, attacker, THREAT_OPEN_FOUR, threats);
    if (!threat_count)
        return false;
    Square blockers[MOST_ALONG];
    int count = list_along(board, attacker, threats[0], SHAPE_FOUR, blockers);
    for (int i = 0; i < count; i++) {
        int stopped = 0;
        while (stopped < threat_count && board_threat_if_blocked(board, attacker, threats[stopped],
                                                                 blockers[i]) < THREAT_OPEN_FOUR)
            stopped++;
        if (stopped == threat_count)
            square_set_add(defences, blockers[i]);
    }
    return true;
}

// Spoil the four or the three, or see to it that the block will be a four.
static void defend_four_three(const Board *board, Side attacker, Square threat,
                              SquareSet *defences) {
    Square squares[MOST_ALONG];
    int count = list_along(board, attacker, threat, SHAPE_SPLIT_FORK, squares);
    for (int i = 0; i < count; i++)
        if (board_threat_if_blocked(board, attacker, threat, squares[i]) < THREAT_FOUR_THREE)
            square_set_add(defences, squares[i]);
    Square block = board_five_square(board, attacker, threat);
    count = list_along(board, side_other(attacker), block, SHAPE_CLOSED_THREE, squares);
    for (int i = 0; i < count; i++)
        square_set_add(defences, squares[i]);
}

int tactics_defences(Board *board, Side mover, SquareSet *defences) {
    Side attacker = side_other(mover);
    if (!board_has_at_least(board, attacker, THREAT_FOUR_THREE))
        return 0;
    *defences = board_state(board)->forcing[mover];
    if (board_count(board, attacker, THREAT_OPEN_FOUR) &&
        defend_open_fours(board, attacker, defences))
        return 4;
    // White has a further defence in renju, which is hard to list: making the three false. So has
    // either side with caps: giving the four a second block.
    Square threat = board_has_fouls(board, attacker) || board_has_caps(board)
                        ? SQUARE_NONE
                        : find_winning_four_three(board, attacker);
    if (!threat)
        return 0;
    defend_four_three(board, attacker, threat, defences);
    return 6;
}
