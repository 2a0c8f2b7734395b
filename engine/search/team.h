// How a search borrows threads. The engine starts none: it offers a job, and the host's idle
// threads run it for as long as they can be spared.
#pragma once

#include <stdbool.h>

#include "engine/search/workspace.h"

// Helps with `job` until the search ends or `called_away(helper)` returns true.
typedef void TeamHelp(void *job, Workspace *own, bool (*called_away)(void *helper), void *helper);

typedef struct {
    // From now on up to `helpers` threads at a time may call `help(job, ...)`. Does not block.
    void (*open)(void *host, TeamHelp *help, void *job, int helpers);
    // Admits no more helpers, and returns once every call of `help` has returned.
    void (*close)(void *host);
    void *host;
} Team;
