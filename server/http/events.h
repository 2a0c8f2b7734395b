// Server-sent events that wait for their reader. It starts zeroed, and has no lock of its own.
#pragma once

#include "server/http/bytes.h"

enum { EVENTS_BACKLOG_BYTES = 256 << 10 };

typedef struct {
    Bytes text;
    size_t sent;
    unsigned last_id;
} Events;

// `json` is one line. False when out of memory.
bool events_add(Events *events, const char *name, const char *json, size_t length);

// The same, but drops the event if `json` is NULL or the reader is EVENTS_BACKLOG_BYTES behind. Its
// id is used up either way, so that the reader can tell.
bool events_offer(Events *events, const char *name, const char *json, size_t length);

// Moves up to `capacity` bytes to `out`, and says how many.
size_t events_take(Events *events, char *out, size_t capacity);
