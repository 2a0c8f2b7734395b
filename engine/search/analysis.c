#include "engine/search/analysis.h"

#include <math.h>
#include <stdlib.h>

#include "engine/search/score.h"

// A side that expects a share p of the points draws at most 2p of its games.
double analysis_draw_rate(double win_rate, double draw_share) {
    return draw_share * 2 * fmin(win_rate, 1 - win_rate);
}

int analysis_count_lines(const AnalysisRequest *request, int move_count) {
    return score_min(score_max(request->multipv, 1), move_count);
}

bool analysis_names_moves(const AnalysisRequest *request) {
    return request->only_move_count > 0 && !request->only_moves_cover_all;
}

bool analysis_is_on_a_clock(const AnalysisRequest *request) {
    return request->budget.target_ms > 0 && !analysis_names_moves(request);
}

void analysis_finish_depth(Analysis *analysis, const AnalysisRequest *request, int depth) {
    analysis->depth = depth;
    if (request->progress)
        request->progress(request->observer, analysis);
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
