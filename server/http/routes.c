#include "server/http/routes.h"

#include <string.h>

#include "server/assets.h"

#define READ "GET, HEAD, OPTIONS"
#define POST "POST, OPTIONS"

const Route ROUTES[ROUTE_COUNT] = {
    [API_ANALYZE] = {"/v1/analyze", "GET, HEAD, " POST},
    [API_POSITION] = {"/v1/position", POST},
    [API_SOLVE] = {"/v1/solve", POST},
    [API_REVIEW] = {"/v1/review", POST},
    [API_BATCH] = {"/v1/batch", POST},
    [API_GAMES] = {"/v1/games", READ},
    [ROUTE_HEALTH] = {"/healthz", READ},
    [ROUTE_READY] = {"/readyz", READ},
    [ROUTE_METRICS] = {"/metrics", READ},
    [ROUTE_SPEC] = {"/openapi.yaml", READ},
    [ROUTE_WEB] = {"/", READ},
    // A preflight succeeds anywhere, so that a page gets to read the 404.
    [ROUTE_UNKNOWN] = {"other", "GET, HEAD, " POST},
};

RouteId route_find(const char *path) {
    for (RouteId route = 0; route < ROUTE_WEB; route++)
        if (strcmp(path, ROUTES[route].path) == 0)
            return route;
    return asset_find(path) ? ROUTE_WEB : ROUTE_UNKNOWN;
}

bool route_allows(RouteId route, const char *method) {
    for (const char *name = ROUTES[route].methods; *name; name += strspn(name, ", ")) {
        size_t length = strcspn(name, ",");
        if (strncmp(name, method, length) == 0 && method[length] == '\0')
            return true;
        name += length;
    }
    return false;
}

bool route_is_guarded(const char *path) {
    return strncmp(path, "/v1/", strlen("/v1/")) == 0 ||
           strcmp(path, ROUTES[ROUTE_METRICS].path) == 0;
}
