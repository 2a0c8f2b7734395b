#include "api/review/annotation.h"

#include <stdlib.h>

#include "engine/records/variation.h"

static bool write_file(const PositionRequest *request, int format, Json *json, ApiError *error) {
    request->record->is_annotated = true;
    Position *end = position_request_build(request, request->ply_count);
    bool is_written = end ? position_request_export(request, end, format, json, error)
                          : error_out_of_memory(error);
    free(end);
    return is_written;
}

// A finished game of Go would take milliseconds to count, and its start tells as much.
bool annotation_check(const PositionRequest *request, int format, ApiError *error) {
    Record bare;
    record_init(&bare);
    bare.setup = request->setup;
    PositionRequest start = {.game = request->game, .setup = request->setup, .record = &bare};
    memcpy(start.own_fields, request->own_fields, sizeof start.own_fields);
    Json json = json_start();
    bool is_written = write_file(&start, format, &json, error);
    json_discard(&json);
    record_free(&bare);
    return is_written;
}

// A file that is reviewed again does not get the same words twice.
static void add_comment(Record *record, int node, const char *comment) {
    for (int tag = record->nodes[node].tag; tag != RECORD_NONE; tag = record->tags[tag].next)
        if (strstr(record_text(record, record->tags[tag].value), comment))
            return;
    record_add_comment(record, node, span_of_string(comment));
}

// SGF's marks for a doubtful, a bad and a very bad move. The file's own mark stays.
static void add_mark(Record *record, int node, Verdict verdict) {
    static const char *const marks[] = {"BM", "DO", "IT", "TE"};
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++)
        if (record_tag(record, node, marks[i]))
            return;
    if (verdict == VERDICT_INACCURACY)
        record_set_tag(record, node, "DO", "");
    else
        record_set_tag(record, node, "BM", verdict == VERDICT_MISTAKE ? "1" : "2");
}

static const char *name_loss(const Game *game, Record *record, const Judgement *judged) {
    double percent = 100 * verdict_loss(judged);
    return game->point_score ? record_keepf(record, "loss %.1f%%, %.1f points", percent,
                                            verdict_points_lost(judged, game->point_score))
                             : record_keepf(record, "loss %.1f%%", percent);
}

// `scratch` has the position before the move, and is played on.
static void annotate(const BackwardPass *pass, size_t index, Position *scratch) {
    const PositionRequest *request = &pass->reviewed->position_request;
    const MoveReview *move = &pass->reviews[index];
    const Judgement *judged = &pass->judged[index];
    Record *record = request->record;
    int node = record->move_nodes[index];
    if (judged->verdict == VERDICT_UNREVIEWED || record->nodes[node].move != record->moves[index])
        return; // the latter is a pass that the file leaves out
    bool is_error = judged->verdict >= VERDICT_INACCURACY;
    const char *verdict = verdict_name(judged->verdict);
    const char *name = judged->verdict == VERDICT_MISSED_WIN ? "missed win" : verdict;
    add_comment(record, node,
                is_error ? record_keepf(record, "%s (%s): %s", name,
                                        name_loss(request->game, record, judged), move->explanation)
                         : record_keepf(record, "%s: %s", name, move->explanation));
    if (!is_error)
        return;
    add_mark(record, node, judged->verdict);
    if (move->best.pv[0] != record->moves[index])
        variation_add(request->game, record, record->nodes[node].parent, scratch, move->best.pv,
                      move->best.pv_length);
}

bool annotation_write(const BackwardPass *pass, int format, Json *json, ApiError *error) {
    const PositionRequest *request = &pass->reviewed->position_request;
    size_t bytes = request->game->position_bytes;
    Position *position = position_request_build(request, 0), *scratch = malloc(bytes);
    bool has_memory = position && scratch;
    int ply = 0;
    for (size_t i = 0; has_memory && i < pass->count; i++) {
        for (; ply < pass->reviews[i].ply; ply++)
            position_request_advance(request, position, ply);
        if (pass->judged[i].verdict >= VERDICT_INACCURACY)
            memcpy(scratch, position, bytes);
        annotate(pass, i, scratch);
    }
    free(position);
    free(scratch);
    return has_memory ? write_file(request, format, json, error) : error_out_of_memory(error);
}
