#include "engine/games/gomoku/search/searcher.h"

#include <assert.h>
#include <string.h>

#include "engine/base/random.h"

static_assert((int)SEARCH_MAX_PLIES <= EVALUATOR_MAX_PLIES, "the evaluator must keep up");

#define TUNING_DEFAULT(name, value, step) .name = (value),
const Tuning tuning_default = {SEARCH_TUNABLES(TUNING_DEFAULT)};

enum { HISTORY_PER_PLY = 154, HISTORY_MAX_STEP = 1540 };

// Corrections still hold in a position that the kept table knows (+11 ± 9 Elo), and so they are
// forgotten with it. The history and the countermoves do not (-5 and -9, ± 15).
static bool keeps_corrections(Searcher *searcher, const AnalysisRequest *request) {
    return request->keep_table && tt_probe(&searcher->table, searcher_key(searcher), &(TtEntry){0});
}

void searcher_start(Searcher *searcher, Search *search, const Board *board) {
    const AnalysisRequest *request = search->request;
    if (!request->keep_table || search->main)
        search_take_table(search, (TableUse){16, 1500, 300, 1.6});
    unsigned age = request->keep_table ? (unsigned)board->stone_count : 0;
    searcher->table = tt_in(search->table, search->table_bytes, age);
    board_copy(&searcher->board, board);
    evaluator_start(&searcher->evaluator, instructions_best(), &searcher->board);
    searcher->tuning = request->tuning ? *(const Tuning *)request->tuning : tuning_default;
    // A helper that is ahead also reduces less, and so searches other nodes than the main thread
    // (+14 ± 12 Elo on two threads at 14,000 nodes; unconfirmed in longer searches).
    searcher->tuning.surprise_allowed += (float)search->is_ahead;
    searcher->meter = &search->meter;
    searcher->seed = search->seed;
    searcher->noise = (int)search->noise;
    searcher->mover = search->mover;
    searcher->ply = 0;
    memset(searcher->history, 0, sizeof searcher->history);
    memset(searcher->biases, 0, sizeof searcher->biases);
    memset(searcher->countermoves, 0, sizeof searcher->countermoves);
    memset(searcher->follow_ups, 0, sizeof searcher->follow_ups);
    if (!keeps_corrections(searcher, request))
        memset(&searcher->corrections, 0, sizeof searcher->corrections);
}

Evaluation searcher_evaluate(Searcher *searcher) {
    Evaluator *evaluator = &searcher->evaluator;
    int score = evaluator_score(evaluator, &searcher->board, searcher->mover);
    if (searcher->noise)
        score += random_noise(searcher_key(searcher) ^ searcher->seed, searcher->noise);
    float spread = evaluator_spread(evaluator, &searcher->board, searcher->mover);
    int level = (int)(spread * SPREAD_STEPS + SPREAD_OF_ONE + 0.5F);
    return (Evaluation)(score / 2 * SPREAD_LEVELS + score_clamp(level, 0, SPREAD_LEVELS - 1));
}

static uint16_t *countermoves_of(Searcher *searcher) {
    return searcher->countermoves[searcher->mover][board_recent_move(&searcher->board, 0)];
}

// The side's follow-up to its own latest move.
static uint16_t *follow_up_of(Searcher *searcher, Side side) {
    Square latest = board_recent_move(&searcher->board, side == searcher->mover);
    return &searcher->follow_ups[side][latest];
}

// Adds them to the mover's biases, or with a `sign` of -1 takes them away again.
static void add_bonuses(Searcher *searcher, int sign) {
    const Tuning *tuning = &searcher->tuning;
    const uint16_t *counters = countermoves_of(searcher);
    const Square moves[] = {counters[0], counters[1], *follow_up_of(searcher, searcher->mover),
                            *follow_up_of(searcher, side_other(searcher->mover))};
    const float bonuses[] = {tuning->counter_bonus, tuning->older_counter_bonus,
                             tuning->follow_up_bonus, tuning->opposing_bonus};
    int16_t *biases = searcher->biases[searcher->mover];
    for (size_t i = 0; i < sizeof moves / sizeof *moves; i++)
        biases[moves[i]] = (int16_t)(biases[moves[i]] + sign * (int)(bonuses[i] * POLICY_ONE));
}

Picker *searcher_order(Searcher *searcher, const SquareSet *candidates) {
    Picker *picker = &searcher->frames[searcher->ply].picker;
    picker->count = square_set_list(candidates, picker->squares);
    add_bonuses(searcher, 1);
    evaluator_policy(&searcher->evaluator, &searcher->board, searcher->mover,
                     searcher->biases[searcher->mover], picker->squares, picker->count,
                     picker->logits);
    add_bonuses(searcher, -1);
    picker_start(picker, searcher->evaluator.kernels);
    return picker;
}

static void update_history(Searcher *searcher, Square move, int step) {
    const Tuning *tuning = &searcher->tuning;
    history_update(&searcher->history[searcher->mover][move], step);
    for (Side side = SIDE_FIRST; side <= SIDE_SECOND; side++) {
        float both = tuning->history_weight * (float)searcher->history[side][move] +
                     tuning->opposing_weight * (float)searcher->history[side_other(side)][move];
        searcher->biases[side][move] = (int16_t)(both * POLICY_ONE / HISTORY_MAX);
    }
}

void searcher_reward_fours(Searcher *searcher, const Pv *line) {
    for (int ply = 0; ply < line->length; ply += 2)
        update_history(searcher, (Square)line->moves[ply], (int)searcher->tuning.vcf_reward);
}

void searcher_reward(Searcher *searcher, Square best, const Square *tried, int count, float depth) {
    const Tuning *tuning = &searcher->tuning;
    float step = (float)score_min((int)(depth * HISTORY_PER_PLY), HISTORY_MAX_STEP);
    update_history(searcher, best, (int)(count ? tuning->late_reward * step : step));
    for (int i = 0; i < count; i++)
        update_history(searcher, tried[i], (int)(-tuning->history_malus * step));
    uint16_t *counters = countermoves_of(searcher);
    if (counters[0] != best)
        counters[1] = counters[0];
    counters[0] = *follow_up_of(searcher, searcher->mover) = (uint16_t)best;
}
