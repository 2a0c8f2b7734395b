#include "api/verdict.h"

#include <math.h>

// The least loss for each verdict.
static const double INACCURACY = 0.05, MISTAKE = 0.15, BLUNDER = 0.3;
// A player who is behind has little win rate left to lose, yet can still throw the game away.
static const double FATAL_BLUNDER = 0.01;

static double for_side(Side side, double win_rate) {
    return side == SIDE_FIRST ? win_rate : 1 - win_rate;
}

double verdict_loss(const Judged *move) {
    double loss = for_side(move->side, move->best_win_rate) - for_side(move->side, move->win_rate);
    return fmax(0, round(loss * 1e4) / 1e4);
}

Verdict verdict_of(const Judged *move) {
    double loss = verdict_loss(move);
    if (move->is_best)
        return VERDICT_BEST;
    if (move->lets_win_go)
        return VERDICT_MISSED_WIN;
    if (loss >= (move->allows_loss ? FATAL_BLUNDER : BLUNDER))
        return VERDICT_BLUNDER;
    if (loss >= MISTAKE)
        return VERDICT_MISTAKE;
    return loss >= INACCURACY ? VERDICT_INACCURACY : VERDICT_GOOD;
}

const char *verdict_name(Verdict verdict) {
    static const char *const names[] = {
        [VERDICT_BEST] = "best",
        [VERDICT_GOOD] = "good",
        [VERDICT_INACCURACY] = "inaccuracy",
        [VERDICT_MISTAKE] = "mistake",
        [VERDICT_BLUNDER] = "blunder",
        [VERDICT_MISSED_WIN] = "missed_win",
    };
    return names[verdict];
}

// A side makes a loss good by winning half of it back, at any later move.
size_t verdict_turning_point(const Judged *moves, size_t count) {
    double highest_later[2] = {0, 0}, costliest = 0;
    size_t turning_point = 0;
    for (size_t number = count; number > 0; number--) {
        const Judged *move = &moves[number - 1];
        double loss = verdict_loss(move);
        bool made_good =
            highest_later[move->side] >= for_side(move->side, move->win_rate) + loss / 2;
        if (verdict_of(move) >= VERDICT_INACCURACY && loss > costliest && !made_good) {
            costliest = loss;
            turning_point = number;
        }
        for (Side side = SIDE_FIRST; side <= SIDE_SECOND; side++)
            highest_later[side] = fmax(highest_later[side], for_side(side, move->win_rate));
    }
    return turning_point;
}
