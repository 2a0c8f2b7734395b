#include "api/findings.h"

#include "api/render.h"
#include "engine/search/mirrors.h"

static void write_evaluation(Json *json, const Game *game, const AnalysisLine *line) {
    json_integer(json, "score", line->score);
    json_decimal(json, "win_rate", line->win_rate);
    render_forced_win(json, game, line->forced_win);
}

static void write_mirror_of(Json *json, const Mirrors *mirrors, const AnalysisLine *lines,
                            const AnalysisLine *line) {
    while (!mirrors_equal(mirrors, lines->pv[0], line->pv[0]))
        lines++;
    if (lines == line)
        json_null(json, "mirror_of");
    else
        json_text(json, "mirror_of",
                  mirrors->game->name_move(mirrors->position, lines->pv[0]).text);
}

static void write_lines(Json *json, const Game *game, const Position *position,
                        const AnalysisLine *lines, int count) {
    Mirrors mirrors = mirrors_of(game, position);
    json_begin_list(json, "lines");
    for (const AnalysisLine *line = lines; line < lines + count; line++) {
        json_begin_object(json, NULL);
        json_text(json, "move", game->name_move(position, line->pv[0]).text);
        write_mirror_of(json, &mirrors, lines, line);
        write_evaluation(json, game, line);
        render_moves(json, "pv", game, position, line->pv, line->pv_length);
        json_end_object(json);
    }
    json_end_list(json);
}

static void write_throw(Json *json, const Game *game, Position *position,
                        const ThrowAnalysis *thrown) {
    const AnalysisLine *best = &thrown->analysis.lines[0];
    json_begin_object(json, NULL);
    render_throw(json, game, position, thrown->move, thrown->probability);
    game->play(position, thrown->move);
    render_best_move(json, game, position, best->pv[0]);
    render_explanation(json, game, position, best->pv[0], best);
    write_evaluation(json, game, best);
    write_lines(json, game, position, best, thrown->analysis.line_count);
    game->undo(position);
    json_end_object(json);
}

void findings_write(Json *json, const Game *game, Position *position, const Analysis *analysis) {
    Turn turn = game->turn(position);
    if (analysis->line_count > 0) {
        write_evaluation(json, game, &analysis->lines[0]);
    } else {
        json_null(json, "score");
        json_decimal(json, "win_rate", render_final_win_rate(turn));
        json_null(json, "forced_win");
    }
    if (game->rates_draws)
        json_decimal(json, "draw_rate",
                     analysis->line_count > 0
                         ? analysis_draw_rate(analysis->lines[0].win_rate, analysis->draw_share)
                         : turn.winner == SIDE_NONE);
    write_lines(json, game, position, analysis->lines, turn.by_chance ? 0 : analysis->line_count);
    if (!game->chance_weight)
        return;
    json_begin_list(json, "by_throw");
    for (int i = 0; turn.by_chance && i < analysis->throw_count; i++)
        write_throw(json, game, position, &analysis->throws[i]);
    json_end_list(json);
}
