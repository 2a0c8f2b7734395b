#include "server/http/cors.h"

#include <string.h>
#include <strings.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
#define SEPARATORS ", "

// A browser sends scheme://host[:port]. An entry with a path, even "/", would never match.
static bool is_origin(const char *text, size_t length) {
    size_t scheme = strspn(text, LETTERS "+-.");
    if (scheme == 0 || strncmp(text + scheme, "://", 3) != 0)
        return false;
    size_t host = strspn(text + scheme + 3, LETTERS "-._:[]");
    return host > 0 && scheme + 3 + host == length;
}

// Moves `*cursor` to the start of the next entry, and returns its length: 0 at the end.
static size_t next_entry(const char **cursor) {
    *cursor += strspn(*cursor, SEPARATORS);
    return strcspn(*cursor, SEPARATORS);
}

bool cors_list_is_valid(const char *list) {
    if (strcmp(list, "*") == 0)
        return true;
    for (size_t length; (length = next_entry(&list)) > 0; list += length)
        if (!is_origin(list, length))
            return false;
    return true;
}

bool cors_list_has(const char *list, const char *origin) {
    for (size_t length; (length = next_entry(&list)) > 0; list += length)
        if (strlen(origin) == length && strncasecmp(list, origin, length) == 0)
            return true;
    return false;
}
