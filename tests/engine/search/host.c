#include "tests/engine/search/host.h"

Workspace *host_workspace;

void host_open(void) {
    host_workspace = workspace_create(0);
}

void host_close(void) {
    workspace_destroy(host_workspace);
}

double host_tick(void *clock) {
    return ++*(double *)clock;
}

StopReason host_shut_down(void *host) {
    (void)host;
    return STOP_SHUTDOWN;
}
