// Runs the built programs as a user would, from a shell.
#pragma once

typedef struct {
    int status; // the exit code
    char *out, *err;
} ShellRun;

// The script finds `tengen` and the tools on its PATH and the checkout in $SOURCE, and runs in an
// empty folder with no input. The texts are good until the next run.
ShellRun shell_run(const char *format, ...) __attribute__((format(printf, 1, 2)));

// The same, with a terminal for all three streams; everything printed is in `out`.
ShellRun shell_run_on_terminal(const char *script);

#define expect_text(text, part)                                                                    \
    cr_expect(strstr(text, part), "no \"%s\" in:\n%s", (const char *)(part), (text))
#define expect_no_text(text, part)                                                                 \
    cr_expect(!strstr(text, part), "\"%s\" is in:\n%s", (const char *)(part), (text))
