// Runs the built programs as a user would, from a shell.
#pragma once

#include <stddef.h>

typedef struct {
    int status; // the exit code
    char *out, *err;
} ShellRun;

// The script finds `tengen` and the tools on its PATH and the checkout in $SOURCE, and runs in an
// empty folder with no input. The texts are good until the next run.
ShellRun shell_run(const char *format, ...) __attribute__((format(printf, 1, 2)));

// The same, with a terminal for all three streams; everything printed is in `out`.
ShellRun shell_run_on_terminal(const char *script);

typedef struct {
    const char *arguments, *complaint;
    int status;
} Refusal;

// With each one's arguments the command must exit so, complain so, and print no answer.
void shell_expect_refusals(const char *command, const Refusal *refusals, size_t count);
#define EXPECT_REFUSALS(command, array)                                                            \
    shell_expect_refusals(command, array, sizeof(array) / sizeof *(array))

#define EXPECT_TEXT(text, part)                                                                    \
    cr_expect(strstr(text, part), "no \"%s\" in:\n%s", (const char *)(part), (text))
#define EXPECT_NO_TEXT(text, part)                                                                 \
    cr_expect(!strstr(text, part), "\"%s\" is in:\n%s", (const char *)(part), (text))
