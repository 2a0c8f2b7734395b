// The memory that one thread lends to its searches, so that a search allocates nothing and cannot
// fail. A search never reads what an earlier one left, unless its request asks to keep the table.
#pragma once

#include <stddef.h>

enum {
    WORKSPACE_SCRATCH_BYTES = 8 << 20,
    WORKSPACE_MIN_TABLE_BYTES = 1 << 20,
    WORKSPACE_ALIGNMENT = 64,
};

typedef struct {
    void *scratch; // WORKSPACE_SCRATCH_BYTES for a search's own state
    void *table;   // hash memory
    size_t table_bytes;
} Workspace;

// Both areas start zeroed, and take up memory only once they are touched. NULL when out of memory.
Workspace *workspace_create(size_t table_bytes);
void workspace_destroy(Workspace *workspace);

// Forgets what searches that keep the table have stored in it.
void workspace_clear(Workspace *workspace);
