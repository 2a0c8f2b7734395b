// Writes a file by way of a draft, so that a run that is stopped leaves the old one whole.
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>

// After a failure, errno says why.
static inline bool save_whole(const char *path, const void *data, size_t bytes) {
    char draft[PATH_MAX + sizeof ".part"];
    snprintf(draft, sizeof draft, "%s.part", path);
    FILE *file = fopen(draft, "wb");
    if (!file)
        return false;
    bool written = fwrite(data, bytes, 1, file) == 1;
    return fclose(file) == 0 && written && rename(draft, path) == 0;
}
