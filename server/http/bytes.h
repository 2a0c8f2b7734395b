// A growing run of bytes, kept NUL-terminated. It starts zeroed.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    char *data;
    size_t length, capacity;
} Bytes;

// Makes sure that appending `extra` bytes will succeed. Both are false when out of memory.
bool bytes_reserve(Bytes *bytes, size_t extra);
bool bytes_append(Bytes *bytes, const char *data, size_t length);

void bytes_clear(Bytes *bytes);
