#include "server/http/events.h"

#include <stdio.h>
#include <string.h>

static void drop_sent(Events *events) {
    if (events->sent == 0)
        return;
    events->text.length -= events->sent;
    memmove(events->text.data, events->text.data + events->sent, events->text.length);
    events->sent = 0;
}

bool events_add(Events *events, const char *name, const char *json, size_t length) {
    char head[64];
    size_t head_length =
        (size_t)snprintf(head, sizeof head, "id: %u\nevent: %s\ndata: ", ++events->last_id, name);
    drop_sent(events);
    return bytes_reserve(&events->text, head_length + length + 2) &&
           bytes_append(&events->text, head, head_length) &&
           bytes_append(&events->text, json, length) && bytes_append(&events->text, "\n\n", 2);
}

bool events_offer(Events *events, const char *name, const char *json, size_t length) {
    if (json && events->text.length - events->sent < EVENTS_BACKLOG_BYTES)
        return events_add(events, name, json, length);
    events->last_id++;
    return false;
}

size_t events_take(Events *events, char *out, size_t capacity) {
    size_t length = events->text.length - events->sent;
    if (length > capacity)
        length = capacity;
    if (length > 0)
        memcpy(out, events->text.data + events->sent, length);
    events->sent += length;
    return length;
}
