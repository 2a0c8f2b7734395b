// Entity tags for answers that depend on nothing but the request, the build and the settings.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "server/settings.h"

enum { ETAG_BYTES = sizeof "W/\"0123456789abcdef\"" };

// The same on every replica of one build whose settings give the same answers.
uint64_t etag_edition(const Settings *settings);

uint64_t etag_digest(uint64_t edition, const char *target);

// Weak, because timings differ between two such answers. It needs no answer to be worked out, so
// revalidation costs no search.
void etag_make(uint64_t digest, char etag[ETAG_BYTES]);

// The weak comparison with an If-None-Match header, which may be NULL.
bool etag_matches(const char *etag, const char *if_none_match);
