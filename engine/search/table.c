#include "engine/search/table.h"

#include <assert.h>
#include <limits.h>
#include <string.h>

typedef union {
    TableEntry fields;
    uint64_t bits;
} Packed;

static_assert(sizeof(TableEntry) == sizeof(uint64_t), "an entry is one atomic word");

enum {
    AGES = 64,
    STALE_PENALTY = 6 * TABLE_DEPTH_STEPS,
    SHALLOWER_ALLOWED = 3 * TABLE_DEPTH_STEPS
};

Table table_in(void *memory, size_t bytes, unsigned age) {
    return (Table){memory, bytes / sizeof(TableBucket), age % AGES};
}

void table_clear(const Table *table) {
    memset(table->buckets, 0, table->bucket_count * sizeof(TableBucket));
}

static bool read_slot(TableBucket *bucket, int slot, uint64_t key, Packed *packed) {
    packed->bits = atomic_load_explicit(&bucket->slots[slot].entry, memory_order_relaxed);
    uint64_t check = atomic_load_explicit(&bucket->slots[slot].check, memory_order_relaxed);
    return (check ^ packed->bits) == key;
}

bool table_probe(const Table *table, uint64_t key, TableEntry *entry) {
    TableBucket *bucket = table_bucket(table, key);
    for (int slot = 0; slot < TABLE_BUCKET_SLOTS; slot++) {
        Packed packed;
        if (read_slot(bucket, slot, key, &packed)) {
            *entry = packed.fields;
            return true;
        }
    }
    return false;
}

static int worth_keeping(const Table *table, TableEntry entry) {
    if (entry.bound == BOUND_NONE)
        return INT_MIN;
    return entry.depth - (entry.age == table->age ? 0 : STALE_PENALTY);
}

void table_store(const Table *table, uint64_t key, TableEntry entry) {
    TableBucket *bucket = table_bucket(table, key);
    int victim = 0;
    int least = INT_MAX;
    for (int slot = 0; slot < TABLE_BUCKET_SLOTS; slot++) {
        Packed old;
        if (read_slot(bucket, slot, key, &old)) {
            if (entry.bound != BOUND_EXACT && entry.depth + SHALLOWER_ALLOWED < old.fields.depth)
                return;
            entry.move = entry.move ? entry.move : old.fields.move;
            victim = slot;
            break;
        }
        int worth = worth_keeping(table, old.fields);
        victim = worth < least ? slot : victim;
        least = worth < least ? worth : least;
    }
    entry.age = table->age % AGES;
    uint64_t bits = (Packed){.fields = entry}.bits;
    atomic_store_explicit(&bucket->slots[victim].entry, bits, memory_order_relaxed);
    atomic_store_explicit(&bucket->slots[victim].check, key ^ bits, memory_order_relaxed);
}
