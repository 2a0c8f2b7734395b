// The order of the rules follows Fuego's. Each is skipped now and then, so that no blind spot is
// certain.
#include "engine/games/go/search/playout.h"

#include <assert.h>

#include "engine/games/go/search/tactics.h"

enum {
    MAX_OPTIONS = 32,
    MOST_COUNTER_CAPTURES = 4,
    MOVES_PER_POINT = 3, // a longer playout is caught in a cycle of kos
    SPARE_MOVES = 16,
};

// Out of 256.
enum { ATARI_ODDS = 240, TWO_LIBERTY_ODDS = 128, SHAPE_ODDS = 224, CAPTURE_ODDS = 240 };

static_assert(MOVES_PER_POINT * GO_MAX_AREA + SPARE_MOVES <= MCTS_MAX_PLAYOUT,
              "a trace holds any playout");

typedef struct {
    int count;
    Cell cells[MAX_OPTIONS];
} Options;

static void offer(Options *options, Cell cell) {
    if (options->count < MAX_OPTIONS)
        options->cells[options->count++] = cell;
}

static inline void offer_if_safe(Options *options, const FastBoard *board, Cell cell) {
    if (tactics_is_safe(board, cell))
        offer(options, cell);
}

static void offer_nakade(const FastBoard *board, Options *options) {
    Cell vital = tactics_vital_point(board, board->hole);
    if (vital && fast_board_is_legal(board, vital))
        offer(options, vital);
}

// Captures the last stone, or saves what it has put in atari.
static void offer_atari_replies(const FastBoard *board, Options *options) {
    const Chain *newest = fast_board_chain(board, board->last);
    if (newest->liberties == 1)
        offer_if_safe(options, board, (Cell)newest->sum);
    if (options->count > 0)
        return;
    for (int i = 0; i < ADJACENT_BY_SIDE; i++) {
        Cell stone = board->last + GRID_STEPS[i], captures[MOST_COUNTER_CAPTURES];
        const Chain *chain = fast_board_chain(board, stone);
        if (chain->liberties != 1 || board->colours[stone] != board->side)
            continue;
        offer_if_safe(options, board, (Cell)chain->sum);
        int count =
            tactics_counter_captures(board, board->heads[stone], captures, MOST_COUNTER_CAPTURES);
        while (count > 0)
            offer_if_safe(options, board, captures[--count]);
    }
}

// The liberties at which a group with two would gain more: good both for it and for its enemy.
static void offer_roomy_liberties(const FastBoard *board, Cell head, Options *options) {
    Cell liberties[2];
    chain_find_liberties(&board->chains[head], liberties);
    for (int i = 0; i < 2; i++)
        if (tactics_liberties_after(board, head, liberties[i]) > 2 &&
            !tactics_is_enclosed(board, liberties[i]))
            offer_if_safe(options, board, liberties[i]);
}

static void offer_two_liberty_replies(const FastBoard *board, Options *options) {
    if (fast_board_chain(board, board->last)->liberties == 2)
        offer_roomy_liberties(board, board->heads[board->last], options);
    for (int i = 0; i < ADJACENT_BY_SIDE; i++) {
        Cell stone = board->last + GRID_STEPS[i];
        if ((fast_board_chain(board, stone)->liberties == 2) &
            (board->colours[stone] == board->side))
            offer_roomy_liberties(board, board->heads[stone], options);
    }
}

static void offer_shapes(const FastBoard *board, const Shapes *shapes, Cell centre,
                         Options *options) {
    unsigned matches = 0;
    for (int i = 0; i < ADJACENT_BY_SIDE_OR_CORNER; i++) {
        Cell cell = centre + GRID_STEPS[i];
        matches |=
            (unsigned)((board->colours[cell] == COLOUR_EMPTY) & shapes_match(shapes, board, cell))
            << i;
    }
    for (; matches; matches &= matches - 1)
        offer_if_safe(options, board, centre + GRID_STEPS[__builtin_ctz(matches)]);
}

// Anywhere on the board. This also clears the list of ataris of its stale entries.
static void offer_captures(FastBoard *board, Options *options) {
    for (int i = board->atari_count; i-- > 0;) {
        Cell head = board->ataris[i];
        if (!fast_board_is_atari_head(board, head)) {
            board->is_in_ataris[head] = false;
            board->ataris[i] = board->ataris[--board->atari_count];
        } else if (board->colours[head] != board->side) {
            offer_if_safe(options, board, (Cell)board->chains[head].sum);
        }
    }
}

// The move itself, a better one beside it, or CELL_NONE. Large self-ataris are refused, which lets
// a seki stand, but not those that kill.
static Cell amend(const FastBoard *board, Cell cell, Random *random) {
    if (tactics_is_enclosed(board, cell) || !fast_board_is_legal(board, cell))
        return CELL_NONE;
    Cell liberty = tactics_self_atari(board, cell);
    if (!liberty)
        return cell;
    bool may_sacrifice = tactics_is_killing_sacrifice(board, cell);
    if (may_sacrifice && random_below(random, 4) > 0)
        return cell;
    if (!tactics_is_enclosed(board, liberty) && tactics_is_safe(board, liberty))
        return liberty;
    return may_sacrifice ? cell : CELL_NONE;
}

// A point that is refused moves to the end of the list, so that none is drawn twice.
static Cell choose_at_random(FastBoard *board, Random *random) {
    for (int left = board->empty_count; left > 0; left--) {
        int place = random_below(random, left);
        uint16_t drawn = board->empties[place], last = board->empties[left - 1];
        Cell cell = amend(board, drawn, random);
        if (cell)
            return cell;
        board->empties[place] = last;
        board->links[last] = (uint16_t)place;
        board->empties[left - 1] = drawn;
        board->links[drawn] = (uint16_t)(left - 1);
    }
    return GO_PASS;
}

Cell playout_choose(FastBoard *board, const Shapes *shapes, Random *random) {
    uint64_t dice = random_next(random);
    Options options;
    options.count = 0;
    if (board->caught >= 3 && board->caught <= TACTICS_MAX_NAKADE)
        offer_nakade(board, &options);
    if (board->last) {
        if (!options.count && (uint8_t)dice < ATARI_ODDS)
            offer_atari_replies(board, &options);
        if (!options.count && (uint8_t)(dice >> 8) < TWO_LIBERTY_ODDS)
            offer_two_liberty_replies(board, &options);
        if (!options.count && (uint8_t)(dice >> 16) < SHAPE_ODDS)
            offer_shapes(board, shapes, board->last, &options);
    }
    if (!options.count && (uint8_t)(dice >> 24) < CAPTURE_ODDS)
        offer_captures(board, &options);
    return options.count ? options.cells[(dice >> 32) * (uint64_t)options.count >> 32]
                         : choose_at_random(board, random);
}

void playout_run(FastBoard *board, const Shapes *shapes, Random *random, MctsTrace *trace) {
    int left = MOVES_PER_POINT * board->size * board->size + SPARE_MOVES;
    for (board->passes = 0; board->passes < 2 && left > 0; left--) {
        Cell cell = playout_choose(board, shapes, random);
        if (trace && cell != GO_PASS) {
            trace->plies[trace->count].move = (uint16_t)cell;
            trace->plies[trace->count++].side = (uint16_t)board->side;
        }
        fast_board_play(board, cell);
    }
}

// The empty points that a playout leaves are eyes or the shared liberties of a seki, so their
// neighbours tell whose they are.
static int owner_of(const FastBoard *board, Cell cell) {
    unsigned colour = board->colours[cell], shape = board->shapes[cell];
    int stone = (colour == SIDE_FIRST) - (colour == SIDE_SECOND);
    int beside = ((~shape >> 1 & ~shape & 0x55) != 0) - ((~shape >> 1 & shape & 0x55) != 0);
    return stone + (colour == COLOUR_EMPTY) * beside;
}

int playout_count(const FastBoard *board, Census *census) {
    int lead = 0;
    int64_t *points = census->points;
    for (int row = 0; row < board->size; row++)
        for (int col = 0; col < board->size; col++) {
            int owner = owner_of(board, cell_at(row, col));
            *points++ += owner;
            lead += owner;
        }
    census->playouts++;
    return lead;
}

CellSet playout_find_dead(const FastBoard *board, const Grid *start) {
    Census census = {0};
    playout_count(board, &census);
    return census_find_dead(&census, start, 0.5);
}

CellSet census_find_dead(const Census *census, const Grid *grid, double survival) {
    CellSet dead = {{0}};
    GoGroupWalk walk;
    for (Side side = SIDE_FIRST; side <= SIDE_SECOND; side++)
        for (go_walk_start(&walk, grid, side); go_walk_next(&walk);) {
            const CellList *stones = &walk.group.members;
            double kept = 0;
            for (int i = 0; i < stones->count; i++)
                kept += census_survival(census, grid, stones->cells[i]);
            if (kept < survival * stones->count)
                go_add_cells(&dead, &walk.group.inside);
        }
    return dead;
}
