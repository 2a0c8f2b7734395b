#include "server/http/bytes.h"

#include <stdlib.h>
#include <string.h>

bool bytes_reserve(Bytes *bytes, size_t extra) {
    size_t needed = bytes->length + extra + 1;
    if (needed <= bytes->capacity)
        return true;
    size_t capacity = needed > 2 * bytes->capacity ? needed : 2 * bytes->capacity;
    char *data = realloc(bytes->data, capacity);
    if (!data)
        return false;
    bytes->data = data;
    bytes->capacity = capacity;
    return true;
}

bool bytes_append(Bytes *bytes, const char *data, size_t length) {
    if (!bytes_reserve(bytes, length))
        return false;
    memcpy(bytes->data + bytes->length, data, length);
    bytes->length += length;
    bytes->data[bytes->length] = '\0';
    return true;
}

void bytes_clear(Bytes *bytes) {
    free(bytes->data);
    *bytes = (Bytes){0};
}
