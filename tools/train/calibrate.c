#include "tools/train/calibrate.h"

#include <math.h>
#include <stdlib.h>

#include "engine/gomoku/search/score.h"

enum { SCORES = 2 * SCORED_GAME_WON + 1, BANDS = 10, LEAST_SCALE = 50, GREATEST_SCALE = 1000 };

typedef struct {
    double positions;
    double points;
    double expected;
} Tally;

static double win_rate(int score, int scale) {
    return 1 / (1 + exp(-(double)score / scale));
}

// A game ends with a forced win on the board, or else in a draw.
static void tally_game(const ScoredGame *game, Tally *by_score) {
    int last = game->length ? game->moves[game->length - 1].score : 0;
    double points = abs(last) == SCORED_GAME_WON ? last > 0 : 0.5;
    for (int i = game->length - 1; i >= 0 && game->moves[i].best; i--) {
        if (abs(game->moves[i].score) < SCORED_GAME_WON) {
            by_score[game->moves[i].score + SCORED_GAME_WON].positions++;
            by_score[game->moves[i].score + SCORED_GAME_WON].points += points;
        }
        points = 1 - points;
    }
}

static double misfit(const Tally *by_score, int scale) {
    double total = 0;
    for (int i = 0; i < SCORES; i++)
        total -= by_score[i].points * log(win_rate(i - SCORED_GAME_WON, scale)) +
                 (by_score[i].positions - by_score[i].points) *
                     log(win_rate(SCORED_GAME_WON - i, scale));
    return total;
}

void calibrate(const Corpus *corpus) {
    static Tally by_score[SCORES];
    for (size_t i = 0; i < corpus->count; i++)
        tally_game(&corpus->games[i], by_score);
    int scale = LEAST_SCALE;
    while (scale < GREATEST_SCALE && misfit(by_score, scale + 1) < misfit(by_score, scale))
        scale++;
    printf("best scale %d, built in %d\nwin rate  scored  positions\n", scale, WIN_RATE_SCALE);
    Tally bands[BANDS + 1] = {0};
    for (int i = 0; i < SCORES; i++) {
        double rate = win_rate(i - SCORED_GAME_WON, WIN_RATE_SCALE);
        Tally *band = &bands[lround(rate * BANDS)];
        band->positions += by_score[i].positions;
        band->points += by_score[i].points;
        band->expected += by_score[i].positions * rate;
    }
    for (const Tally *band = bands; band <= bands + BANDS; band++)
        if (band->positions > 0)
            printf("%8.3f %7.3f %10.0f\n", band->expected / band->positions,
                   band->points / band->positions, band->positions);
}
