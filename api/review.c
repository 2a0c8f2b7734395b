// POST /v1/review: a verdict on every move of a game, one step each.
#include <stdlib.h>

#include "api/appraisal.h"
#include "api/render.h"
#include "api/route.h"
#include "api/scenario.h"

typedef struct {
    int ply; // its place in the scenario
    uint64_t nodes;
    StopReason stopped_by;
    Answer answer;
} Entry;

typedef struct {
    Task task;
    Scenario scenario;
    Allowance allowance;
    int64_t total_time_ms;
    Json json; // the answer, as far as it is known before any search
    size_t count;
    Entry *entries;
    Judged *judged;
} Review;

// Plays the move.
static Answer write_entry(const Game *game, Position *position, size_t number,
                          const Appraisal *appraisal) {
    const AnalysisLine *best = &appraisal->best, *played = &appraisal->played;
    Json json = json_start();
    json_integer(&json, "number", (int64_t)number);
    json_text(&json, "move", game->name_move(position, played->pv[0]).text);
    render_side(&json, "side", game, appraisal->judged.side);
    json_text(&json, "verdict", verdict_name(verdict_of(&appraisal->judged)));
    json_decimal(&json, "loss", verdict_loss(&appraisal->judged));
    json_decimal(&json, "win_rate", played->win_rate);
    json_text(&json, "best_move", game->name_move(position, best->pv[0]).text);
    json_decimal(&json, "best_win_rate", best->win_rate);
    render_moves(&json, "pv", game, position, best->pv, best->pv_length);
    game->play(position, played->pv[0]);
    game->describe(position, DESCRIBE_COUNTERS, &json.writer);
    return json_answer(&json, ANSWER_OK, true);
}

static uint64_t run_step(Task *task, size_t step, const StepHost *host) {
    Review *review = (Review *)task;
    if (review->count == 0)
        return 0;
    const Scenario *scenario = &review->scenario;
    Entry *entry = &review->entries[step];
    Position *position = scenario_build(scenario, entry->ply);
    if (!position)
        return 0;
    SearchClock clock = search_clock_start(&review->allowance, host, review->total_time_ms);
    Appraisal appraisal;
    appraise(scenario->game, position, scenario->plies[entry->ply].move, &clock, &appraisal);
    review->judged[step] = appraisal.judged;
    entry->nodes = appraisal.nodes;
    entry->stopped_by = appraisal.stopped_by;
    entry->answer = write_entry(scenario->game, position, step + 1, &appraisal);
    free(position);
    if (task->streams)
        task_send_progress(host, &entry->answer);
    return entry->nodes;
}

static Answer finish(Task *task) {
    Review *review = (Review *)task;
    Json *json = &review->json;
    uint64_t nodes = 0;
    StopReason stopped_by = STOP_SOLVED;
    json_begin_list(json, "moves");
    for (size_t i = 0; i < review->count; i++) {
        const Entry *entry = &review->entries[i];
        if (!entry->answer.body)
            return answer_out_of_memory();
        json_embed(json, NULL, &entry->answer);
        nodes += entry->nodes;
        stopped_by = appraisal_graver_stop(stopped_by, entry->stopped_by);
    }
    json_end_list(json);
    size_t turning_point = verdict_turning_point(review->judged, review->count);
    if (turning_point > 0)
        json_integer(json, "turning_point", (int64_t)turning_point);
    else
        json_null(json, "turning_point");
    json_begin_object(json, "search");
    json_integer(json, "nodes", (int64_t)nodes);
    json_text(json, "stopped_by", stop_reason_name(stopped_by));
    json_end_object(json);
    return json_answer(json, ANSWER_OK, stop_is_repeatable(stopped_by));
}

static void destroy(Task *task) {
    Review *review = (Review *)task;
    for (size_t i = 0; i < review->count; i++)
        free(review->entries[i].answer.body);
    scenario_release(&review->scenario);
    json_discard(&review->json);
    free(review->entries);
    free(review->judged);
    free(review);
}

static bool list_entries(Review *review, ApiError *error) {
    const Scenario *scenario = &review->scenario;
    size_t capacity = (size_t)scenario->ply_count + 1;
    review->entries = calloc(capacity, sizeof *review->entries);
    review->judged = calloc(capacity, sizeof *review->judged);
    if (!review->entries || !review->judged)
        return error_out_of_memory(error);
    for (int ply = 0; ply < scenario->ply_count; ply++)
        if (scenario->plies[ply].side != SIDE_NONE)
            review->entries[review->count++].ply = ply;
    return true;
}

static bool read_request(Review *review, const Fields *fields, const ApiLimits *limits,
                         ApiError *error) {
    Position *position = scenario_read(&review->scenario, fields, limits, error);
    if (!position)
        return false;
    review->json = scenario_start_answer(&review->scenario, position);
    scenario_write_standing(&review->scenario, position, &review->json);
    free(position);
    if (!fields_boolean(fields, FIELD_STREAM, &review->task.streams, error) ||
        !allowance_read(&review->allowance, fields, limits, fields->game->review_nodes,
                        ANALYSIS_MAX_DEPTH, error) ||
        !list_entries(review, error))
        return false;
    Workload workload = {0};
    workload_add(&workload, &review->allowance, review->count, APPRAISAL_SEARCHES, limits);
    return workload_check(&workload, limits, NULL, error);
}

bool review_open(const Fields *fields, const ApiLimits *limits, Opened *opened, ApiError *error) {
    if (!fields->record && !fields->values[FIELD_MOVES])
        return error_set(error, ERROR_MISSING_FIELD, "moves",
                         "a review needs a game: moves, a record, or a game file as the body");
    Review *review = calloc(1, sizeof *review);
    if (!review)
        return error_out_of_memory(error);
    review->task = (Task){1, false, (double)limits->max_total_time_ms, run_step, finish, destroy};
    review->total_time_ms = limits->max_total_time_ms;
    if (!read_request(review, fields, limits, error)) {
        destroy(&review->task);
        return false;
    }
    if (review->count > 0)
        review->task.step_count = review->count;
    opened->task = &review->task;
    return true;
}
