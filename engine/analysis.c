#include "engine/analysis.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engine/base/score.h"

// A side that expects a share p of the points draws at most 2p of its games.
double analysis_draw_rate(double win_rate, double draw_share) {
    return draw_share * 2 * fmin(win_rate, 1 - win_rate);
}

int analysis_count_lines(const AnalysisRequest *request, int move_count) {
    return score_clamp(request->multipv, 1, move_count);
}

void analysis_set_pv(AnalysisLine *line, const Move *moves, int count) {
    line->pv_length = count;
    memcpy(line->pv, moves, (size_t)count * sizeof *moves);
}

AnalysisLine line_after_move(Move move, const AnalysisLine *rest) {
    AnalysisLine line = *rest;
    line.pv_length = score_min(rest->pv_length + 1, ANALYSIS_MAX_PV);
    line.pv[0] = move;
    memcpy(line.pv + 1, rest->pv, (size_t)(line.pv_length - 1) * sizeof move);
    if (line.forced_win.side == SIDE_NONE)
        return line;
    line.forced_win.plies++;
    if (score_is_decided(line.score)) // a margin is not, and does not count plies
        line.score -= side_sign(line.forced_win.side);
    return line;
}

void analysis_score_line(AnalysisLine *line, Side mover, int score, double scale, bool proved) {
    line->score = side_sign(mover) * score;
    if (score_is_decided(score)) {
        line->win_rate = line->score > 0;
        line->forced_win = (ForcedWin){side_ahead(line->score), SCORE_WIN - abs(score), proved};
    } else {
        line->win_rate = 1 / (1 + exp(-line->score / scale));
        line->forced_win = (ForcedWin){.side = SIDE_NONE};
    }
}

void analysis_score_by_win_rate(AnalysisLine *line) {
    const double logit_score = 1000, max_logit = 20;
    line->score = (int)lround(logit_score * score_logit(line->win_rate, max_logit));
    if (line->forced_win.side != SIDE_NONE)
        line->score = side_sign(line->forced_win.side) * score_win_in(line->forced_win.plies);
}

AnalysisLine analysis_mean_line(const ThrowAnalysis *throws, int count) {
    AnalysisLine mean = {
        .forced_win = throws[0].analysis.lines[0].forced_win, .pv_length = 1, .pv = {MOVE_NONE}};
    for (int i = 0; i < count; i++) {
        const AnalysisLine *best = &throws[i].analysis.lines[0];
        mean.win_rate += throws[i].probability * best->win_rate;
        mean.forced_win.plies = score_max(mean.forced_win.plies, best->forced_win.plies);
        if (best->forced_win.side != mean.forced_win.side)
            mean.forced_win = (ForcedWin){.side = SIDE_NONE};
    }
    analysis_score_by_win_rate(&mean);
    return mean;
}
