// Counts the memory that requests hold, against --max-buffered-mb. Any thread may call these.
#pragma once

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

// A holding below this is not counted, and so is never refused: connections are limited too.
enum { LEDGER_PETTY_BYTES = 4 << 10, LEDGER_LARGE_BYTES = 256 << 10 };

// What one request holds. It starts zeroed, and is set to 0 before it is freed.
typedef struct {
    atomic_size_t bytes;
} Holding;

typedef struct {
    size_t limit;
    pthread_mutex_t lock;
    size_t total;
    size_t small;    // the part of the total in holdings that are not large
    size_t released; // since freed memory last went back to the system
} Ledger;

// Before any thread starts, since it also tunes the allocator.
void ledger_init(Ledger *ledger, size_t limit);
void ledger_destroy(Ledger *ledger);

// False, with nothing changed, if the holding would grow and there is no room. Large holdings leave
// a quarter of the limit to small ones; but one that is nearly alone may pass the limit, so that
// every legal request can be served.
bool ledger_try(Ledger *ledger, Holding *holding, size_t bytes);
// For memory that is in use already, room or no room.
void ledger_set(Ledger *ledger, Holding *holding, size_t bytes);

size_t ledger_total(Ledger *ledger);
