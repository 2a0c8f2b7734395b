// Which web pages may read the server's answers. A list is "*", empty, or comma-separated origins.
#pragma once

#include <stdbool.h>

bool cors_list_is_valid(const char *list);

// Whether one of the list's origins is `origin`. If so it holds only a valid list's characters, and
// is safe in a header.
bool cors_list_has(const char *list, const char *origin);
