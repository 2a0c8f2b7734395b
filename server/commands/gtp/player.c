#include "server/commands/gtp/player.h"

#include <math.h>
#include <string.h>

#include "engine/games/go/go.h"
#include "engine/registry.h"
#include "engine/search/driver.h"
#include "system/clock.h"

static double elapsed_ms(void *host) {
    const Player *player = host;
    return clock_now_ms() - player->asked_ms;
}

// GoGui's way to say "move now".
static StopReason interrupt(void *host) {
    Player *player = host;
    input_look_ahead(&player->input);
    return input_begins_with(player->input.held, "# interrupt") ? STOP_SHUTDOWN : STOP_NONE;
}

static Budget budget_for(Player *player, Side side) {
    const Grid *grid = goban_grid(&player->goban);
    const PlayerSettings *settings = &player->settings;
    double ms = timer_allowance_ms(&player->timer, side, grid_count(grid, &grid->empty));
    if (settings->time_ms)
        ms = fmin(ms, settings->time_ms);
    if (isinf(ms))
        ms = settings->nodes ? 0 : PLAYER_DEFAULT_MS;
    return (Budget){.nodes = (uint64_t)settings->nodes,
                    .time_ms = ms,
                    .elapsed_ms = elapsed_ms,
                    .interrupt = interrupt,
                    .host = player};
}

// The legal moves but the pass, if there are dead stones to capture. Where only its own eyes are
// left to fill, the judgement was wrong, and passing stays allowed.
static int clean_up_moves(Goban *goban, Side side, Move *moves) {
    const Grid *grid = goban_grid(goban);
    CellSet dead = go_count_final(go_in(goban->position)).dead;
    if (grid_count_both(grid, &dead, &grid->pieces[side_other(side)]) == 0)
        return 0;
    int legal = GO.legal_moves(goban->position, moves), count = 0;
    Kinds neighbours = 0;
    for (int i = 0; i < legal; i++) {
        if (moves[i] == GO_PASS)
            continue;
        neighbours |= grid_around(grid, (Cell)moves[i]);
        moves[count++] = moves[i];
    }
    return neighbours & (KIND_EMPTY | kind_plain(side_other(side))) ? count : 0;
}

AnalysisRequest player_request(Player *player, Side side) {
    return (AnalysisRequest){.budget = budget_for(player, side),
                             .multipv = 1,
                             .level = player->settings.level,
                             .seed = player->settings.seed,
                             .threads = 1};
}

Move player_decide(const Player *player, Side side, const Analysis *analysis) {
    const AnalysisLine *best = &analysis->lines[0];
    bool resigns = 100 * line_win_rate_for(best, side) < player->settings.resign_percent;
    return resigns ? MOVE_NONE : best->pv[0];
}

Move player_choose(Player *player, Side side, bool clean_up) {
    Goban *goban = &player->goban;
    goban_turn_to(goban, side);
    Move moves[GO_MAX_AREA + 1];
    AnalysisRequest request = player_request(player, side);
    request.only_moves = moves;
    // After a clean-up, whatever stands is alive.
    GoTerms *terms = &go_of(goban->position)->terms;
    GoRuleSet all_alive = *terms->rules;
    all_alive.removes_dead = false;
    if (clean_up) {
        request.only_move_count = clean_up_moves(goban, side, moves);
        terms->rules = &all_alive;
    }
    Analysis analysis;
    search_analyse(&GO, goban->position, &request, player->workspace, &analysis);
    goban_rebuild(goban, &(Fault){0});
    return clean_up ? analysis.lines[0].pv[0] : player_decide(player, side, &analysis);
}

MoveName player_name_choice(const Player *player, Move move) {
    return move == MOVE_NONE ? (MoveName){"resign"} : GO.name_move(player->goban.position, move);
}

bool player_play(Player *player, Side side, Move move, Fault *fault) {
    if (move == MOVE_NONE)
        return true;
    timer_charge(&player->timer, side, clock_now_ms() - player->asked_ms);
    return goban_play(&player->goban, side, move, fault);
}
