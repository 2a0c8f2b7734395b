#include "api/api.h"

#include "api/route.h"

static RouteOpen *const ROUTES[API_ROUTE_COUNT] = {
    [API_ANALYZE] = analyze_open, [API_POSITION] = position_open, [API_SOLVE] = solve_open,
    [API_REVIEW] = review_open,   [API_BATCH] = batch_open,       [API_GAMES] = games_open,
};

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
