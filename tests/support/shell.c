#include "tests/support/shell.h"

#include <criterion/criterion.h>
#include <ftw.h>
#include <pty.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/data.h"

static ShellRun latest;

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static char *read_all(FILE *file) {
    char *text = NULL;
    size_t length;
    FILE *copy = open_memstream(&text, &length);
    for (int byte; (byte = getc(file)) != EOF;)
        putc(byte, copy);
    fclose(copy);
    fclose(file);
    return text;
}

static void become_shell(const char *folder, const char *script) {
    char *path;
    if (chdir(folder) == 0 && asprintf(&path, "%s:%s:%s", test_build_path(".").text,
                                       test_build_path("tools").text, getenv("PATH")) > 0) {
        setenv("PATH", path, true);
        setenv("SOURCE", test_source_path(".").text, true);
        setenv("TERM", "xterm-256color", true);
        unsetenv("NO_COLOR");
        execlp("bash", "bash", "-c", script, (char *)NULL);
    }
    _exit(127);
}

static ShellRun run(const char *script, bool on_terminal) {
    char folder[] = "/tmp/tengen-test-XXXXXX";
    FILE *err = tmpfile();
    int output[2];
    cr_assert(mkdtemp(folder) && err && (on_terminal || pipe(output) == 0));
    pid_t child = on_terminal ? forkpty(&output[0], NULL, NULL, NULL) : fork();
    cr_assert_geq(child, 0);
    if (child == 0) {
        if (!on_terminal &&
            (!freopen("/dev/null", "r", stdin) || dup2(output[1], STDOUT_FILENO) < 0 ||
             dup2(fileno(err), STDERR_FILENO) < 0))
            _exit(127);
        become_shell(folder, script);
    }
    if (!on_terminal)
        close(output[1]);
    free(latest.out);
    free(latest.err);
    latest.out = read_all(fdopen(output[0], "r"));
    int status;
    cr_assert_eq(waitpid(child, &status, 0), child);
    cr_assert_eq(fseek(err, 0, SEEK_SET), 0);
    latest.err = read_all(err);
    latest.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    // A sanitizer's finding in the middle of a pipe changes no exit code.
    const char *complaints = on_terminal ? latest.out : latest.err;
    cr_assert(!strstr(complaints, "Sanitizer") && !strstr(complaints, "runtime error"), "%s",
              complaints);
    return latest;
}

ShellRun shell_run(const char *format, ...) {
    char *script;
    va_list arguments;
    va_start(arguments, format);
    cr_assert_geq(vasprintf(&script, format, arguments), 0);
    va_end(arguments);
    ShellRun result = run(script, false);
    free(script);
    return result;
}

ShellRun shell_run_on_terminal(const char *script) {
    return run(script, true);
}

void shell_expect_refusals(const char *command, const Refusal *refusals, size_t count) {
    for (const Refusal *refusal = refusals; refusal < refusals + count; refusal++) {
        ShellRun result = shell_run("%s %s", command, refusal->arguments);
        cr_expect_eq(result.status, refusal->status, "%s: %d", refusal->arguments, result.status);
        EXPECT_TEXT(result.err, refusal->complaint);
        cr_expect_str_empty(result.out);
    }
}
