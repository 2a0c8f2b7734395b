#include "server/commands/gomocup/brain.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "engine/base/span.h"
#include "engine/games/gomoku/opening/opening.h"
#include "engine/registry.h"
#include "engine/search/driver.h"
#include "system/clock.h"

static Span take_word(Span *line) {
    span_skip_spaces(line);
    Span word = {line->at, line->at};
    while (!span_is_empty(*line) && !is_space(span_peek(*line, 0)))
        word.end = ++line->at;
    return word;
}

static bool asks_for_a_move(Span command) {
    static const char *const names[] = {"BEGIN", "TURN", "BOARD", "SWAP2BOARD", "YXNBEST"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (span_equals(command, names[i]))
            return true;
    return false;
}

// Piskvork's "move now".
static bool leaves_no_time(Span setting) {
    return span_equals(take_word(&setting), "timeout_turn") && span_equals(span_trim(setting), "0");
}

// YXSTOP counts wherever it stands. A piped script gets whole searches: its settings and its END
// belong to the moves that it has yet to ask for, and the END after its last move waits its turn.
static bool holds_a_stop(const Input *input, size_t piped_length) {
    const char *last_newline = memrchr(input->held, '\n', input->held_length);
    Span queue = {input->held, last_newline ? last_newline : input->held};
    bool is_hurried = false, has_further_move = false;
    for (Span line; span_take_line(&queue, &line);) {
        Span command = take_word(&line);
        if (span_equals(command, "YXSTOP"))
            return true;
        bool is_new = line.end >= input->held + piped_length;
        has_further_move |= asks_for_a_move(command);
        is_hurried |= (span_equals(command, "END") && is_new) ||
                      (span_equals(command, "INFO") && leaves_no_time(line));
    }
    return is_hurried && !has_further_move;
}

// Whether the manager wants the move now. Takes no line out of the queue, and never waits.
static bool watcher_must_answer(StopWatcher *watcher, Input *input) {
    size_t known = input->held_length;
    bool is_first = !watcher->has_begun;
    if (is_first)
        *watcher = (StopWatcher){.has_begun = true, .piped_length = known};
    input_look_ahead(input);
    if (is_first || input->held_length > known)
        watcher->must_answer |= holds_a_stop(input, watcher->piped_length);
    return watcher->must_answer;
}

Brain *brain_create(void) {
    Brain *brain = calloc(1, sizeof *brain);
    if (!brain)
        return NULL;
    brain->info = info_defaults();
    brain->game = game_find("gomoku");
    brain->position = malloc(brain->game->position_bytes);
    if (brain->position)
        return brain;
    free(brain);
    return NULL;
}

static void stop_helpers(Brain *brain) {
    if (brain->team)
        pool_team_destroy(brain->team);
    if (brain->helpers)
        pool_destroy(brain->helpers);
    brain->team = NULL;
    brain->helpers = NULL;
    brain->helper_count = 0;
}

void brain_destroy(Brain *brain) {
    stop_helpers(brain);
    workspace_destroy(brain->workspace);
    free(brain->position);
    free(brain);
}

// A small table is wiped, and its pages stay mapped for searches that are too short to map them. A
// large one would keep the manager waiting, so the next search makes a new one.
void brain_clear_table(Brain *brain) {
    enum { LARGEST_WIPED_BYTES = 32 << 20 };
    if (brain->table_bytes > LARGEST_WIPED_BYTES) {
        workspace_destroy(brain->workspace);
        brain->workspace = NULL;
    } else if (brain->workspace) {
        workspace_clear(brain->workspace);
    }
}

void brain_new_game(Brain *brain, int size) {
    brain->size = size;
    brain->stones.count = 0;
    brain->stones.to_move = SIDE_FIRST;
    info_restart_clock(&brain->info);
    brain_clear_table(brain);
}

int stones_find(const Stones *stones, Point point) {
    for (int i = 0; i < stones->count; i++)
        if (stones->pieces[i].point.row == point.row && stones->pieces[i].point.col == point.col)
            return i;
    return -1;
}

bool stones_play(Stones *stones, int size, Point point, Fault *fault) {
    if (point.row < 0 || point.col < 0 || point.row >= size || point.col >= size)
        return fault_set(fault, FAULT_MOVE, NULL, "%d,%d is off the board", point.col, point.row);
    if (stones_find(stones, point) >= 0)
        return fault_set(fault, FAULT_MOVE, NULL, "%d,%d is taken", point.col, point.row);
    stones->pieces[stones->count++] = (Piece){stones->to_move, point};
    stones->to_move = side_other(stones->to_move);
    return true;
}

static bool provide_table(Brain *brain, Fault *fault) {
    size_t bytes = info_table_bytes(&brain->info);
    if (!brain->workspace || bytes != brain->table_bytes) {
        workspace_destroy(brain->workspace);
        brain->workspace = workspace_create(bytes);
        brain->table_bytes = bytes;
    }
    return brain->workspace ||
           fault_set(fault, FAULT_VALUE, NULL, "no memory for a table of %zu KB", bytes / 1024);
}

static bool provide_helpers(Brain *brain, Fault *fault) {
    int threads = (int)brain->info.values[INFO_THREAD_NUM];
    int count = threads > 1 ? threads - 1 : 0;
    if (count == brain->helper_count)
        return true;
    stop_helpers(brain);
    if (count == 0)
        return true;
    brain->helpers = pool_create((PoolSize){.workers = count, .queue_length = 1});
    brain->team = brain->helpers ? pool_team_create(brain->helpers) : NULL;
    if (!brain->team)
        return fault_set(fault, FAULT_VALUE, NULL, "cannot start %d threads", threads);
    brain->helper_count = count;
    return true;
}

static bool set_up(Brain *brain, const Stones *stones, OpeningRule opening_rule, const char *state,
                   Fault *fault) {
    Setup setup = {.rule = (int)info_rule(&brain->info),
                   .opening_rule = (int)opening_rule,
                   .state = state,
                   .size = brain->size,
                   .to_move = stones->to_move,
                   .pieces = stones->pieces,
                   .piece_count = stones->count,
                   .in_order = true};
    if (!info_check(&brain->info, fault) || !brain->game->set_up(brain->position, &setup, fault))
        return false;
    if (brain->game->turn(brain->position).side == SIDE_NONE)
        return fault_set(fault, FAULT_POSITION, NULL, "the game is over");
    return provide_table(brain, fault) && provide_helpers(brain, fault);
}

bool brain_set_up(Brain *brain, const Stones *stones, Fault *fault) {
    return set_up(brain, stones, OPENING_NONE, NULL, fault);
}

bool brain_set_up_swap2(Brain *brain, const Stones *stones, Fault *fault) {
    return set_up(brain, stones, OPENING_SWAP2, stones->count ? "due=swap" : NULL, fault);
}

static double elapsed_ms(void *host) {
    const Brain *brain = host;
    return clock_now_ms() - brain->asked_ms;
}

static StopReason interrupt(void *host) {
    Brain *brain = host;
    return watcher_must_answer(&brain->watcher, &brain->input) ? STOP_SHUTDOWN : STOP_NONE;
}

Budget brain_budget(Brain *brain) {
    int empty_squares = brain->size * brain->size - brain->stones.count;
    Budget budget = info_budget(&brain->info, (empty_squares + 1) / 2);
    budget.elapsed_ms = elapsed_ms;
    budget.interrupt = interrupt;
    budget.host = brain;
    return budget;
}

void brain_search(Brain *brain, Budget budget, int lines, Analysis *analysis) {
    AnalysisRequest request = {.budget = budget,
                               .multipv = lines,
                               .level = (int)brain->info.values[INFO_LEVEL],
                               .seed = (uint32_t)brain->info.values[INFO_SEED],
                               .keep_table = true,
                               .threads = brain->helper_count + 1,
                               .team = brain->team};
    search_analyse(brain->game, brain->position, &request, brain->workspace, analysis);
}

Point brain_point(const Brain *brain, Move move) {
    Point point;
    brain->game->move_point(brain->position, move, &point);
    return point;
}

// From the mover's point of view, as managers show it.
static void print_score(const AnalysisLine *line, Side mover) {
    if (line->forced_win.side != SIDE_NONE)
        printf("score %cM%d", line->forced_win.side == mover ? '+' : '-', line->forced_win.plies);
    else
        printf("score %+d", mover == SIDE_FIRST ? line->score : -line->score);
}

void brain_report(const Brain *brain, const Analysis *analysis) {
    enum { SHOWN_MOVES = 12 };
    double time_ms = fmax(clock_now_ms() - brain->asked_ms, 0.001);
    for (int i = 0; i < analysis->line_count; i++) {
        const AnalysisLine *line = &analysis->lines[i];
        printf("MESSAGE depth %d ", analysis->depth);
        print_score(line, brain->game->turn(brain->position).side);
        printf(" nodes %" PRIu64 " time %.0f speed %.0f pv", analysis->nodes, time_ms,
               (double)analysis->nodes * 1000 / time_ms);
        for (int ply = 0; ply < line->pv_length && ply < SHOWN_MOVES; ply++) {
            Point point;
            if (brain->game->move_point(brain->position, line->pv[ply], &point))
                printf(" %d,%d", point.col, point.row);
        }
        putchar('\n');
    }
}
