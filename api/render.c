#include "api/render.h"

#include <stdlib.h>

void render_side(Json *json, const char *name, const Game *game, Side side) {
    json_text(json, name, side == SIDE_NONE ? NULL : game->sides[side].name);
}

void render_moves(Json *json, const char *name, const Game *game, const Position *position,
                  const Move *moves, int count) {
    json_begin_list(json, name);
    for (int i = 0; i < count; i++)
        json_text(json, NULL, game->name_move(position, moves[i]).text);
    json_end_list(json);
}

void render_best_move(Json *json, const Game *game, const Position *position, Move move) {
    if (move == MOVE_NONE)
        json_null(json, "best_move");
    else
        json_text(json, "best_move", game->name_move(position, move).text);
    Point point;
    if (move == MOVE_NONE || !game->move_point || !game->move_point(position, move, &point)) {
        json_null(json, "best_point");
        return;
    }
    json_begin_object(json, "best_point");
    json_integer(json, "row", point.row);
    json_integer(json, "col", point.col);
    json_end_object(json);
}

void render_explanation(Json *json, const Game *game, Position *position, Move move,
                        const AnalysisLine *line) {
    char sentence[GAME_SENTENCE_BYTES];
    game->explain(position, move, line, sentence);
    json_text(json, "explanation", sentence);
}

void render_throw(Json *json, const Game *game, const Position *position, Move move,
                  double probability) {
    json_integer(json, GAME_THROW_FIELD, strtol(game->name_move(position, move).text, NULL, 10));
    json_decimal(json, "probability", probability);
}

void render_forced_win(Json *json, const Game *game, ForcedWin forced_win) {
    if (forced_win.side == SIDE_NONE) {
        json_null(json, "forced_win");
        return;
    }
    json_begin_object(json, "forced_win");
    render_side(json, "side", game, forced_win.side);
    json_integer(json, "plies", forced_win.plies);
    json_boolean(json, "proved", forced_win.proved);
    json_end_object(json);
}

double render_final_win_rate(Turn turn) {
    if (turn.winner == SIDE_NONE)
        return 0.5;
    return turn.winner == SIDE_FIRST ? 1 : 0;
}
