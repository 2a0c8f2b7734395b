// The controller's end of the Go Text Protocol.
#pragma once

#include "tools/match/process.h"

typedef enum { REPLY_SUCCESS, REPLY_FAILURE, REPLY_LATE, REPLY_CLOSED } ReplyStatus;

typedef struct {
    ReplyStatus status;
    char text[PROCESS_LINE_BYTES]; // its lines, trimmed and joined by spaces, as far as they fit
} Reply;

// Sends one command and waits for the whole reply. What a program prints before it is passed over.
Reply client_ask(Process *process, double patience_ms, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// Asks the program to quit, and ends it if it does not.
void client_quit(Process *process);
