// Gomoku's positions, in runs from one game. A move changes only a quarter of the squares near the
// stones, so a run's positions share most of theirs, and the trainer computes each once. A batch is
// every run's positions and then their squares, padded with zeros to the longest run.
// tools/train/gomoku.py mirrors these structs.
#include <math.h>
#include <stdlib.h>

#include "engine/games/gomoku/network/evaluator.h"
#include "engine/games/gomoku/referee.h"
#include "engine/games/gomoku/search/tactics.h"
#include "engine/registry.h"
#include "tools/samples/samples.h"

enum { BATCH_RUNS = 32, LENGTH_STEP = 16 };
enum { RUN_POSITIONS = 8 }; // one for each bit of a byte

// An empty square near a stone, for as long as its rows stay the same.
typedef struct {
    uint16_t rows[DIRECTIONS + 1]; // its patterns, and its threats as if they followed those
    uint8_t lines[DIRECTIONS];
    uint8_t first, end; // of the run's positions that have it
    uint8_t candidate;  // in which of them the search chooses among it
    int8_t row, col;
} RunSquare;

typedef struct {
    float weight;   // 0 after the game's end
    float points;   // that the mover can expect
    float is_drawn; // the game, in the end
    // The engine's own outputs, and its policy for `best`, if they were asked for.
    float engine_logit, engine_spread, engine_draw_share, engine_log_policy;
    int16_t best; // the square that the search chose; -1 when there is nothing to learn from that
    uint8_t mover, view;
    int8_t recent[2][2]; // the row and column of the last move, and of the one before
} RunPosition;

typedef struct {
    RunPosition positions[RUN_POSITIONS];
    size_t first_square;
    int square_count;
} Run;

typedef struct {
    Run *runs;
    RunSquare *squares;
    size_t count, square_count;
    size_t capacity, square_capacity;
} Runs;

// A game on its way into runs.
typedef struct {
    Runs *all;
    Run *run;
    int filled;                           // of its positions
    int16_t latest_squares[SQUARE_LIMIT]; // each square's latest entry in the run, or -1
    Board *board;
    bool asks_engine;
} Replay;

static void start_run(Replay *replay) {
    Runs *all = replay->all;
    all->runs = with_room(all->runs, all->count + 1, &all->capacity, sizeof(Run));
    all->squares =
        with_room(all->squares, all->square_count + (size_t)RUN_POSITIONS * BOARD_MAX_AREA,
                  &all->square_capacity, sizeof(RunSquare));
    Run *run = replay->run = &all->runs[all->count++];
    *run = (Run){.first_square = all->square_count};
    for (int i = 0; i < RUN_POSITIONS; i++)
        run->positions[i].best = -1;
    memset(replay->latest_squares, -1, sizeof replay->latest_squares);
    replay->filled = 0;
}

static RunSquare *entry_of_square(Replay *replay, Square square) {
    const Board *board = replay->board;
    const Cell *cell = &board->cells[square];
    RunSquare now = {.first = (uint8_t)replay->filled,
                     .row = (int8_t)square_row(square),
                     .col = (int8_t)square_col(square)};
    for (int direction = 0; direction < DIRECTIONS; direction++)
        now.rows[direction] = kernels_pattern(cell, direction);
    now.rows[DIRECTIONS] =
        (uint16_t)(PATTERN_IDS +
                   (board->rule * THREAT_COUNT + cell->info.threats[0]) * THREAT_COUNT +
                   cell->info.threats[1]);
    RunSquare *entries = replay->all->squares + replay->run->first_square;
    int16_t *latest = &replay->latest_squares[square];
    if (*latest < 0 || memcmp(entries[*latest].rows, now.rows, sizeof now.rows) != 0) {
        for (int direction = 0; direction < DIRECTIONS; direction++)
            now.lines[direction] = (uint8_t)network_line(board->size, square, direction);
        *latest = (int16_t)replay->run->square_count++;
        entries[*latest] = now;
        replay->all->square_count++;
    }
    return &entries[*latest];
}

static void ask_engine(const Board *board, Square *candidates, int count, Square best,
                       RunPosition *position) {
    static Evaluator evaluator;
    Side mover = (Side)position->mover;
    int32_t logits[EVALUATOR_MAX_MOVES];
    evaluator_start(&evaluator, instructions_best(), board);
    position->engine_logit = (float)evaluator_score(&evaluator, board, mover) / SCORE_ONE;
    position->engine_spread = evaluator_spread(&evaluator, board, mover);
    position->engine_draw_share = (float)evaluator_draw_share(&evaluator, board, mover);
    evaluator_policy(&evaluator, board, mover, NULL, candidates, count, logits);
    double total = 0, own = 0;
    for (int i = 0; i < count; i++) {
        total += exp((double)logits[i] / POLICY_ONE);
        own = candidates[i] == best ? (double)logits[i] / POLICY_ONE : own;
    }
    position->engine_log_policy = (float)(own - log(total));
}

static void add_position(Replay *replay, Annotation note, RunPosition position) {
    Board *board = replay->board;
    Side mover = (Side)position.mover;
    if (replay->filled == RUN_POSITIONS)
        start_run(replay);
    SquareSet allowed;
    if (!tactics_defences(board, mover, &allowed))
        allowed = board_state(board)->near;
    Square squares[BOARD_MAX_AREA], candidates[EVALUATOR_MAX_MOVES];
    int candidate_count = 0;
    for (int i = 0, count = square_set_list(&board_state(board)->near, squares); i < count; i++) {
        RunSquare *entry = entry_of_square(replay, squares[i]);
        entry->end = (uint8_t)(replay->filled + 1);
        if (!square_set_has(&allowed, squares[i]) || renju_forbids(board, mover, squares[i]))
            continue;
        entry->candidate |= (uint8_t)(1 << replay->filled);
        candidates[candidate_count++] = squares[i];
        if ((Move)squares[i] == note.best && note.score != -SCORED_GAME_WON)
            position.best = replay->latest_squares[squares[i]];
    }
    for (int age = 0; age < 2; age++) {
        Square recent = board_recent_move(board, age);
        position.recent[age][0] = (int8_t)(recent ? square_row(recent) : -BOARD_MAX_SIZE);
        position.recent[age][1] = (int8_t)square_col(recent);
    }
    if (replay->asks_engine)
        ask_engine(board, candidates, candidate_count, (Square)note.best, &position);
    replay->run->positions[replay->filled++] = position;
}

// A game that is won ends with a forced win seen, or with the weak player's blunder.
static bool is_drawn(const ScoredGame *game) {
    int last = game->arena.move_count - 1;
    return last >= 0 && game->arena.moves[last].move == game->notes[last].best &&
           scored_game_winner(game) == SIDE_NONE;
}

static Runs gathered;

// Adds the positions that the search would evaluate.
static void add_game(const Sampler *sampler, ScoredGame *game, bool asks_engine) {
    Arena *arena = &game->arena;
    Board *board = &((Referee *)arena->position)->board;
    Replay replay = {&gathered, .filled = RUN_POSITIONS, .board = board,
                     .asks_engine = asks_engine};
    bool ends_drawn = is_drawn(game);
    const double *targets = find_targets(sampler, game);
    for (int i = 0, count = scored_game_rewind(game); i < count; i++) {
        Side mover = arena->moves[i].turn.side;
        if (game->notes[i].best != MOVE_NONE &&
            !board_has_at_least(board, side_other(mover), THREAT_FIVE))
            add_position(&replay, game->notes[i],
                         (RunPosition){.weight = 1,
                                       .points = (float)((1 + side_sign(mover) * targets[i]) / 2),
                                       .is_drawn = ends_drawn,
                                       .best = -1,
                                       .mover = (uint8_t)mover,
                                       .view = (uint8_t)network_view(board->rule, mover)});
        arena_play(arena, arena->moves[i].move);
    }
}

static void put_batch(const Run *runs, int count, double progress) {
    static const RunSquare zeros[RUN_POSITIONS * BOARD_MAX_AREA];
    BatchHead head = {count, 1, (float)progress};
    for (const Run *run = runs; run < runs + count; run++)
        head.width = run->square_count > head.width ? run->square_count : head.width;
    put(&head, sizeof head, 1);
    for (const Run *run = runs; run < runs + count; run++)
        put(run->positions, sizeof run->positions, 1);
    for (const Run *run = runs; run < runs + count; run++) {
        put(gathered.squares + run->first_square, sizeof(RunSquare), run->square_count);
        put(zeros, sizeof(RunSquare), head.width - run->square_count);
    }
}

// Runs of about one length share a batch, so that little of it is padding.
static int by_length(const void *left, const void *right) {
    const Run *one = left, *other = right;
    int longer = one->square_count / LENGTH_STEP - other->square_count / LENGTH_STEP;
    uint64_t own = random_mix(one->first_square), others = random_mix(other->first_square);
    return longer ? longer : (own > others) - (own < others);
}

static void put_batches(double from, double to, Random *random) {
    Runs *all = &gathered;
    if (all->count == 0)
        return;
    qsort(all->runs, all->count, sizeof(Run), by_length);
    size_t batches = (all->count + BATCH_RUNS - 1) / BATCH_RUNS;
    size_t *order = shuffled_indices(batches, random);
    for (size_t i = 0; i < batches; i++) {
        size_t first = order[i] * BATCH_RUNS, left = all->count - first;
        put_batch(all->runs + first, left < BATCH_RUNS ? (int)left : BATCH_RUNS,
                  from + (to - from) * (double)i / (double)batches);
    }
    free(order);
    all->count = all->square_count = 0;
}

// Most line patterns are rare, so the trainer learns a pattern's row as a small part of its own
// plus parts that it shares with others: for the line as each side sees it, and for its two shapes.
enum {
    PARTS_PER_PATTERN = 3,
    HALVES_BEFORE_FULL = 40, // pattern halves that the edge cuts short
    // A line as one side sees it: its own stones, up to the first blocker each way.
    OWN_HALVES = (2 << PATTERN_REACH) - 1,
    OWN_LINES = OWN_HALVES * OWN_HALVES,
};

static uint32_t own_half(uint32_t half, uint32_t own_digit) {
    int squares = PATTERN_REACH;
    while (half_base(squares) > half)
        squares--;
    uint32_t digits = half - half_base(squares);
    uint32_t stones = 0;
    int open = 0;
    for (; open < squares && digits % 3 != 3 - own_digit; open++, digits /= 3)
        stones |= (uint32_t)(digits % 3 == own_digit) << open;
    return (1U << open) - 1 + stones;
}

static uint32_t own_line(uint32_t left, uint32_t right, uint32_t own_digit) {
    uint32_t one = own_half(left, own_digit);
    uint32_t other = own_half(right, own_digit);
    return one < other ? one * OWN_HALVES + other : other * OWN_HALVES + one;
}

static uint32_t shape_half(uint32_t half) {
    return half < HALVES_BEFORE_FULL ? half : half - HALVES_BEFORE_FULL + half_base(SHAPE_REACH);
}

static void put_model(const Sampler *sampler, Arena *arena) {
    (void)sampler, (void)arena;
    static uint16_t parts[PATTERN_IDS][PARTS_PER_PATTERN], swapped[PATTERN_IDS];
    uint16_t views[RULE_COUNT][2];
    for (Rule rule = 0; rule < RULE_COUNT; rule++)
        for (Side side = SIDE_FIRST; side <= SIDE_SECOND; side++)
            views[rule][side] = (uint16_t)network_view(rule, side);
    for (uint32_t key = 0; key < PATTERN_KEYS; key++) {
        uint32_t left = key / PATTERN_HALVES;
        uint32_t right = key % PATTERN_HALVES;
        unsigned shapes =
            shape_table[RULE_FREESTYLE][shape_half(left) * SHAPE_HALVES + shape_half(right)];
        swapped[pattern_table[SIDE_FIRST][key]] = pattern_table[SIDE_SECOND][key];
        uint16_t *shared = parts[pattern_table[SIDE_FIRST][key]];
        shared[0] = (uint16_t)own_line(left, right, 1);
        shared[1] = (uint16_t)(OWN_LINES + own_line(left, right, 2));
        shared[2] = (uint16_t)(2 * OWN_LINES + (shapes & 15) * SHAPE_COUNT + (shapes >> 4));
    }
    puts("gomoku");
    put(parts, sizeof parts, 1);
    put(swapped, sizeof swapped, 1);
    put(views, sizeof views, 1);
}

const Sampler GOMOKU_SAMPLER = {
    &GOMOKU,
    put_model,
    add_game,
    put_batches,
    .games_at_a_time = 4000,
    .unit_score = SCORE_ONE,
    .lambda = 0.6,
    .sure_score = SCORED_GAME_WON,
};
