#include "server/http/ledger.h"

#include <malloc.h>

enum { TRIM_PERIOD_BYTES = 8 << 20 };

// glibc keeps what a thread has freed for that thread's own use, so each in turn could come to
// occupy the whole limit. It also raises both thresholds to 32 MiB and more, unless they are set.
#ifdef __GLIBC__
static void tune_allocator(void) {
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
    mallopt(M_TRIM_THRESHOLD, 1 << 20);
}

static void return_free_memory(void) {
    malloc_trim(0);
}
#else
static void tune_allocator(void) {
}
static void return_free_memory(void) {
}
#endif

void ledger_init(Ledger *ledger, size_t limit) {
    *ledger = (Ledger){.limit = limit};
    pthread_mutex_init(&ledger->lock, NULL);
    tune_allocator();
}

void ledger_destroy(Ledger *ledger) {
    pthread_mutex_destroy(&ledger->lock);
}

static size_t if_small(size_t bytes) {
    return bytes < LEDGER_LARGE_BYTES ? bytes : 0;
}

// A large claim leaves room for a smaller one, so a flood of batches does not shut out a review.
static bool has_room(const Ledger *ledger, size_t held, size_t wanted) {
    size_t others = ledger->total - held, quarter = ledger->limit / 4;
    if (wanted < LEDGER_LARGE_BYTES)
        return others + wanted <= ledger->limit || ledger->small - held + wanted <= quarter;
    size_t margin = wanted - held < quarter / 4 ? wanted - held : quarter / 4;
    return others + wanted + margin <= ledger->limit - quarter || others <= quarter / 2;
}

static bool change(Ledger *ledger, Holding *holding, size_t bytes, bool always) {
    if (bytes < LEDGER_PETTY_BYTES)
        bytes = 0;
    if (bytes == holding->bytes)
        return true;
    pthread_mutex_lock(&ledger->lock);
    size_t held = holding->bytes;
    bool allowed = always || bytes <= held || has_room(ledger, held, bytes);
    if (allowed) {
        holding->bytes = bytes;
        ledger->total += bytes - held;
        ledger->small += if_small(bytes) - if_small(held);
        ledger->released += bytes < held ? held - bytes : 0;
    }
    bool trims = ledger->released >= TRIM_PERIOD_BYTES;
    if (trims)
        ledger->released = 0;
    pthread_mutex_unlock(&ledger->lock);
    if (trims)
        return_free_memory();
    return allowed;
}

bool ledger_try(Ledger *ledger, Holding *holding, size_t bytes) {
    return change(ledger, holding, bytes, false);
}

void ledger_set(Ledger *ledger, Holding *holding, size_t bytes) {
    change(ledger, holding, bytes, true);
}

size_t ledger_total(Ledger *ledger) {
    pthread_mutex_lock(&ledger->lock);
    size_t total = ledger->total;
    pthread_mutex_unlock(&ledger->lock);
    return total;
}
