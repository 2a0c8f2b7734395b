// Every value here is the chance that the first mover wins.
#include "engine/search/expectimax.h"

#include <assert.h>
#include <limits.h>

#include "engine/base/random.h"
#include "engine/search/tt.h"

// Chance leaves few wins certain, and those are short.
enum { PROOF_PLIES = 4 };

static const double NEARLY_CERTAIN = 1e-6;

// A value that is not strictly between these is only a bound.
typedef struct {
    double low, high;
} ValueWindow;

static const ValueWindow ANY_VALUE = {-1, 2};

// A transposition table of its own, as TtEntry's scores are too coarse for exact chances.
typedef struct {
    _Atomic uint64_t value;
    _Atomic uint64_t check; // the value XOR the key, whose low bits hold a Bound and FLAG_GUESSED
} Entry;

static const uint64_t FLAG_GUESSED = 4, FLAGS = 7;

typedef union {
    uint64_t bits;
    double value;
} Bits;

typedef struct {
    const Game *game;
    const ExpectimaxGame *hooks;
    Position *position;
    Entry *entries;
    uint64_t entry_count;
    Meter *meter;
    double noise; // the most that an evaluation is off by, in logits
    uint64_t seed;
    bool is_helper;
    bool knows_exact; // false: an exact evaluation gets noise, and is searched past like any other
    uint64_t guesses; // how often a value has rested on an evaluation that is not exact
} Tree;

// Higher is better for that side.
static double value_for(Side side, double value) {
    return side == SIDE_FIRST ? value : -value;
}

// The part of a window in which that side does better than `value`.
static ValueWindow window_beyond(ValueWindow window, Side side, double value) {
    if (side == SIDE_FIRST)
        return (ValueWindow){value > window.low ? value : window.low, window.high};
    return (ValueWindow){window.low, value < window.high ? value : window.high};
}

// What chance may do now, in the game's order. Returns how many.
static int list_throws(const Game *game, Position *position, Move *throws, double *probabilities) {
    int count = game->legal_moves(position, throws);
    double total = 0;
    for (int i = 0; i < count; i++)
        total += probabilities[i] = game->chance_weight(position, throws[i]);
    for (int i = 0; i < count; i++)
        probabilities[i] /= total;
    return count;
}

// The highest key first. Lists are short, and equals keep their order.
static void sort_moves(Move *moves, double *keys, int count) {
    for (int i = 1; i < count; i++) {
        Move move = moves[i];
        double key = keys[i];
        int to = i;
        for (; to > 0 && keys[to - 1] < key; to--) {
            moves[to] = moves[to - 1];
            keys[to] = keys[to - 1];
        }
        moves[to] = move;
        keys[to] = key;
    }
}

static double search_move(Tree *tree, Move move, ValueWindow window, int depth, Pv *line);

static double guess(Tree *tree) {
    tree->guesses++;
    double value = tree->hooks->evaluate(tree->position);
    if (tree->noise == 0)
        return value;
    Random random = {tree->hooks->hash(tree->position) ^ tree->seed};
    double tilted = value * exp(tree->noise * (2 * random_unit(&random) - 1));
    return tilted / (tilted + 1 - value);
}

// A look of one move orders the moves; the answer does not rest on its guesses.
static void order_moves(Tree *tree, Side side, Move *moves, int count) {
    double keys[EXPECTIMAX_MAX_MOVES];
    uint64_t guesses = tree->guesses;
    Pv line;
    for (int i = 0; i < count; i++)
        keys[i] = value_for(side, search_move(tree, moves[i], ANY_VALUE, 1, &line));
    tree->guesses = guesses;
    sort_moves(moves, keys, count);
}

static double search_moves(Tree *tree, Side side, ValueWindow window, int depth, Pv *line) {
    Move moves[EXPECTIMAX_MAX_MOVES];
    int count = tree->game->legal_moves(tree->position, moves);
    if (depth > 1 && count > 1)
        order_moves(tree, side, moves, count);
    double best = 0;
    for (int i = 0; i < count && window.low < window.high; i++) {
        Pv tried;
        double value = search_move(tree, moves[i], window, depth, &tried);
        if (i > 0 && value_for(side, value) <= value_for(side, best))
            continue;
        best = value;
        window = window_beyond(window, side, value);
        if (line)
            pv_set(line, moves[i], &tried);
    }
    return best;
}

static double search_turn(Tree *tree, ValueWindow window, int depth, Pv *line);

// Star1: the throws that are left are worth between 0 and 1 each, which gives the next one a window
// of its own, and often settles the matter without them. So the likeliest come first; a
// helper starts from the other end, and meets the main thread in the table.
static double search_throws(Tree *tree, ValueWindow window, int depth, Pv *line) {
    const Game *game = tree->game;
    Move throws[EXPECTIMAX_MAX_MOVES];
    double shares[EXPECTIMAX_MAX_MOVES], sum = 0, left = 1;
    int count = list_throws(game, tree->position, throws, shares);
    sort_moves(throws, shares, count);
    for (int tried = 0; tried < count; tried++) {
        int i = tree->is_helper ? count - 1 - tried : tried;
        left -= shares[i];
        ValueWindow own = {(window.low - sum - left) / shares[i], (window.high - sum) / shares[i]};
        game->play(tree->position, throws[i]);
        double value = search_turn(tree, own, depth, i == 0 ? line : NULL);
        game->undo(tree->position);
        sum += shares[i] * value;
        // Rounding must not bring a bound back inside the window.
        if (value <= own.low)
            return fmin(sum + left, window.low);
        if (value >= own.high)
            return fmax(sum, window.high);
    }
    return sum;
}

static double final_value(Turn turn) {
    return turn.winner == SIDE_NONE ? 0.5 : turn.winner == SIDE_FIRST;
}

// `line` may be NULL.
static double search_turn(Tree *tree, ValueWindow window, int depth, Pv *line) {
    Turn turn = tree->game->turn(tree->position);
    if (turn.side == SIDE_NONE)
        return final_value(turn);
    return turn.by_chance ? search_throws(tree, window, depth, line)
                          : search_moves(tree, turn.side, window, depth, line);
}

static Bound bound_of(double value, ValueWindow window) {
    return value <= window.low ? BOUND_UPPER : value >= window.high ? BOUND_LOWER : BOUND_EXACT;
}

// An entry serves only its own depth, so that a move's value does not depend on which others were
// searched before it.
static double search_with_table(Tree *tree, ValueWindow window, int depth, Pv *line) {
    uint64_t key = (tree->hooks->hash(tree->position) ^ random_mix((uint64_t)depth)) & ~FLAGS;
    Entry *entry = &tree->entries[(key >> 32) * tree->entry_count >> 32];
    Bits known = {atomic_load_explicit(&entry->value, memory_order_relaxed)};
    uint64_t flags = atomic_load_explicit(&entry->check, memory_order_relaxed) ^ known.bits ^ key;
    Bound bound = flags & BOUND_EXACT;
    if (flags <= FLAGS && (bound == BOUND_EXACT || bound == bound_of(known.value, window))) {
        tree->guesses += (flags & FLAG_GUESSED) != 0;
        return known.value;
    }
    uint64_t guesses = tree->guesses;
    Bits found = {.value = search_turn(tree, window, depth, line)};
    if (tree->meter->stopped_by)
        return found.value;
    flags = bound_of(found.value, window) | (tree->guesses != guesses ? FLAG_GUESSED : 0);
    atomic_store_explicit(&entry->value, found.bits, memory_order_relaxed);
    atomic_store_explicit(&entry->check, key ^ flags ^ found.bits, memory_order_relaxed);
    return found.value;
}

static double search_after_move(Tree *tree, ValueWindow window, int depth, Pv *line) {
    Turn turn = tree->game->turn(tree->position);
    if (turn.side == SIDE_NONE)
        return final_value(turn);
    if (tree->knows_exact && tree->hooks->is_exact(tree->position))
        return tree->hooks->evaluate(tree->position);
    return depth == 0 ? guess(tree) : search_with_table(tree, window, depth, line);
}

// The value of a side's move, which is the first of `depth`, and the line after it. Both are
// worthless once the meter has stopped.
static double search_move(Tree *tree, Move move, ValueWindow window, int depth, Pv *line) {
    line->length = 0;
    if (tree->meter->stopped_by)
        return 0;
    meter_count(tree->meter);
    tree->game->play(tree->position, move);
    double value = search_after_move(tree, window, depth - 1, line);
    tree->game->undo(tree->position);
    return value;
}

// Whether `side` wins within that many moves, whatever is thrown and however the other side plays.
static bool is_certain(const Game *game, Position *position, Side side, int plies) {
    Turn turn = game->turn(position);
    if (turn.side == SIDE_NONE || plies == 0)
        return turn.side == SIDE_NONE && turn.winner == side;
    bool chooses = turn.side == side && !turn.by_chance;
    Move moves[EXPECTIMAX_MAX_MOVES];
    for (int i = game->legal_moves(position, moves); i-- > 0;) {
        game->play(position, moves[i]);
        bool wins = is_certain(game, position, side, plies - !turn.by_chance);
        game->undo(position);
        if (wins == chooses)
            return wins;
    }
    return !chooses;
}

// A side's choice at the root: the only one, or that after one of the throws.
typedef struct {
    Tree *tree;
    Side side;
    int depth;
    Root root;
    RootMove moves[EXPECTIMAX_MAX_MOVES];
    double values[EXPECTIMAX_MAX_MOVES]; // by RootMove.id
} Choice;

typedef struct {
    Tree tree;
    int throw_count; // 0 when a side is to move, whose choice and analysis are the first
    Choice choices[ANALYSIS_MAX_THROWS];
    ThrowAnalysis throws[ANALYSIS_MAX_THROWS];
} Expectimax;

static_assert(sizeof(Expectimax) <= SEARCH_STATE_BYTES, "the search has room");

// The root ranks moves by a logit in fixed point, which tells near certainties apart.
static int search_root_move(void *context, RootMove *move, Window window) {
    Choice *choice = context;
    ValueWindow own = ANY_VALUE;
    if (window.alpha > -INT_MAX && !choice->root.balances)
        own = window_beyond(own, choice->side,
                            choice->values[choice->root.moves[choice->root.lines - 1].id]);
    Pv rest;
    double value = search_move(choice->tree, move->move, own, choice->depth, &rest);
    if (choice->tree->meter->stopped_by || value <= own.low || value >= own.high)
        return window.alpha;
    choice->values[move->id] = value;
    pv_set(&move->pv, move->move, &rest);
    return (int)(value_for(choice->side, score_logit(value, 100)) * (1 << 24));
}

static ForcedWin find_forced_win(const Tree *tree, Move move, double value) {
    ForcedWin found = {.side = SIDE_NONE};
    if (value > NEARLY_CERTAIN && value < 1 - NEARLY_CERTAIN)
        return found;
    Side side = value > 0.5 ? SIDE_FIRST : SIDE_SECOND;
    tree->game->play(tree->position, move);
    for (int plies = 1; plies <= PROOF_PLIES && !found.proved; plies++)
        if (is_certain(tree->game, tree->position, side, plies - 1))
            found = (ForcedWin){side, plies, true};
    tree->game->undo(tree->position);
    return found;
}

// Writes the lines, unless the meter stopped it before they had values.
static void deepen_choice(Choice *choice, int depth, Analysis *analysis) {
    Root *root = &choice->root;
    choice->depth = depth;
    if (root_search(root, (Window){-INT_MAX, INT_MAX}, choice->tree->meter, search_root_move,
                    choice) < root->lines)
        return;
    analysis->line_count = root->lines;
    for (int i = 0; i < root->lines; i++) {
        const RootMove *move = &root->moves[i];
        AnalysisLine *line = &analysis->lines[i];
        line->win_rate = choice->values[move->id];
        line->forced_win = find_forced_win(choice->tree, move->move, line->win_rate);
        analysis_score_by_win_rate(line);
        analysis_set_pv(line, move->pv.moves, move->pv.length);
    }
}

static void start_throws(Expectimax *run, const Search *search) {
    const Game *game = search->game;
    Move throws[ANALYSIS_MAX_THROWS], moves[EXPECTIMAX_MAX_MOVES];
    double probabilities[ANALYSIS_MAX_THROWS];
    int throw_count = run->throw_count = list_throws(game, search->position, throws, probabilities);
    for (int i = 0; i < throw_count; i++) {
        Choice *choice = &run->choices[i];
        run->throws[i].move = throws[i];
        run->throws[i].probability = probabilities[i];
        game->play(search->position, throws[i]);
        int count = game->legal_moves(search->position, moves);
        choice->tree = &run->tree;
        choice->side = game->turn(search->position).side;
        choice->root = (Root){choice->moves, count, analysis_count_lines(search->request, count),
                              .balances = search->root.balances};
        root_fill(&choice->root, moves);
        game->undo(search->position);
    }
}

static void start(Search *search) {
    assert(search->game->max_legal_moves <= EXPECTIMAX_MAX_MOVES);
    Expectimax *run = search->state;
    search_take_table(search, (TableUse){sizeof(Entry) / 8.0, 10000, 1, 20});
    run->tree = (Tree){.game = search->game,
                       .hooks = search->game->search.hooks,
                       .position = search->position,
                       .entries = search->table,
                       .entry_count = search->table_bytes / sizeof(Entry),
                       .meter = &search->meter,
                       .noise = search->noise,
                       .seed = search->seed,
                       .is_helper = search->main != NULL,
                       .knows_exact = search->request->level == LEVEL_FULL};
    run->throw_count = 0;
    run->choices[0].tree = &run->tree;
    run->choices[0].side = search->mover;
    run->choices[0].root = search->root;
    if (search->game->turn(search->position).by_chance)
        start_throws(run, search);
}

static Iteration deepen(Search *search) {
    Expectimax *run = search->state;
    run->tree.guesses = 0;
    if (!run->throw_count)
        deepen_choice(&run->choices[0], search->depth, &run->throws[0].analysis);
    for (int i = 0; i < run->throw_count; i++) {
        search->game->play(search->position, run->throws[i].move);
        deepen_choice(&run->choices[i], search->depth, &run->throws[i].analysis);
        search->game->undo(search->position);
    }
    search->is_solved = run->tree.guesses == 0;
    return search->meter.stopped_by ? ITERATION_PARTIAL : ITERATION_COMPLETE;
}

static void report(Search *search, Analysis *analysis) {
    Expectimax *run = search->state;
    const Analysis *only = &run->throws[0].analysis;
    analysis->throws = run->throws;
    analysis->throw_count = run->throw_count;
    analysis->line_count = run->throw_count ? 1 : only->line_count;
    for (int i = 0; i < analysis->line_count; i++)
        analysis->lines[i] =
            run->throw_count ? analysis_mean_line(run->throws, run->throw_count) : only->lines[i];
}

const Algorithm EXPECTIMAX = {.ladder = LADDER_EXPECTIMAX,
                              .helpers = HELPERS_ABREAST,
                              .max_depth = ANALYSIS_MAX_DEPTH,
                              .start = start,
                              .deepen = deepen,
                              .report = report};
