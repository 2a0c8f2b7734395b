#include "engine/games/gomoku/board.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "engine/base/random.h"

// A square that sees the stone just played, and what a black stone adds to its line.
typedef struct {
    int16_t offset;
    uint16_t direction;
    uint32_t increment;
} Neighbour;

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

// Nearest first. The last ring matters only where an overline does not win.
static const Neighbour neighbours[BOARD_MAX_NEIGHBOURS] = {RING(1, 1), RING(2, 3), RING(3, 9),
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
    board->stone_count = 0;
    board->states[0] = (BoardState){.hash = random_mix(~((uint64_t)size << 8 | rule))};
    memset(board->stones, STONE_WALL, sizeof board->stones);
    uint32_t before[BOARD_MAX_SIZE];
    uint32_t after[BOARD_MAX_SIZE];
    for (int squares = 0; squares < size; squares++) {
        before[squares] = empty_line(squares, 0);
        after[squares] = empty_line(0, squares);
    }
    for (int row = 0, below = size - 1; row < size; row++, below--) {
        memset(&board->stones[square_at(row, 0)], STONE_EMPTY, (size_t)size);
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
    memcpy(to->stones, from->stones, sizeof to->stones);
    for (int row = 0; row < from->size; row++)
        memcpy(&to->cells[square_at(row, 0)], &from->cells[square_at(row, 0)],
               (size_t)from->size * sizeof(Cell));
    memcpy(to->states, from->states, (size_t)(from->stone_count + 1) * sizeof(BoardState));
    memcpy(to->changes, from->changes,
           (size_t)(state->first_change + state->change_count) * sizeof(Change));
}

uint64_t board_stone_hash(Side side, Square square) {
    return random_mix(((uint64_t)square * 2 + side) * 0x9e3779b97f4a7c15U);
}

// Lists the empty neighbours without a branch on each, which would mostly be mispredicted.
static inline int list_empty(const Board *board, Square square, int from, int to, uint8_t *list) {
    int count = 0;
#pragma GCC unroll 32
    for (int i = from; i < to; i++) {
        list[count] = (uint8_t)i;
        count += board_is_empty(board, square + neighbours[i].offset);
    }
    return count;
}

static inline uint16_t with_shape(uint16_t shapes, unsigned direction, unsigned shape) {
    return (uint16_t)((shapes & ~(15U << 4 * direction)) | shape << 4 * direction);
}

static inline const uint8_t *threats_of(const Board *board, Side side) {
    return threat_table[board_has_fouls(board, side)];
}

// The update runs in three short loops, each on what the one before found changed. One long loop
// would wait on its chain of table look-ups, square after square.

// Logs every neighbour, and lists the changes in which a shape changed.
static int update_shapes(Board *board, BoardState *state, Side side, const uint8_t *list,
                         const Change **reshaped) {
    const uint8_t *table = shape_table[board->rule];
    Cell *centre = &board->cells[state->move];
    Change *change = &board->changes[state->first_change];
    const Square move = state->move;
    int count = 0;
    for (const uint8_t *end = list + state->change_count; list < end; list++, change++) {
        const Neighbour neighbour = neighbours[*list];
        const Square square = move + neighbour.offset;
        Cell *cell = centre + neighbour.offset;
        *change = (Change){(uint16_t)square, *list, cell->info};
        uint32_t line = cell->lines[neighbour.direction] += neighbour.increment << side;
        // Both sides' shapes at once: black's in the low half of the word, white's in the high.
        uint32_t shapes;
        memcpy(&shapes, cell->info.shapes, sizeof shapes);
        unsigned shift = 4U * neighbour.direction;
        uint32_t difference = (table[line_shape_key(line)] * 0x1001U ^ shapes >> shift) & 0xf000fU;
        shapes ^= difference << shift;
        memcpy(cell->info.shapes, &shapes, sizeof shapes);
        reshaped[count] = change;
        count += difference != 0;
        state->near.words[square_set_word(square)] |=
            *list < NEAR_NEIGHBOURS ? square_set_bit(square) : 0;
    }
    return count;
}

// Keeps in the list the changes that may matter to the threat_counts.
static int update_threats(Board *board, const Change **changes, int count) {
    const uint8_t *black_threats = threats_of(board, SIDE_FIRST);
    const uint8_t *white_threats = threats_of(board, SIDE_SECOND);
    int kept = 0;
    for (int i = 0; i < count; i++) {
        const Change *change = changes[i];
        SquareInfo *info = &board->cells[change->square].info;
        uint8_t black = black_threats[info->shapes[SIDE_FIRST]];
        uint8_t white = white_threats[info->shapes[SIDE_SECOND]];
        info->threats[SIDE_FIRST] = black;
        info->threats[SIDE_SECOND] = white;
        changes[kept] = change;
        kept += (black | white | change->before.threats[0] | change->before.threats[1]) >=
                THREAT_DOUBLE_THREE;
    }
    return kept;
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

// An occupied square's cell stays as it was, and is right again when the stone is taken back.
void board_play(Board *board, Side side, Square square) {
    assert(board_is_empty(board, square));
    BoardState *state = &board->states[++board->stone_count];
    const BoardState *previous = state - 1;
    state->hash = previous->hash ^ board_stone_hash(side, square);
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
    uint8_t list[BOARD_MAX_NEIGHBOURS];
    int count = list_empty(board, square, 0, NEAR_NEIGHBOURS, list);
    const RuleSet *rules = rule_set(board->rule);
    if (rules->exact_five[SIDE_FIRST] || rules->exact_five[SIDE_SECOND] || rules->has_caps)
        count += list_empty(board, square, NEAR_NEIGHBOURS, BOARD_MAX_NEIGHBOURS, list + count);
    state->change_count = count;
    board->stones[square] = (uint8_t)side;
    const Change *changed[BOARD_MAX_NEIGHBOURS];
    count = update_threats(board, changed, update_shapes(board, state, side, list, changed));
    for (int i = 0; i < count; i++)
        update_threat_counts(board, state, changed[i]);
}

void board_undo(Board *board) {
    assert(board->stone_count > 0);
    const BoardState *state = &board->states[board->stone_count--];
    unsigned side = board->stones[state->move];
    board->stones[state->move] = STONE_EMPTY;
    const Change *change = &board->changes[state->first_change];
    for (const Change *end = change + state->change_count; change < end; change++) {
        Neighbour neighbour = neighbours[change->neighbour];
        Cell *cell = &board->cells[change->square];
        cell->lines[neighbour.direction] -= neighbour.increment << side;
        cell->info = change->before;
    }
}

// The shape of `side` on `square` if a stone of `mover` stood `steps` along that direction.
static Shape shape_with_stone(const Board *board, Side side, Square square, int direction,
                              Side mover, int steps) {
    int index = (abs(steps) - 1) * RING_SIZE + 2 * direction + (steps > 0);
    uint32_t line = board->cells[square].lines[direction] + (neighbours[index].increment << mover);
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
