#include "engine/games/gomoku/renju.h"

static bool is_three(Shape shape) {
    return shape == SHAPE_SPLIT_THREE || shape == SHAPE_SOLID_THREE;
}

bool renju_is_real_three(Board *board, Square stone, int direction) {
    // A straight four through the stone can only be completed at one end of the stone's own run.
    for (int way = -1; way <= 1; way += 2) {
        Square end = board_run_end(board, SIDE_FIRST, stone, way * direction_step(direction));
        if (board_is_empty(board, end) &&
            board_shape(board, SIDE_FIRST, end, direction) == SHAPE_STRAIGHT_FOUR &&
            board_threat(board, SIDE_FIRST, end) != THREAT_FIVE &&
            renju_foul(board, end) == FOUL_NONE)
            return true;
    }
    return false;
}

static bool makes_two_real_threes(Board *board, Square square) {
    int directions[DIRECTIONS];
    int nominated = 0;
    for (int direction = 0; direction < DIRECTIONS; direction++)
        if (is_three(board_shape(board, SIDE_FIRST, square, direction)))
            directions[nominated++] = direction;
    if (nominated < 2)
        return false;
    int real = 0;
    board_play(board, SIDE_FIRST, square);
    for (int i = 0; real < 2 && real + nominated - i >= 2; i++)
        real += renju_is_real_three(board, square, directions[i]);
    board_undo(board);
    return real == 2;
}

Foul renju_foul(Board *board, Square square) {
    Threat threat = board_threat(board, SIDE_FIRST, square);
    if (!board_has_fouls(board, SIDE_FIRST) || threat < THREAT_FORBIDDEN || threat == THREAT_FIVE)
        return FOUL_NONE;
    if (threat != THREAT_FORBIDDEN)
        return makes_two_real_threes(board, square) ? FOUL_DOUBLE_THREE : FOUL_NONE;
    for (int direction = 0; direction < DIRECTIONS; direction++)
        if (board_shape(board, SIDE_FIRST, square, direction) == SHAPE_OVERLINE)
            return FOUL_OVERLINE;
    return FOUL_DOUBLE_FOUR;
}

int renju_legal_blocks(Board *board, Side attacker, Square blocks[2]) {
    int count = board_blocks(board, attacker, blocks);
    return count && renju_forbids(board, side_other(attacker), blocks[0]) ? 0 : count;
}

Square renju_any_legal_move(Board *board, Side side) {
    const SquareSet *near = &board_state(board)->near;
    for (int word = 0; word < SQUARE_SET_WORDS; word++)
        for (uint64_t bits = near->words[word]; bits; bits &= bits - 1) {
            Square square = SQUARE_FIRST + word * 64 + __builtin_ctzll(bits);
            if (!renju_forbids(board, side, square))
                return square;
        }
    for (Square square = square_at(board->size, 0); square >= SQUARE_FIRST; square--)
        if (board_is_empty(board, square) && !square_set_has(near, square))
            return square;
    return SQUARE_NONE;
}
