// The target of a request line.
#pragma once

#include <microhttpd.h>

// The path and query: past the scheme and host, if the target is a whole URL.
const char *target_origin_form(const char *target);

// For MHD_OPTION_UNESCAPE_CALLBACK. A `%` that starts no escape stays as it is, where
// libmicrohttpd 1.0.1's own decoder may drop the whole value.
size_t target_unescape(void *closure, struct MHD_Connection *http, char *text);
