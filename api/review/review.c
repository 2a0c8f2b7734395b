// POST /v1/review: a verdict on every move of a game. Each step takes a first look at one move,
// from the last to the first; the verdicts follow in that order, as each needs those after it.
#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "api/render.h"
#include "api/review/annotation.h"
#include "api/route.h"

typedef struct {
    Task task;
    ReviewedGame game;
    BackwardPass pass;
    atomic_bool *is_looked_at;
    // Steps that want the judging to go on. The one that finds no other does it for all of them.
    atomic_size_t callers;
    size_t unjudged; // moves, from the first
    int export;      // -1: none
} Review;

static void write_unless_nan(Json *json, const char *name, double number) {
    if (isnan(number))
        json_null(json, name);
    else
        json_decimal(json, name, number);
}

static void write_unreviewed(Json *json) {
    static const char *const unknown[] = {"loss",          "score",      "win_rate",
                                          "forced_win",    "best_move",  "best_score",
                                          "best_win_rate", "explanation"};
    for (size_t i = 0; i < sizeof unknown / sizeof *unknown; i++)
        json_null(json, unknown[i]);
    render_moves(json, "pv", NULL, NULL, NULL, 0);
    render_moves(json, "refutation", NULL, NULL, NULL, 0);
}

static void write_reviewed(Json *json, const Game *game, const Position *position,
                           const Judgement *judged, const MoveReview *move) {
    const AnalysisLine *best = &move->best, *played = &move->played;
    json_decimal(json, "loss", verdict_loss(judged));
    json_integer(json, "score", judged->played.score);
    json_decimal(json, "win_rate", judged->played.win_rate);
    render_forced_win(json, game, judged->played.forced_win);
    json_text(json, "best_move", game->name_move(position, best->pv[0]).text);
    json_integer(json, "best_score", judged->best.score);
    json_decimal(json, "best_win_rate", judged->best.win_rate);
    render_moves(json, "pv", game, position, best->pv, best->pv_length);
    render_moves(json, "refutation", game, position, played->pv + 1, played->pv_length - 1);
    json_text(json, "explanation", move->explanation);
}

// `position` is the one after the move.
static void write_entry(Json *json, const Review *review, size_t index, Position *position) {
    const PositionRequest *position_request = &review->game.position_request;
    const Game *game = position_request->game;
    const MoveReview *move = &review->pass.reviews[index];
    const Judgement *judged = &review->pass.judged[index];
    json_integer(json, "number", (int64_t)index + 1);
    json_text(json, "move",
              game->name_move(position, position_request->plies[move->ply].move).text);
    render_side(json, "side", game, judged->side);
    json_text(json, "verdict", verdict_name(judged->verdict));
    bool is_unreviewed = judged->verdict == VERDICT_UNREVIEWED;
    if (game->point_score)
        write_unless_nan(json, "points_lost",
                         is_unreviewed ? NAN : verdict_points_lost(judged, game->point_score));
    if (is_unreviewed)
        write_unreviewed(json);
    else
        write_reviewed(json, game, position, judged, move);
    game->describe(position, DESCRIBE_COUNTERS, &json->writer);
}

static void send_entry(const Review *review, size_t index, const StepHost *host) {
    Position *position =
        position_request_build(&review->game.position_request, review->pass.reviews[index].ply + 1);
    if (!position)
        return;
    Json json = json_start();
    write_entry(&json, review, index, position);
    Answer event = json_answer(&json, ANSWER_OK, false);
    task_send_progress(host, &event);
    free(event.body);
    free(position);
}

// Judges as many moves as are ready, unless another step is doing so.
static uint64_t judge_ready_moves(Review *review, const StepHost *host) {
    uint64_t nodes = 0;
    if (atomic_fetch_add(&review->callers, 1) > 0)
        return nodes;
    do {
        while (review->unjudged > 0 && review->is_looked_at[review->unjudged - 1]) {
            size_t index = --review->unjudged;
            nodes += backward_pass_judge(&review->pass, index, host);
            if (review->task.streams && review->pass.judged[index].verdict != VERDICT_UNREVIEWED)
                send_entry(review, index, host);
        }
    } while (atomic_fetch_sub(&review->callers, 1) > 1);
    return nodes;
}

static uint64_t run_step(Task *task, size_t step, const StepHost *host) {
    Review *review = (Review *)task;
    if (review->pass.count == 0)
        return 0;
    size_t index = review->pass.count - 1 - step;
    MoveReview *move = &review->pass.reviews[index];
    Reviewer reviewer;
    if (reviewer_open(&reviewer, &review->game, host, move)) {
        reviewer_look(&reviewer);
        reviewer_close(&reviewer);
    }
    uint64_t nodes = move->nodes;
    review->is_looked_at[index] = true;
    return nodes + judge_ready_moves(review, host);
}

static bool write_entries(Json *json, const Review *review) {
    const PositionRequest *position_request = &review->game.position_request;
    Position *position = position_request_build(position_request, 0);
    if (!position)
        return false;
    json_begin_list(json, "moves");
    int ply = 0;
    for (size_t i = 0; i < review->pass.count; i++) {
        for (; ply <= review->pass.reviews[i].ply; ply++)
            position_request_advance(position_request, position, ply);
        json_begin_object(json, NULL);
        write_entry(json, review, i, position);
        json_end_object(json);
    }
    json_end_list(json);
    free(position);
    return true;
}

static void write_summary(Json *json, const Game *game, const BackwardPass *pass) {
    json_begin_object(json, "summary");
    for (Side side = SIDE_FIRST; side <= SIDE_SECOND; side++) {
        json_begin_object(json, game->sides[side].name);
        write_unless_nan(json, "accuracy", verdict_accuracy(pass->judged, pass->count, side));
        if (game->point_score)
            write_unless_nan(
                json, "mean_points_lost",
                verdict_mean_points_lost(pass->judged, pass->count, side, game->point_score));
        int counts[VERDICT_COUNT] = {0};
        for (size_t i = 0; i < pass->count; i++)
            counts[pass->judged[i].verdict] += pass->judged[i].side == side;
        for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
            json_integer(json, verdict_name(verdict), counts[verdict]);
        json_end_object(json);
    }
    json_end_object(json);
}

// Returns the gravest reason that any search had for stopping.
static StopReason write_effort(Json *json, const BackwardPass *pass) {
    uint64_t nodes = 0;
    StopReason stopped_by = STOP_SOLVED;
    for (size_t i = 0; i < pass->count; i++) {
        nodes += pass->reviews[i].nodes;
        stopped_by = stop_graver(stopped_by, pass->reviews[i].stopped_by);
    }
    json_begin_object(json, "search");
    json_integer(json, "nodes", (int64_t)nodes);
    json_text(json, "stopped_by", stop_reason_name(stopped_by));
    json_end_object(json);
    return stopped_by;
}

static Answer finish(Task *task) {
    const Review *review = (Review *)task;
    const PositionRequest *position_request = &review->game.position_request;
    const BackwardPass *pass = &review->pass;
    Position *position = position_request_build(position_request, position_request->ply_count);
    if (!position)
        return answer_out_of_memory();
    Json json = position_request_start_answer(position_request, position);
    position_request_write_status(position_request, position, &json);
    position_request_write_info(position_request, &json);
    free(position);
    if (!write_entries(&json, review)) {
        json_discard(&json);
        return answer_out_of_memory();
    }
    write_summary(&json, position_request->game, pass);
    size_t turning_point = verdict_turning_point(pass->judged, pass->count);
    if (turning_point > 0)
        json_integer(&json, "turning_point", (int64_t)turning_point);
    else
        json_null(&json, "turning_point");
    StopReason stopped_by = write_effort(&json, pass);
    ApiError error;
    if (review->export != -1 && !annotation_write(pass, review->export, &json, &error)) {
        json_discard(&json);
        return error_answer(&error);
    }
    return json_answer(&json, ANSWER_OK, stop_is_repeatable(stopped_by));
}

static void destroy(Task *task) {
    Review *review = (Review *)task;
    position_request_release(&review->game.position_request);
    free(review->pass.reviews);
    free(review->pass.judged);
    free(review->is_looked_at);
    free(review);
}

static bool list_moves(Review *review, ApiError *error) {
    const PositionRequest *position_request = &review->game.position_request;
    BackwardPass *pass = &review->pass;
    size_t capacity = (size_t)position_request->ply_count + 1;
    pass->reviewed = &review->game;
    pass->reviews = calloc(capacity, sizeof *pass->reviews);
    pass->judged = calloc(capacity, sizeof *pass->judged);
    review->is_looked_at = calloc(capacity, sizeof *review->is_looked_at);
    if (!pass->reviews || !pass->judged || !review->is_looked_at)
        return error_out_of_memory(error);
    for (int ply = 0; ply < position_request->ply_count; ply++)
        if (position_request->plies[ply].side != SIDE_NONE) {
            pass->reviews[pass->count].ply = ply;
            pass->judged[pass->count++].side = position_request->plies[ply].side;
        }
    review->unjudged = pass->count;
    return true;
}

static bool read_export(Review *review, const Fields *fields, ApiError *error) {
    const PositionRequest *request = &review->game.position_request;
    review->export = -1;
    if (request->record)
        review->task.bytes =
            position_request_bytes(request) + 2 * (review->pass.count + 1) * TASK_STEP_BYTES;
    return fields_format(fields, FIELD_EXPORT, fields->game->exports, &review->export, error) &&
           (review->export == -1 || annotation_check(request, review->export, error));
}

static bool read_request(Review *review, const Fields *fields, const ApiLimits *limits,
                         ApiError *error) {
    RequestBudget *budget = &review->game.budget;
    Position *position =
        position_request_read(&review->game.position_request, fields, limits, error);
    if (!position)
        return false;
    if (fields->game->opening_status)
        review->game.book_plies = fields->game->opening_status(position).book_plies;
    free(position);
    if (!fields_boolean(fields, FIELD_STREAM, &review->task.streams, error) ||
        !request_budget_read(budget, fields, limits, fields->game->review_nodes, ANALYSIS_MAX_DEPTH,
                             error) ||
        !list_moves(review, error) || !read_export(review, fields, error))
        return false;
    review->task.is_brief = budget->is_brief;
    backward_pass_budget(&review->pass, limits);
    Workload workload = {0};
    workload_add(&workload, budget, review->pass.count, REVIEW_SEARCHES, limits);
    return workload_check(&workload, limits, NULL, error);
}

bool review_open(const Fields *fields, const ApiLimits *limits, Opened *opened, ApiError *error) {
    if (!fields->record && !fields->values[FIELD_MOVES])
        return error_set(error, ERROR_MISSING_FIELD, "moves",
                         "a review needs a game: moves, a record, or a game file as the body");
    Review *review = calloc(1, sizeof *review);
    if (!review)
        return error_out_of_memory(error);
    review->task = (Task){.step_count = 1,
                          .promised_ms = (double)limits->max_total_time_ms,
                          .run_step = run_step,
                          .finish = finish,
                          .destroy = destroy};
    review->game.total_time_ms = limits->max_total_time_ms;
    if (!read_request(review, fields, limits, error)) {
        destroy(&review->task);
        return false;
    }
    if (review->pass.count > 0)
        review->task.step_count = review->pass.count;
    opened->task = &review->task;
    return true;
}
