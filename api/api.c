#include "api/api.h"

#include "api/json_reader.h"
#include "api/route.h"

static RouteOpen *const ROUTES[API_ROUTE_COUNT] = {
    [API_ANALYZE] = analyze_open, [API_POSITION] = position_open, [API_SOLVE] = solve_open,
    [API_REVIEW] = review_open,   [API_BATCH] = batch_open,       [API_GAMES] = games_open,
};

size_t api_reading_bytes(const ApiRequest *request) {
    enum { PLY_BYTES_PER_BYTE = 16 }; // a move of two letters, in a list that doubles
    if (request->body_length == 0)
        return 0;
    return json_tree_bytes(request->body) + request->body_length * PLY_BYTES_PER_BYTE;
}

Task *api_open(const ApiRequest *request, const ApiLimits *limits, Answer *answer) {
    ApiError error;
    Fields fields;
    Opened opened = {0};
    bool is_file;
    cJSON *object = fields_parse(request, &is_file, &error);
    bool accepted = object && fields_collect(&fields, object, request->route, &error) &&
                    (!is_file || fields_add_file(&fields, request, &error)) &&
                    ROUTES[request->route](&fields, limits, &opened, &error);
    cJSON_Delete(object);
    *answer = accepted ? opened.answer : error_answer(&error);
    return opened.task;
}
