// The paths that the server answers.
#pragma once

#include <stdbool.h>

#include "api/api.h"

// The API's routes keep their ApiRoute numbers.
typedef enum {
    ROUTE_HEALTH = API_ROUTE_COUNT,
    ROUTE_READY,
    ROUTE_METRICS,
    ROUTE_SPEC,
    ROUTE_WEB, // every file of the web board
    ROUTE_UNKNOWN,
    ROUTE_COUNT,
} RouteId;

typedef struct {
    const char *path;    // also its label in the metrics
    const char *methods; // as in an Allow header
} Route;

extern const Route ROUTES[ROUTE_COUNT];

RouteId route_find(const char *path);
bool route_allows(RouteId route, const char *method);

// Whether the token guards a path, known or not.
bool route_is_guarded(const char *path);
