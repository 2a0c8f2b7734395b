// The commands that show a search as it runs, as KataGo's GTP_Extensions.md has them.
#include "engine/base/score.h"
#include "engine/registry.h"
#include "engine/search/driver.h"
#include "server/commands/gtp/analysis_info.h"
#include "system/clock.h"

typedef struct {
    Player *player;
    AnalysisOptions options;
    double shown_ms; // when the last line was printed
} Display;

static bool is_due(void *observer) {
    const Display *display = observer;
    return clock_now_ms() - display->shown_ms >= display->options.interval_ms;
}

static void show_if_due(void *observer, const Analysis *so_far) {
    Display *display = observer;
    if (!is_due(display))
        return;
    analysis_info_print(&display->player->goban, &display->options, so_far);
    display->shown_ms = clock_now_ms();
}

// Fills `only_moves`, unless every legal move is permitted. False if none is.
static bool restrict_moves(const Display *display, Move *moves, AnalysisRequest *request) {
    int legal = GO.legal_moves(display->player->goban.position, moves), count = 0;
    for (int i = 0; i < legal; i++)
        if (analysis_options_permit(&display->options, moves[i]))
            moves[count++] = moves[i];
    request->only_moves = moves;
    request->only_move_count = count < legal ? count : 0;
    return count > 0;
}

// Opens the reply and prints the search in it. The last line has the result.
static bool search_on_display(Command *command, Display *display, AnalysisRequest request,
                              Analysis *analysis) {
    Goban *goban = &command->player->goban;
    const AnalysisOptions *options = &display->options;
    Move moves[GO_MAX_AREA + 1];
    request.only_visited = options->fewest_moves <= 1;
    request.multipv = request.only_visited ? ANALYSIS_MAX_LINES
                                           : score_min(options->fewest_moves, ANALYSIS_MAX_LINES);
    request.progress = show_if_due;
    request.awaits_progress = is_due;
    request.observer = display;
    goban_turn_to(goban, options->side);
    bool has_moves = restrict_moves(display, moves, &request);
    if (has_moves) {
        command_open_reply(command);
        search_analyse(&GO, goban->position, &request, command->player->workspace, analysis);
        analysis_info_print(goban, options, analysis);
    }
    goban_rebuild(goban, &(Fault){0});
    return has_moves ||
           fault_set(&command->fault, FAULT_VALUE, NULL, "avoid and allow leave no legal move");
}

static StopReason stop_at_next_line(void *host) {
    input_look_ahead(host);
    return input_has_line(host) ? STOP_SHUTDOWN : STOP_NONE;
}

static bool analyze(Command *command, Dialect dialect) {
    Player *player = command->player;
    Display display = {.player = player, .shown_ms = player->asked_ms};
    AnalysisRequest request = {.budget = {.interrupt = stop_at_next_line, .host = &player->input},
                               .level = LEVEL_FULL,
                               .threads = 1};
    Analysis analysis;
    if (!analysis_options_read(command, dialect, &display.options) ||
        !search_on_display(command, &display, request, &analysis))
        return false;
    input_await_line(&player->input); // a search that is solved has ended early
    return true;
}

static bool genmove_analyze(Command *command, Dialect dialect) {
    Player *player = command->player;
    Display display = {.player = player, .shown_ms = player->asked_ms};
    if (!analysis_options_read(command, dialect, &display.options))
        return false;
    Side side = display.options.side;
    Analysis analysis;
    if (!goban_check_room(&player->goban, &command->fault) ||
        !search_on_display(command, &display, player_request(player, side), &analysis))
        return false;
    Move move = player_decide(player, side, &analysis);
    fprintf(command->reply, "play %s\n", player_name_choice(player, move).text);
    return player_play(player, side, move, &command->fault);
}

static bool on_lz_analyze(Command *command) {
    return analyze(command, DIALECT_LEELA);
}

static bool on_kata_analyze(Command *command) {
    return analyze(command, DIALECT_KATAGO);
}

static bool on_lz_genmove_analyze(Command *command) {
    return genmove_analyze(command, DIALECT_LEELA);
}

static bool on_kata_genmove_analyze(Command *command) {
    return genmove_analyze(command, DIALECT_KATAGO);
}

const CommandSpec ANALYSIS_COMMANDS[] = {
    {"lz-analyze", on_lz_analyze, 0, COMMAND_ANY_NUMBER},
    {"kata-analyze", on_kata_analyze, 0, COMMAND_ANY_NUMBER},
    {"lz-genmove_analyze", on_lz_genmove_analyze, 0, COMMAND_ANY_NUMBER},
    {"kata-genmove_analyze", on_kata_genmove_analyze, 0, COMMAND_ANY_NUMBER},
    {0},
};
