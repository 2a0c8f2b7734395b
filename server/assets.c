#include "server/assets.h"

#include <string.h>

const Asset *asset_find(const char *path) {
    if (strcmp(path, "/") == 0)
        path = "/index.html";
    for (const Asset *asset = ASSETS; asset->path; asset++)
        if (strcmp(path, asset->path) == 0)
            return asset;
    return NULL;
}
