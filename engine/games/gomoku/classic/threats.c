#include "engine/games/gomoku/classic/threats.h"

#include "engine/games/gomoku/classic/classic.h"
#include "engine/games/gomoku/renju.h"

typedef struct {
    Board *board;
    Side side;
    ActiveThreatVisitor *visit;
    void *context;
} Visit;

// Black's nominated threes, less those that no legal move turns into a straight four.
static unsigned real_three_lines(Board *board, Square square, unsigned nominated) {
    unsigned real = 0;
    board_play(board, SIDE_FIRST, square);
    for (int direction = 0; direction < DIRECTIONS; direction++)
        if (nominated >> direction & 1 && renju_is_real_three(board, square, direction))
            real |= 1U << direction;
    board_undo(board);
    return real;
}

static ActiveThreatKind attack_kind(const Attack *attack, Shape best) {
    if (direction_count(attack->four_lines) > 1 || best == SHAPE_TWO_FOURS)
        return ACTIVE_DOUBLE_FOUR;
    if (attack->four_lines && attack->three_lines)
        return ACTIVE_FOUR_THREE;
    if (attack->four_lines)
        return best == SHAPE_STRAIGHT_FOUR ? ACTIVE_OPEN_FOUR : ACTIVE_FOUR;
    if (direction_count(attack->three_lines) > 1)
        return ACTIVE_DOUBLE_THREE;
    return attack->three_lines && best >= SHAPE_SPLIT_THREE ? ACTIVE_OPEN_THREE : ACTIVE_NONE;
}

Attack threats_attack_at(Board *board, Side side, Square square) {
    Attack attack = {.kind = ACTIVE_NONE};
    if (board_threat(board, side, square) == THREAT_FIVE || renju_forbids(board, side, square))
        return attack;
    Shape best = SHAPE_NONE;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        Shape shape = board_shape(board, side, square, direction);
        if (shape >= SHAPE_FOUR)
            attack.four_lines |= 1U << direction;
        else if (shape >= SHAPE_SPLIT_FORK)
            attack.three_lines |= 1U << direction;
        if (shape > best)
            best = shape;
    }
    if (attack.three_lines && board_has_fouls(board, side))
        attack.three_lines = real_three_lines(board, square, attack.three_lines);
    attack.straight_four = best == SHAPE_STRAIGHT_FOUR;
    attack.kind = attack_kind(&attack, best);
    return attack;
}

static bool completes_five(const Board *board, Side side, Square square, int direction) {
    return board_is_empty(board, square) &&
           board_shape(board, side, square, direction) == SHAPE_FIVE;
}

// In renju, a move that makes a five elsewhere does not count as completing black's three.
static bool completes_open_four(Board *board, Side side, Square square, int direction) {
    if (!board_is_empty(board, square) ||
        board_shape(board, side, square, direction) != SHAPE_STRAIGHT_FOUR)
        return false;
    return !board_has_fouls(board, side) || (board_threat(board, side, square) != THREAT_FIVE &&
                                             renju_foul(board, square) == FOUL_NONE);
}

static bool completes(Board *board, const ActiveThreat *active, Square square) {
    if (active->kind == ACTIVE_OPEN_THREE)
        return completes_open_four(board, active->side, square, active->direction);
    return completes_five(board, active->side, square, active->direction);
}

static void add_run(const Board *board, ActiveThreat *active, Square from, int step) {
    for (from += step; board->stones[from] == active->side; from += step)
        square_set_add(&active->stones, from);
}

// Adds the stones with which the empty `square` makes its four, fours or five in that direction.
static void add_row_stones(const Board *board, ActiveThreat *active, Square square, int direction) {
    int step = direction_step(direction);
    add_run(board, active, square, -step);
    add_run(board, active, square, step);
    if (board_shape(board, active->side, square, direction) >= SHAPE_STRAIGHT_FOUR)
        return;
    Square fives[2];
    int count = board_five_squares(board, active->side, square, direction, fives);
    for (int i = 0; i < count; i++)
        add_run(board, active, fives[i], fives[i] < square ? -step : step);
}

// Adds the stones of the three that `stone` is part of, itself included.
static void add_three_stones(Board *board, ActiveThreat *active, Square stone, int direction) {
    for (int way = -1; way <= 1; way += 2) {
        Square end = board_run_end(board, active->side, stone, way * direction_step(direction));
        bool forks = board_is_empty(board, end) && !board_has_fouls(board, active->side) &&
                     board_shape(board, active->side, end, direction) == SHAPE_TWO_FOURS;
        if (forks || completes_open_four(board, active->side, end, direction))
            add_row_stones(board, active, end, direction);
    }
}

static bool visit_double(const Visit *visit, ActiveThreatKind kind, Square square) {
    Board *board = visit->board;
    Attack attack = threats_attack_at(board, visit->side, square);
    if (attack.kind != kind)
        return false;
    ActiveThreat active = {
        .side = visit->side, .kind = kind, .square_count = 1, .squares = {square}};
    for (unsigned lines = attack.four_lines; lines; lines &= lines - 1)
        add_row_stones(board, &active, square, __builtin_ctz(lines));
    if (kind != ACTIVE_DOUBLE_FOUR) {
        board_play(board, visit->side, square);
        for (unsigned lines = attack.three_lines; lines; lines &= lines - 1)
            add_three_stones(board, &active, square, __builtin_ctz(lines));
        board_undo(board);
        square_set_remove(&active.stones, square);
    }
    return visit->visit(visit->context, &active);
}

SquareSet threats_foul_stones(Board *board, Square square) {
    Foul foul = renju_foul(board, square);
    ActiveThreat active = {.side = SIDE_FIRST};
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        Shape shape = board_shape(board, SIDE_FIRST, square, direction);
        if (foul == FOUL_OVERLINE && shape == SHAPE_OVERLINE) {
            add_run(board, &active, square, -direction_step(direction));
            add_run(board, &active, square, direction_step(direction));
        } else if (foul == FOUL_DOUBLE_FOUR && shape >= SHAPE_FOUR) {
            add_row_stones(board, &active, square, direction);
        } else if (foul == FOUL_DOUBLE_THREE) {
            board_play(board, SIDE_FIRST, square);
            add_three_stones(board, &active, square, direction);
            board_undo(board);
            square_set_remove(&active.stones, square);
        }
    }
    return active.stones;
}

// The square that completes the same unbroken run from its other end; SQUARE_NONE if none does.
static Square twin(Board *board, const ActiveThreat *active, Square square, int step) {
    int stones = active->kind == ACTIVE_OPEN_THREE ? 3 : 4;
    Square end = board_run_end(board, active->side, square, step);
    if (end != square + (stones + 1) * step || !completes(board, active, end))
        return SQUARE_NONE;
    // With caps, a stone at one end may spoil the five at the other.
    bool is_open = stones == 3 || !board_has_caps(board) ||
                   (board_threat_if_blocked(board, active->side, square, end) == THREAT_FIVE &&
                    board_threat_if_blocked(board, active->side, end, square) == THREAT_FIVE);
    return is_open ? end : SQUARE_NONE;
}

// A run that both its ends complete is visited once, from the first of them.
static bool visit_row(const Visit *visit, ActiveThreatKind kind, Square square, int direction) {
    Board *board = visit->board;
    ActiveThreat active = {.side = visit->side, .kind = kind, .direction = direction};
    if (!completes(board, &active, square))
        return false;
    int step = direction_step(direction);
    Square other_end = twin(board, &active, square, step);
    active.squares[active.square_count++] = square;
    if (other_end != SQUARE_NONE) {
        if (kind == ACTIVE_FOUR)
            return false;
        active.squares[active.square_count++] = other_end;
        add_run(board, &active, square, step);
    } else {
        if (kind == ACTIVE_OPEN_FOUR || twin(board, &active, square, -step) != SQUARE_NONE)
            return false;
        add_row_stones(board, &active, square, direction);
    }
    return visit->visit(visit->context, &active);
}

static bool visit_square(const Visit *visit, ActiveThreatKind kind, Square square) {
    if (!active_threat_is_row(kind))
        return visit_double(visit, kind, square);
    Shape wanted = kind == ACTIVE_OPEN_THREE ? SHAPE_STRAIGHT_FOUR : SHAPE_FIVE;
    for (int direction = 0; direction < DIRECTIONS; direction++)
        if (board_shape(visit->board, visit->side, square, direction) == wanted &&
            visit_row(visit, kind, square, direction))
            return true;
    return false;
}

// The squares of `among` that the board rates from `lowest` to `highest`, in reading order.
static int list_rated(const Visit *visit, const SquareSet *among, Threat lowest, Threat highest,
                      Square *squares) {
    int count = square_set_list(among, squares);
    int kept = 0;
    for (int i = 0; i < count; i++) {
        Threat threat = board_threat(visit->board, visit->side, squares[i]);
        if (threat >= lowest && threat <= highest)
            squares[kept++] = squares[i];
    }
    return kept;
}

static bool visit_kinds(const Visit *visit, ActiveThreatKind first, ActiveThreatKind last,
                        const Square *squares, int count) {
    for (ActiveThreatKind kind = first; kind <= last; kind++)
        for (int i = 0; i < count; i++)
            if (visit_square(visit, kind, squares[i]))
                return true;
    return false;
}

bool threats_visit(Board *board, Side side, ActiveThreatVisitor *visitor, void *context) {
    Visit visit = {.board = board, .side = side, .visit = visitor, .context = context};
    const BoardState *state = board_state(board);
    Square squares[BOARD_MAX_AREA];
    if (board_has_at_least(board, side, THREAT_FOUR_THREE)) {
        int count =
            list_rated(&visit, &state->forcing[side], THREAT_FOUR_THREE, THREAT_FIVE, squares);
        if (visit_kinds(&visit, ACTIVE_OPEN_FOUR, ACTIVE_FOUR_THREE, squares, count))
            return true;
    }
    if (board_has_fouls(board, side) || board_count(board, side, THREAT_DOUBLE_THREE) == 0)
        return false;
    int count = list_rated(&visit, &state->near, THREAT_DOUBLE_THREE, THREAT_DOUBLE_THREE, squares);
    return visit_kinds(&visit, ACTIVE_DOUBLE_THREE, ACTIVE_DOUBLE_THREE, squares, count);
}

bool threats_still_stands(Board *board, const ActiveThreat *active) {
    Square first = active->squares[0];
    if (active_threat_is_row(active->kind))
        return completes(board, active, first) ||
               (active->square_count == 2 && completes(board, active, active->squares[1]));
    if (!board_is_empty(board, first))
        return false;
    ActiveThreatKind kind = threats_attack_at(board, active->side, first).kind;
    return kind != ACTIVE_NONE && !active_threat_is_row(kind);
}
