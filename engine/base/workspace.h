// The memory and the threads that a host lends to its searches, so that a search allocates nothing
// and cannot fail. A search never reads what an earlier one left, unless its request asks to keep
// the table.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum {
    WORKSPACE_SCRATCH_BYTES = 10 << 20,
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

// How a search borrows threads. The engine starts none: it offers a job, and the host's idle
// threads run it for as long as they can be spared.

// Helps with `job` until the search ends or `called_away(helper)` returns true.
typedef void TeamHelp(void *job, Workspace *own, bool (*called_away)(void *helper), void *helper);

typedef struct {
    // From now on up to `helpers` threads at a time may call `help(job, ...)`. Does not block.
    void (*open)(void *host, TeamHelp *help, void *job, int helpers);
    // Admits no more helpers, and returns once every call of `help` has returned.
    void (*close)(void *host);
    void *host;
} Team;
