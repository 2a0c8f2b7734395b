// The files that are built into the binary: the web board and the OpenAPI description.
#pragma once

#include <stddef.h>

typedef struct {
    const char *path; // as served, such as "/main.js"
    const char *type;
    const char *etag; // from the content, with its quotes
    const unsigned char *bytes;
    size_t length;
} Asset;

// Written by embed.cmake. Ends with a NULL path.
extern const Asset ASSETS[];

// "/" finds index.html. NULL when there is no such file.
const Asset *asset_find(const char *path);
