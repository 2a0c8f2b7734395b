#include "engine/search/advice.h"

static const double HOPELESS_WIN_RATE = 0.01, DEAD_DRAW_RATE = 0.9;

static bool ends_in_a_draw(const Game *game, Position *position, const AnalysisLine *line) {
    if (line->score != 0 || line->win_rate != 0.5 || game->chance_weight)
        return false;
    for (int ply = 0; ply < line->pv_length; ply++)
        game->play(position, line->pv[ply]);
    Turn turn = game->turn(position);
    for (int ply = 0; ply < line->pv_length; ply++)
        game->undo(position);
    return turn.side == SIDE_NONE && turn.winner == SIDE_NONE;
}

Advice advice_from(const Game *game, Position *position, const Analysis *analysis) {
    const AnalysisLine *line = &analysis->lines[0];
    double chance = line_win_rate_for(line, game->turn(position).side);
    if (chance < HOPELESS_WIN_RATE)
        return ADVICE_RESIGN;
    bool is_drawn = analysis_draw_rate(line->win_rate, analysis->draw_share) >= DEAD_DRAW_RATE ||
                    ends_in_a_draw(game, position, line);
    return is_drawn ? ADVICE_OFFER_DRAW : ADVICE_PLAY;
}

const char *advice_name(Advice advice) {
    static const char *const names[] = {
        [ADVICE_PLAY] = "play", [ADVICE_RESIGN] = "resign", [ADVICE_OFFER_DRAW] = "offer_draw"};
    return names[advice];
}
