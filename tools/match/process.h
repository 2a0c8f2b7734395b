// A child process that talks in lines of text.
#pragma once

#include <stdbool.h>
#include <sys/types.h>

enum { PROCESS_LINE_BYTES = 4096 };

// All zeros is a process that is not running.
typedef struct {
    pid_t pid;
    int input, output;
    char buffer[PROCESS_LINE_BYTES];
    size_t held;
} Process;

typedef enum { LINE_READ, LINE_LATE, LINE_CLOSED } LineStatus;

// For a referee: a first Ctrl-C calls `stop`, so that the games under way can finish, and a second
// one kills. Writing to a process that has gone does no harm.
void process_catch_signals(void (*stop)(int signal_number));

// `command` is a program and its arguments, quoted as for the shell. The process dies with the
// thread that started it.
bool process_start(Process *process, const char *command);

// Gives the process `patience_ms` to exit by itself, then kills it.
void process_stop(Process *process, double patience_ms);

// A process that has gone shows at the next read.
void process_send(Process *process, const char *format, ...) __attribute__((format(printf, 2, 3)));

// The next line without its ending. An overlong line comes in pieces.
LineStatus process_read_line(Process *process, double deadline_ms, char line[PROCESS_LINE_BYTES]);

// Waits until none of its threads is running, or for `patience_ms`.
void process_settle(const Process *process, double patience_ms);

// Of all its threads. Exact once it has settled.
double process_cpu_ms(const Process *process);
