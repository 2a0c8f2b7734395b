#include "server/commands/ask/present.h"

#include <stdlib.h>
#include <string.h>

#include "server/commands/ask/view.h"

// NULL for an error.
static cJSON *ask(Pool *pool, const ApiRequest *request) {
    Call call = {0};
    call_run(&call, pool, request);
    cJSON *answer = call.answer.status == 200 ? cJSON_Parse(call.answer.body) : NULL;
    free(call.answer.body);
    return answer;
}

// Asks about the first moves of a game that /v1/position has described.
static cJSON *ask_after(Pool *pool, ApiRoute route, const cJSON *game, int move_count,
                        const char *only_move) {
    const cJSON *setup = member_of(game, "setup");
    cJSON *fields = setup ? cJSON_Duplicate(setup, true) : cJSON_CreateObject();
    cJSON_AddStringToObject(fields, "game", member_text(game, "game"));
    cJSON_AddStringToObject(fields, "rule", member_text(game, "rule"));
    cJSON_AddNumberToObject(fields, "size", member_number(game, "size"));
    cJSON *moves = cJSON_AddArrayToObject(fields, "moves");
    const cJSON *move;
    cJSON_ArrayForEach(move, member_of(game, "moves")) {
        if (move_count-- > 0)
            cJSON_AddItemToArray(moves, cJSON_Duplicate(move, false));
    }
    if (only_move)
        cJSON_AddStringToObject(fields, "only_moves", only_move);
    char *body = cJSON_PrintUnformatted(fields);
    cJSON *answer =
        body ? ask(pool, &(ApiRequest){.route = route, .body = body, .body_length = strlen(body)})
             : NULL;
    cJSON_free(body);
    cJSON_Delete(fields);
    return answer;
}

static void present_review(Pool *pool, const cJSON *review, const cJSON *end) {
    view_review(review, end);
    int number = (int)member_number(review, "turning_point");
    const cJSON *entry = cJSON_GetArrayItem(member_of(review, "moves"), number - 1);
    cJSON *before = NULL, *analysis = NULL;
    if (entry) {
        before = ask_after(pool, API_POSITION, end, number - 1, NULL);
        analysis = ask_after(pool, API_ANALYZE, end, number - 1, member_text(entry, "best_move"));
    }
    if (before && analysis)
        view_turning_point(entry, analysis, before);
    else
        view_position(end);
    cJSON_Delete(analysis);
    cJSON_Delete(before);
}

bool present_answer(Pool *pool, const ApiRequest *request, size_t position_field_count,
                    const char *answer) {
    ApiRequest position_request = *request;
    position_request.route = API_POSITION;
    position_request.query_count = position_field_count;
    cJSON *position = ask(pool, &position_request), *tree = cJSON_Parse(answer);
    bool known = position && tree;
    if (known && request->route == API_ANALYZE)
        view_analysis(tree, position);
    else if (known && request->route == API_SOLVE)
        view_proof(tree, position);
    else if (known)
        present_review(pool, tree, position);
    cJSON_Delete(tree);
    cJSON_Delete(position);
    return known;
}
