#include "tools/train/samples.h"

#include <err.h>
#include <math.h>
#include <stdlib.h>

#include "engine/gomoku/renju.h"
#include "engine/gomoku/search/tactics.h"

// How much of a position's target comes from later in the game, rather than from its own search.
static const double hindsight = 0.6;

int samples_recent_kind(int offset) {
    int distance = abs(offset) + RECENT_DISTANCE;
    int down = distance / SQUARE_STRIDE;
    int across = abs(distance % SQUARE_STRIDE - RECENT_DISTANCE);
    if (down > RECENT_DISTANCE || across > RECENT_DISTANCE)
        return RECENT_KINDS - 1;
    return down < across ? across * (RECENT_DISTANCE + 1) + down
                         : down * (RECENT_DISTANCE + 1) + across;
}

static void *with_room(void *array, size_t wanted, size_t *capacity, size_t element) {
    if (wanted <= *capacity)
        return array;
    *capacity = 2 * wanted;
    void *grown = realloc(array, *capacity * element);
    if (!grown)
        errx(1, "out of memory");
    return grown;
}

static SampleSquare describe_square(const Board *board, Side mover, Square square) {
    SampleSquare described;
    for (int i = 0; i < 2; i++) {
        Side side = i ? side_other(mover) : mover;
        for (int direction = 0; direction < DIRECTIONS; direction++)
            described.patterns[i][direction] =
                pattern_table[line_pattern_key(board->cells[square].lines[direction])][side];
        int own =
            network_view(board->rule, side) * THREAT_COUNT + (int)board_threat(board, side, square);
        described.threats[i] =
            (uint16_t)(own * THREAT_COUNT + (int)board_threat(board, side_other(side), square));
        Square recent = board->states[board->stone_count > i ? board->stone_count - i : 0].move;
        described.recent[i] =
            (uint8_t)(recent ? samples_recent_kind(square - recent) : RECENT_KINDS - 1);
    }
    return described;
}

static void add_position(Samples *all, Board *board, Side mover, ScoredMove move, double win_rate) {
    Square squares[BOARD_MAX_AREA];
    int count = square_set_list(&board_state(board)->near, squares);
    SquareSet candidates;
    if (!tactics_defences(board, mover, &candidates))
        candidates = board_state(board)->near;
    all->samples = with_room(all->samples, all->count + 1, &all->capacity, sizeof(Sample));
    all->squares = with_room(all->squares, all->square_count + (size_t)count, &all->square_capacity,
                             sizeof(SampleSquare));
    Sample sample = {.first_square = all->square_count,
                     .square_count = count,
                     .best = -1,
                     .view = network_view(board->rule, mover),
                     .win_rate = (float)win_rate};
    for (int i = 0, last = count; i < count; i++) {
        bool candidate =
            square_set_has(&candidates, squares[i]) && !renju_forbids(board, mover, squares[i]);
        int place = candidate ? sample.candidate_count++ : --last;
        all->squares[sample.first_square + (size_t)place] =
            describe_square(board, mover, squares[i]);
        if (candidate && squares[i] == move.best && move.score != -SCORED_GAME_WON)
            sample.best = place;
    }
    all->square_count += (size_t)count;
    all->samples[all->count++] = sample;
}

// Temporal differences: each target blends its own score with the targets after it, except across
// an exploring move, after which the game says nothing of the best one.
static void find_win_rates(const ScoredGame *game, double *win_rates) {
    for (int i = game->length - 1; i >= 0 && game->moves[i].best; i--) {
        const ScoredMove *move = &game->moves[i];
        double own = 1 / (1 + exp(-move->score / (double)SCORE_ONE));
        bool final = i == game->length - 1 || move->played != move->best ||
                     abs(move->score) == SCORED_GAME_WON;
        win_rates[i] = final ? own : (1 - hindsight) * own + hindsight * (1 - win_rates[i + 1]);
    }
}

void samples_add_game(Samples *samples, const ScoredGame *game) {
    static Board board;
    double win_rates[SCORED_GAME_MAX_MOVES] = {0};
    find_win_rates(game, win_rates);
    board_init(&board, game->rule, game->size);
    for (int i = 0; i < game->length; i++) {
        Side mover = (Side)(i % 2);
        if (game->moves[i].best && !board_has_at_least(&board, side_other(mover), THREAT_FIVE))
            add_position(samples, &board, mover, game->moves[i], win_rates[i]);
        board_play(&board, mover, game->moves[i].played);
    }
}
