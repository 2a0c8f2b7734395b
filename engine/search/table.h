// The hash table. Threads share it without locks: an entry is stored beside its key XOR itself, so
// that one torn by two writers matches no key.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum { BOUND_NONE, BOUND_UPPER, BOUND_LOWER, BOUND_EXACT } Bound;

enum { TABLE_BUCKET_SLOTS = 4, TABLE_DEPTH_STEPS = 4 };

typedef struct {
    uint16_t move;
    int16_t score; // a win or loss counts its plies from this position
    int16_t evaluation;
    uint8_t depth; // in TABLE_DEPTH_STEPS a ply
    uint8_t bound : 2;
    uint8_t age : 6;
} TableEntry;

typedef struct {
    struct {
        _Atomic uint64_t check;
        _Atomic uint64_t entry;
    } slots[TABLE_BUCKET_SLOTS];
} TableBucket;

typedef struct {
    TableBucket *buckets;
    uint64_t bucket_count;
    unsigned age; // entries of another age come from earlier searches, and are replaced first
} Table;

Table table_in(void *memory, size_t bytes, unsigned age);
void table_clear(const Table *table);
bool table_probe(const Table *table, uint64_t key, TableEntry *entry);
void table_store(const Table *table, uint64_t key, TableEntry entry);

static inline TableBucket *table_bucket(const Table *table, uint64_t key) {
    return &table->buckets[(key >> 32) * table->bucket_count >> 32];
}
