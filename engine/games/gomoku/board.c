#include "engine/games/gomoku/board.h"

#include <assert.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "engine/base/random.h"

// clang-format off
#define PATTERN_UNIT(unit) ((unit) < 81 ? (uint32_t)(unit) << SHAPE_KEY_BITS : 0)
#define BOTH_WAYS(direction, offset, unit)                                                  \
    {(offset), (direction), (unit) * SHAPE_HALVES + PATTERN_UNIT(unit) * PATTERN_HALVES},   \
    {-(offset), (direction), (unit) + PATTERN_UNIT(unit)}
#define RING(distance, unit)                                                                \
    BOTH_WAYS(0, (distance), unit), BOTH_WAYS(1, (distance) * SQUARE_STRIDE, unit),         \
    BOTH_WAYS(2, (distance) * (SQUARE_STRIDE + 1), unit),                                   \
    BOTH_WAYS(3, (distance) * (SQUARE_STRIDE - 1), unit)
// clang-format on

enum { RING_SIZE = 2 * DIRECTIONS, NEAR_NEIGHBOURS = PATTERN_REACH * RING_SIZE };

const Neighbour board_neighbours[BOARD_MAX_NEIGHBOURS] = {RING(1, 1), RING(2, 3), RING(3, 9),
                                                          RING(4, 27), RING(5, 81)};

#define COUNT_UNIT(threat) ((uint64_t)1 << THREAT_COUNTER_BITS * ((threat)-THREAT_DOUBLE_THREE))
static const uint64_t count_units[THREAT_COUNT] = {
    [THREAT_DOUBLE_THREE] = COUNT_UNIT(THREAT_DOUBLE_THREE),
    [THREAT_FOUR] = COUNT_UNIT(THREAT_FOUR),
    [THREAT_FOUR_PLUS] = COUNT_UNIT(THREAT_FOUR_PLUS),
    [THREAT_FOUR_THREE] = COUNT_UNIT(THREAT_FOUR_THREE),
    [THREAT_OPEN_FOUR] = COUNT_UNIT(THREAT_OPEN_FOUR),
    [THREAT_FIVE] = COUNT_UNIT(THREAT_FIVE),
};

static int min(int one, int other) {
    return one < other ? one : other;
}

// The keys of a line without stones, given how many squares lie before the edge each way.
static uint32_t empty_line(int before, int after) {
    uint32_t shape =
        half_base(min(before, SHAPE_REACH)) * SHAPE_HALVES + half_base(min(after, SHAPE_REACH));
    uint32_t pattern = half_base(min(before, PATTERN_REACH)) * PATTERN_HALVES +
                       half_base(min(after, PATTERN_REACH));
    return shape | pattern << SHAPE_KEY_BITS;
}

void board_init(Board *board, Rule rule, int size) {
    assert(size >= BOARD_MIN_SIZE && size <= BOARD_MAX_SIZE);
    board->rule = rule;
    board->size = size;
    board->stone_count = board->unordered_stones = 0;
    board->states[0] = (BoardState){.hash = random_mix(~((uint64_t)size << 8 | rule))};
    memset(board->stones, STONE_WALL, sizeof board->stones);
    memset(board->cells, 0, sizeof board->cells);
    board->empty = (SquareSet){0};
    uint32_t before[BOARD_MAX_SIZE];
    uint32_t after[BOARD_MAX_SIZE];
    for (int squares = 0; squares < size; squares++) {
        before[squares] = empty_line(squares, 0);
        after[squares] = empty_line(0, squares);
    }
    for (int row = 0, below = size - 1; row < size; row++, below--) {
        memset(&board->stones[square_at(row, 0)], STONE_EMPTY, (size_t)size);
        board->empty.words[row / 2] |= (((uint64_t)1 << size) - 1) << row % 2 * SQUARE_STRIDE;
        for (int col = 0, right = size - 1; col < size; col++, right--)
            board->cells[square_at(row, col)] =
                (Cell){.lines = {before[col] + after[right], before[row] + after[below],
                                 before[min(row, col)] + after[min(below, right)],
                                 before[min(row, right)] + after[min(below, col)]}};
    }
}

void board_copy(Board *to, const Board *from) {
    const BoardState *state = board_state(from);
    to->rule = from->rule;
    to->size = from->size;
    to->stone_count = from->stone_count;
    to->unordered_stones = from->unordered_stones;
    memcpy(to->stones, from->stones, sizeof to->stones);
    to->empty = from->empty;
    memcpy(to->cells, from->cells,
           (size_t)square_at(from->size + SHAPE_REACH + 1, 0) * sizeof(Cell));
    memcpy(to->states, from->states, (size_t)(from->stone_count + 1) * sizeof(BoardState));
    memcpy(to->changes, from->changes,
           (size_t)(state->first_change + state->change_count) * sizeof(Change));
}

uint64_t board_stone_hash(Side side, Square square) {
    return random_mix(((uint64_t)square * 2 + side) * 0x9e3779b97f4a7c15U);
}

static bool sees_last_ring(const Board *board) {
    const RuleSet *rules = rule_set(board->rule);
    return rules->exact_five[SIDE_FIRST] || rules->exact_five[SIDE_SECOND] || rules->has_caps;
}

// Adds `weight` black stones to the neighbours' lines. Stones and walls get them too, which is
// quicker than telling them apart.
static inline void add_to_lines(Cell *centre, int from, int to, uint32_t weight) {
#pragma GCC unroll 32
    for (int i = from; i < to; i++)
        centre[board_neighbours[i].offset].lines[board_neighbours[i].direction] +=
            board_neighbours[i].increment * weight;
}

static void update_lines(Board *board, Square square, uint32_t weight) {
    add_to_lines(&board->cells[square], 0, NEAR_NEIGHBOURS, weight);
    if (sees_last_ring(board))
        add_to_lines(&board->cells[square], NEAR_NEIGHBOURS, BOARD_MAX_NEIGHBOURS, weight);
}

// Adds the empty squares within four steps along a line. A word holds two rows, and what spills
// over a row's end falls on walls.
static void spread_near(const Board *board, Square square, SquareSet *near) {
#define ROW_OF_STAR(steps) ((steps) ? 0x10U | 0x10U << (steps) | 0x10U >> (steps) : 0x1ffU)
#define ROWS_OF_STAR(first, second) (ROW_OF_STAR(first) | (uint64_t)ROW_OF_STAR(second) << 32)
    static const uint64_t stars[2][5] = {{ROWS_OF_STAR(4, 3), ROWS_OF_STAR(2, 1),
                                          ROWS_OF_STAR(0, 1), ROWS_OF_STAR(2, 3), ROW_OF_STAR(4)},
                                         {(uint64_t)ROW_OF_STAR(4) << 32, ROWS_OF_STAR(3, 2),
                                          ROWS_OF_STAR(1, 0), ROWS_OF_STAR(1, 2),
                                          ROWS_OF_STAR(3, 4)}};
    const int row = square_row(square), col = square_col(square);
    for (int i = 0; i < 5; i++) {
        int word = row / 2 - 2 + i;
        if (word >= 0 && word < SQUARE_SET_WORDS)
            near->words[word] |=
                stars[row % 2][i] << col >> PATTERN_REACH & board->empty.words[word];
    }
}

static inline uint16_t with_shape(uint16_t shapes, unsigned direction, unsigned shape) {
    return (uint16_t)((shapes & ~(15U << 4 * direction)) | shape << 4 * direction);
}

static inline const uint8_t *threats_of(const Board *board, Side side) {
    return threat_table[board_has_fouls(board, side)];
}

// The update runs in three short loops, each on what the one before found. One long loop
// would wait on its chain of table look-ups, square after square.

// The bits of a cell's shapes that are out of date in that direction: black's in the low half of
// the word, and white's in the high.
static inline uint32_t stale_bits(const uint8_t *table, const Cell *cell, unsigned direction) {
    static const uint32_t copies[] = {0x1001, 0x10010, 0x100100, 0x1001000};
    static const uint32_t masks[] = {0xf000f, 0xf000f0, 0xf000f00, 0xf000f000};
    uint32_t shapes;
    memcpy(&shapes, cell->info.shapes, sizeof shapes);
    const uint32_t fresh = table[line_shape_key(cell->lines[direction])];
    return (fresh * copies[direction] ^ shapes) & masks[direction];
}

// Nearly every near neighbour's shapes change, and hardly any in the last ring.
static uint64_t find_touched(const Board *board, Square move) {
    uint64_t touched = 0;
    if (sees_last_ring(board)) {
#pragma GCC unroll 32
        for (int i = BOARD_MAX_NEIGHBOURS; i-- > NEAR_NEIGHBOURS;) {
            const Square square = move + board_neighbours[i].offset;
            const uint32_t stale = stale_bits(shape_table[board->rule], &board->cells[square],
                                              board_neighbours[i].direction);
            touched = 2 * touched + (board_is_empty(board, square) & (stale != 0));
        }
    }
#pragma GCC unroll 32
    for (int i = NEAR_NEIGHBOURS; i-- > 0;)
        touched = 2 * touched + board_is_empty(board, move + board_neighbours[i].offset);
    return touched;
}

// Logs each touched square in `changes`, and returns how many.
static int update_shapes(Board *board, ptrdiff_t move, Change *changes) {
    const uint8_t *table = shape_table[board->rule];
    Change *next = changes;
    for (uint64_t left = find_touched(board, (Square)move); left; left &= left - 1) {
        const Neighbour *neighbour = &board_neighbours[__builtin_ctzll(left)];
        const ptrdiff_t square = move + neighbour->offset;
        Cell *cell = &board->cells[square];
        // Before the shapes change: a later copy would stall on that store, and cost 8% in all.
        *next++ = (Change){(uint16_t)square, cell->info};
        uint32_t shapes;
        memcpy(&shapes, cell->info.shapes, sizeof shapes);
        shapes ^= stale_bits(table, cell, neighbour->direction);
        memcpy(cell->info.shapes, &shapes, sizeof shapes);
    }
    return (int)(next - changes);
}

// Returns a mask of the changes that may matter to the threat_counts.
static uint64_t update_threats(Board *board, const Change *changes, int count) {
    const uint8_t *black_threats = threats_of(board, SIDE_FIRST);
    const uint8_t *white_threats = threats_of(board, SIDE_SECOND);
    uint64_t counted = 0;
    for (int i = count; i-- > 0;) {
        const uint8_t *before = changes[i].before.threats;
        SquareInfo *info = &board->cells[changes[i].square].info;
        uint8_t black = black_threats[info->shapes[SIDE_FIRST]];
        uint8_t white = white_threats[info->shapes[SIDE_SECOND]];
        counted = 2 * counted + ((black | white | before[0] | before[1]) >= THREAT_DOUBLE_THREE);
        info->threats[SIDE_FIRST] = black;
        info->threats[SIDE_SECOND] = white;
    }
    return counted;
}

static void update_threat_counts(const Board *board, BoardState *state, const Change *change) {
    const Square square = change->square;
    for (Side side = SIDE_FIRST; side <= SIDE_SECOND; side++) {
        Threat before = change->before.threats[side];
        Threat after = board_threat(board, side, square);
        state->threat_counts[side] += count_units[after] - count_units[before];
        uint64_t flipped = (before >= THREAT_FOUR) != (after >= THREAT_FOUR);
        state->forcing[side].words[square_set_word(square)] ^= -flipped & square_set_bit(square);
    }
}

static BoardState *push_state(Board *board, Side side, Square square) {
    BoardState *state = &board->states[++board->stone_count];
    const BoardState *previous = state - 1;
    uint64_t stone = board_stone_hash(side, square);
    state->hash = previous->hash ^ stone;
    state->black_hash = previous->black_hash ^ (side == SIDE_FIRST ? (uint32_t)stone : 0);
    state->move = square;
    state->first_change = previous->first_change + previous->change_count;
    state->near = previous->near;
    square_set_remove(&state->near, square);
    for (Side each = SIDE_FIRST; each <= SIDE_SECOND; each++) {
        state->threat_counts[each] =
            previous->threat_counts[each] - count_units[board_threat(board, each, square)];
        state->forcing[each] = previous->forcing[each];
        square_set_remove(&state->forcing[each], square);
    }
    return state;
}

// An occupied square's info stays as it was, and is right again when the stone is taken back.
void board_play(Board *board, Side side, Square square) {
    assert(board_is_empty(board, square));
    update_lines(board, square, 1U << side);
    BoardState *state = push_state(board, side, square);
    board->stones[square] = (uint8_t)side;
    square_set_remove(&board->empty, square);
    spread_near(board, square, &state->near);
    Change *changes = &board->changes[state->first_change];
    state->change_count = update_shapes(board, square, changes);
    for (uint64_t left = update_threats(board, changes, state->change_count); left;
         left &= left - 1)
        update_threat_counts(board, state, &changes[__builtin_ctzll(left)]);
}

void board_undo(Board *board) {
    assert(board->stone_count > 0);
    const BoardState *state = &board->states[board->stone_count--];
    const Square move = state->move;
    update_lines(board, move, -(1U << board->stones[move]));
    board->stones[move] = STONE_EMPTY;
    square_set_add(&board->empty, move);
    const Change *change = &board->changes[state->first_change];
    for (const Change *end = change + state->change_count; change < end; change++)
        board->cells[change->square].info = change->before;
}

// The shape of `side` on `square` if a stone of `mover` stood `steps` along that direction.
static Shape shape_with_stone(const Board *board, Side side, Square square, int direction,
                              Side mover, int steps) {
    int index = (abs(steps) - 1) * RING_SIZE + 2 * direction + (steps > 0);
    uint32_t line =
        board->cells[square].lines[direction] + (board_neighbours[index].increment << mover);
    return (Shape)(shape_table[board->rule][line_shape_key(line)] >> 4 * side & 15);
}

int board_five_squares(const Board *board, Side side, Square square, int direction,
                       Square fives[2]) {
    if (board_shape(board, side, square, direction) < SHAPE_FOUR)
        return 0;
    int count = 0;
    // A five through the stone can only be completed at one end of the stone's own run.
    for (int way = -1; way <= 1; way += 2) {
        int step = way * direction_step(direction);
        int steps = 1;
        while (steps < SHAPE_REACH && board->stones[square + steps * step] == side)
            steps++;
        if (steps < SHAPE_REACH && board_is_empty(board, square + steps * step) &&
            shape_with_stone(board, side, square, direction, side, way * steps) == SHAPE_FIVE)
            fives[count++] = square + steps * step;
    }
    return count;
}

Square board_five_square(const Board *board, Side side, Square square) {
    Square fives[2] = {SQUARE_NONE, SQUARE_NONE};
    for (int direction = 0; direction < DIRECTIONS; direction++)
        if (board_shape(board, side, square, direction) >= SHAPE_FOUR) {
            board_five_squares(board, side, square, direction, fives);
            break;
        }
    return fives[0];
}

Threat board_threat_if_blocked(const Board *board, Side side, Square square, Square blocker) {
    int down = square_row(blocker) - square_row(square);
    int across = square_col(blocker) - square_col(square);
    int steps = down ? down : across;
    if (steps == 0)
        return THREAT_NONE;
    if (abs(steps) > SHAPE_REACH || (down && across && abs(down) != abs(across)))
        return board_threat(board, side, square);
    int direction = !down ? 0 : !across ? 1 : down == across ? 2 : 3;
    Shape shape = shape_with_stone(board, side, square, direction, side_other(side), steps);
    uint16_t shapes = board->cells[square].info.shapes[side];
    return (Threat)threats_of(board, side)[with_shape(shapes, (unsigned)direction, shape)];
}

Square board_find(const Board *board, Side side, Threat threat) {
    const SquareSet *forcing = &board_state(board)->forcing[side];
    for (int word = 0; word < SQUARE_SET_WORDS; word++)
        for (uint64_t bits = forcing->words[word]; bits; bits &= bits - 1) {
            Square square = SQUARE_FIRST + word * 64 + __builtin_ctzll(bits);
            if (board_threat(board, side, square) == threat)
                return square;
        }
    return SQUARE_NONE;
}

bool board_is_symmetric(const Board *board, Symmetry symmetry) {
    for (int stones = 1; stones <= board->stone_count; stones++) {
        Square square = board->states[stones].move;
        Square image = square_mirror(square, board->size, symmetry);
        if (board_stone(board, image) != board_stone(board, square))
            return false;
    }
    return true;
}

Square board_run_end(const Board *board, Side side, Square from, int step) {
    do
        from += step;
    while (board->stones[from] == side);
    return from;
}

static bool stops_every_five(const Board *board, Side attacker, Square block) {
    Square squares[BOARD_MAX_AREA];
    for (int i = board_list(board, attacker, THREAT_FIVE, squares); i-- > 0;)
        if (board_threat_if_blocked(board, attacker, squares[i], block) == THREAT_FIVE)
            return false;
    return true;
}

// Whatever stops them all stops the first: it is that five's square, or a cap at one end of its
// row.
int board_blocks(const Board *board, Side attacker, Square blocks[2]) {
    Square five = blocks[0] = board_find(board, attacker, THREAT_FIVE);
    if (!board_has_caps(board))
        return board_count(board, attacker, THREAT_FIVE) == 1;
    int count = stops_every_five(board, attacker, five), direction = 0;
    while (board_shape(board, attacker, five, direction) != SHAPE_FIVE)
        direction++;
    for (int way = -1; way <= 1; way += 2) {
        Square cap = board_run_end(board, attacker, five, way * direction_step(direction));
        if (board_is_empty(board, cap) && stops_every_five(board, attacker, cap))
            blocks[count++] = cap;
    }
    return count;
}
