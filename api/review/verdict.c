#include "api/review/verdict.h"

#include <math.h>

// The least loss for each verdict.
static const double INACCURACY = 0.05, MISTAKE = 0.15, BLUNDER = 0.3;
// A player who is behind has little win rate left to lose, yet can still throw the game away.
static const double FATAL_BLUNDER = 0.01;

static double for_side(Side side, double win_rate) {
    return side == SIDE_FIRST ? win_rate : 1 - win_rate;
}

static double rounded(double loss) {
    return round(loss * 1e4) / 1e4;
}

static double win_rate_lost(Side side, Evaluation best, Evaluation played) {
    return side_sign(side) * (best.win_rate - played.win_rate);
}

static int score_lost(Side side, Evaluation best, Evaluation played) {
    return side_sign(side) * (best.score - played.score);
}

// In win rate, or the margin's equivalent where that is more.
static double cost_of(Stakes stakes, Evaluation best, Evaluation played) {
    double cost = win_rate_lost(stakes.side, best, played);
    if (!stakes.small_margin)
        return cost;
    return fmax(cost, INACCURACY * score_lost(stakes.side, best, played) / stakes.small_margin);
}

static bool is_decided(Evaluation evaluation) {
    return evaluation.forced_win.side != SIDE_NONE;
}

// An exact margin has a win rate of 0 or 1, and an estimate of the same margin has not, so only the
// margins compare. An estimate that is nearly as lost as a certain loss is no rescue.
static bool prefers_margin(Stakes stakes, Evaluation one, Evaluation other) {
    bool is_lost_too = !is_decided(one) && other.forced_win.side == side_other(stakes.side) &&
                       side_sign(stakes.side) * one.score <= -stakes.small_margin;
    return score_lost(stakes.side, one, other) >= (is_lost_too ? stakes.small_margin : 1);
}

bool verdict_prefers(Stakes stakes, Evaluation one, Evaluation other) {
    if (stakes.has_exact_margins && (is_decided(one) || is_decided(other)))
        return prefers_margin(stakes, one, other);
    double gain = cost_of(stakes, one, other), loss = cost_of(stakes, other, one);
    return gain != loss ? gain > loss : score_lost(stakes.side, one, other) > 0;
}

double verdict_cost(Stakes stakes, Evaluation best, Evaluation played) {
    double cost = verdict_prefers(stakes, best, played) ? cost_of(stakes, best, played) : 0;
    return fmin(fmax(rounded(cost), 0), 1);
}

bool verdict_is_fatal(Stakes stakes, Evaluation best, Evaluation played) {
    Side opponent = side_other(stakes.side);
    return !stakes.small_margin && played.forced_win.side == opponent &&
           best.forced_win.side != opponent;
}

Verdict verdict_of_cost(Stakes stakes, Evaluation best, Evaluation played) {
    if (!verdict_prefers(stakes, best, played))
        return VERDICT_GOOD;
    bool is_fatal = verdict_is_fatal(stakes, best, played);
    double cost = verdict_cost(stakes, best, played);
    if (cost >= (is_fatal ? FATAL_BLUNDER : BLUNDER))
        return VERDICT_BLUNDER;
    if (cost >= MISTAKE)
        return VERDICT_MISTAKE;
    return is_fatal || cost >= INACCURACY ? VERDICT_INACCURACY : VERDICT_GOOD;
}

double verdict_loss(const Judgement *move) {
    return fmax(0, rounded(win_rate_lost(move->side, move->best, move->played)));
}

double verdict_points_lost(const Judgement *move, int point_score) {
    return fmax(0, (double)score_lost(move->side, move->best, move->played) / point_score);
}

double verdict_mean_points_lost(const Judgement *moves, size_t count, Side side, int point_score) {
    double sum = 0, judged = 0;
    for (size_t i = 0; i < count; i++)
        if (moves[i].side == side && moves[i].verdict >= VERDICT_BEST) {
            sum += verdict_points_lost(&moves[i], point_score);
            judged++;
        }
    return judged > 0 ? sum / judged : NAN;
}

const char *verdict_name(Verdict verdict) {
    static const char *const names[] = {
        [VERDICT_UNREVIEWED] = "unreviewed",
        [VERDICT_OPENING] = "opening",
        [VERDICT_BEST] = "best",
        [VERDICT_GOOD] = "good",
        [VERDICT_INACCURACY] = "inaccuracy",
        [VERDICT_MISTAKE] = "mistake",
        [VERDICT_BLUNDER] = "blunder",
        [VERDICT_MISSED_WIN] = "missed_win",
    };
    return names[verdict];
}

// A side makes a loss good by winning half of it back, at any later move. A game that is not wholly
// reviewed may have turned anywhere, and one that was all but lost did not turn at its last slip.
size_t verdict_turning_point(const Judgement *moves, size_t count) {
    double highest_later[2] = {0, 0}, costliest = 0;
    size_t turning_point = 0;
    for (size_t number = count; number > 0; number--) {
        const Judgement *move = &moves[number - 1];
        if (move->verdict == VERDICT_UNREVIEWED)
            return 0;
        double loss = verdict_loss(move), win_rate = move->played.win_rate;
        bool made_good = highest_later[move->side] >= for_side(move->side, win_rate) + loss / 2;
        bool matters = move->verdict >= VERDICT_INACCURACY && loss >= FATAL_BLUNDER;
        if (matters && loss > costliest && !made_good) {
            costliest = loss;
            turning_point = number;
        }
        for (Side side = SIDE_FIRST; side <= SIDE_SECOND; side++)
            highest_later[side] = fmax(highest_later[side], for_side(side, win_rate));
    }
    return turning_point;
}

// The standard deviation of the win rate, in per cent, over the `window` moves up to `last` and the
// position before them. It keeps the easy moves of a decided game from outweighing the fight.
static double volatility(const Judgement *moves, size_t last, size_t window) {
    size_t first = last;
    while (first > 0 && last - first + 1 < window && moves[first - 1].verdict >= VERDICT_BEST)
        first--;
    double sum = moves[first].best.win_rate, squares = sum * sum;
    for (size_t i = first; i <= last; i++) {
        sum += moves[i].played.win_rate;
        squares += moves[i].played.win_rate * moves[i].played.win_rate;
    }
    double count = (double)(last - first + 2), mean = sum / count;
    return 100 * sqrt(fmax(squares / count - mean * mean, 0));
}

// After lichess: the average of a weighted mean and the harmonic mean of the moves' accuracies.
double verdict_accuracy(const Judgement *moves, size_t count, Side side) {
    size_t window = (size_t)fmin(fmax((double)count / 10, 2), 8) - 1;
    double judged = 0, reciprocals = 0, weighted = 0, weights = 0;
    for (size_t i = 0; i < count; i++) {
        if (moves[i].side != side || moves[i].verdict < VERDICT_BEST)
            continue;
        double accuracy = fmax(103.1668 * exp(-4.354 * moves[i].cost) - 3.1668, 0);
        double weight = fmin(fmax(volatility(moves, i, window), 0.5), 12);
        judged++;
        reciprocals += 1 / fmax(accuracy, 1);
        weighted += weight * accuracy;
        weights += weight;
    }
    return judged > 0 ? round(5 * (weighted / weights + judged / reciprocals)) / 10 : NAN;
}
