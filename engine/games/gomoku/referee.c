#include "engine/games/gomoku/referee.h"

enum { FIVE = 5 };

static Row row_through(const Board *board, Square square, int direction) {
    Side side = (Side)board_stone(board, square);
    int step = direction_step(direction);
    Square first = board_run_end(board, side, square, -step) + step;
    int length = (board_run_end(board, side, square, step) - first) / step;
    return (Row){.first = first, .step = step, .length = length};
}

static bool row_wins(const Board *board, Side side, Row row) {
    if (row.length != FIVE)
        return row.length > FIVE && !rule_set(board->rule)->exact_five[side];
    Stone cap = (Stone)side_other(side);
    return !board_has_caps(board) || board_stone(board, row.first - row.step) != cap ||
           board_stone(board, row.first + FIVE * row.step) != cap;
}

static Row winning_row_through(const Board *board, Side side, Square square) {
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        Row row = row_through(board, square, direction);
        if (row_wins(board, side, row))
            return row;
    }
    return (Row){0};
}

static void end_game(Referee *referee, Side winner) {
    referee->turn = (Turn){.side = SIDE_NONE, .winner = winner};
}

static void give_turn(Referee *referee, Side side) {
    referee->winning_row = (Row){0};
    referee->foul = FOUL_NONE;
    referee->next_side = side;
    bool is_drawn =
        board_is_full(&referee->board) || referee->passes[referee->board.stone_count] == 2;
    referee->turn = (Turn){.side = is_drawn ? SIDE_NONE : side, .winner = SIDE_NONE};
}

// An overline is no foul when the same move made a five.
static bool crosses_a_five(const Board *board, Row overline) {
    for (int i = 0; i < overline.length; i++)
        if (winning_row_through(board, SIDE_FIRST, overline.first + i * overline.step).length)
            return true;
    return false;
}

typedef struct {
    Row wins[2];
    bool black_fouled;
} FinishedRows;

static FinishedRows find_finished_rows(const Board *board) {
    FinishedRows found = {0};
    for (int count = 1; count <= board->stone_count; count++) {
        Square square = board->states[count].move;
        Side side = (Side)board_stone(board, square);
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            Row row = row_through(board, square, direction);
            if (row.length < FIVE || row.first != square)
                continue;
            if (!row_wins(board, side, row))
                found.black_fouled |= board_has_fouls(board, side) && !crosses_a_five(board, row);
            else if (!found.wins[side].length)
                found.wins[side] = row;
        }
    }
    return found;
}

static bool judge_set_up(Referee *referee, Fault *fault) {
    const Board *board = &referee->board;
    FinishedRows rows = find_finished_rows(board);
    bool white_won = rows.wins[SIDE_SECOND].length || rows.black_fouled;
    bool black_won = rows.wins[SIDE_FIRST].length;
    if (black_won && white_won)
        return fault_set(fault, FAULT_POSITION, NULL,
                         "both sides have won: black has a five from %s, and %s",
                         square_name(rows.wins[SIDE_FIRST].first, board->size).text,
                         rows.black_fouled ? "also a forbidden overline" : "white has one too");
    if (!black_won && !white_won)
        return true;
    Side winner = black_won ? SIDE_FIRST : SIDE_SECOND;
    end_game(referee, winner);
    referee->winning_row = rows.wins[winner];
    referee->foul = referee->winning_row.length ? FOUL_NONE : FOUL_OVERLINE;
    return true;
}

bool referee_set_up(Referee *referee, Rule rule, int size, const SquareSet stones[2],
                    const Piece *order, Side to_move, Fault *fault) {
    Board *board = &referee->board;
    board_init(board, rule, size);
    int counts[2];
    for (Side side = SIDE_FIRST; side <= SIDE_SECOND; side++) {
        Square squares[BOARD_MAX_AREA];
        counts[side] = square_set_list(&stones[side], squares);
        for (int i = 0; !order && i < counts[side]; i++)
            board_play(board, side, squares[i]);
    }
    board->unordered_stones = board->stone_count;
    for (int i = 0; order && i < counts[SIDE_FIRST] + counts[SIDE_SECOND]; i++)
        board_play(board, order[i].side, square_at(order[i].point.row, order[i].point.col));
    int lead = counts[SIDE_FIRST] - counts[SIDE_SECOND];
    if (to_move == SIDE_NONE && lead != 0 && lead != 1)
        return fault_set(fault, FAULT_POSITION, "to_move",
                         "no game reaches %d black and %d white stones: say who moves with to_move",
                         counts[SIDE_FIRST], counts[SIDE_SECOND]);
    referee->first_to_move = to_move == SIDE_NONE ? (Side)lead : to_move;
    referee->set_up_stones = board->stone_count;
    referee->passes[board->stone_count] = 0;
    give_turn(referee, referee->first_to_move);
    return judge_set_up(referee, fault);
}

void referee_set_passes(Referee *referee, int passes) {
    if (referee->turn.side == SIDE_NONE)
        return;
    referee->passes[referee->board.stone_count] = (uint8_t)passes;
    give_turn(referee, referee->turn.side);
}

int referee_legal_moves(Referee *referee, Move *moves) {
    Board *board = &referee->board;
    int count = 0;
    for (int row = 0; row < board->size; row++)
        for (int col = 0; col < board->size; col++) {
            Square square = square_at(row, col);
            if (board_is_empty(board, square) && !renju_forbids(board, referee->turn.side, square))
                moves[count++] = (Move)square;
        }
    if (count == 0 || referee_follows_pass(referee))
        moves[count++] = SQUARE_PASS;
    return count;
}

void referee_play(Referee *referee, Square square) {
    Board *board = &referee->board;
    Side side = referee->turn.side;
    if (square == SQUARE_PASS) {
        referee->passes[board->stone_count]++;
        give_turn(referee, side_other(side));
        return;
    }
    referee->passes[board->stone_count + 1] = 0;
    bool wins = board_threat(board, side, square) == THREAT_FIVE;
    if (!wins && renju_forbids(board, side, square))
        referee->foul = renju_foul(board, square);
    board_play(board, side, square);
    if (wins) {
        end_game(referee, side);
        referee->winning_row = winning_row_through(board, side, square);
    } else if (referee->foul != FOUL_NONE) {
        end_game(referee, side_other(side));
    } else {
        give_turn(referee, side_other(side));
    }
}

void referee_undo(Referee *referee) {
    Board *board = &referee->board;
    if (referee_follows_pass(referee)) {
        referee->passes[board->stone_count]--;
        give_turn(referee, side_other(referee->next_side));
        return;
    }
    Side side = (Side)board_stone(board, board_state(board)->move);
    board_undo(board);
    give_turn(referee, side);
}
