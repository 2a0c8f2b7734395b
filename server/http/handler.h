// The request handler. It runs on an I/O thread, so it never searches and never waits.
#pragma once

#include <microhttpd.h>

// An MHD_AccessHandlerCallback, for requests that exchange_begin has seen.
enum MHD_Result handler_handle(void *closure, struct MHD_Connection *http, const char *path,
                               const char *method, const char *version, const char *upload,
                               size_t *upload_length, void **context);
