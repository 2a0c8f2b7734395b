#include "tests/http/harness.h"

#include <ctype.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_WORDS = 64 };

typedef struct {
    pid_t pid;
    int output, errors;
} Process;

static Process server;
static int port;

void *keep(void *memory) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static void **volatile newest; // a chain of pairs: the pair before, and the memory
    void **pair = malloc(2 * sizeof *pair);
    pthread_mutex_lock(&lock);
    pair[0] = newest;
    pair[1] = memory;
    newest = pair;
    pthread_mutex_unlock(&lock);
    return memory;
}

const char *text_of(const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&text, format, arguments) < 0)
        abort();
    va_end(arguments);
    return keep(text);
}

const char *repeated(const char *piece, int count) {
    char *text = keep(calloc(strlen(piece) * (size_t)count + 1, 1));
    for (char *end = text; count > 0; count--)
        end = stpcpy(end, piece);
    return text;
}

static const char *path_of(int descriptor) {
    return text_of("/proc/%d/fd/%d", getpid(), descriptor);
}

const char *file_holding(const char *content) {
    int file = memfd_create("file", MFD_CLOEXEC);
    cr_assert_eq(write(file, content, strlen(content)), (ssize_t)strlen(content));
    return path_of(file);
}

// What the file holds now, however it grows meanwhile.
static char *content_of(int descriptor) {
    size_t size = (size_t)lseek(descriptor, 0, SEEK_CUR);
    char *text = keep(calloc(size + 1, 1));
    return pread(descriptor, text, size, 0) >= 0 ? text : NULL;
}

cJSON *json_of(const char *text) {
    return keep(cJSON_ParseWithOpts(text, NULL, true));
}

static const cJSON *json_at(const cJSON *json, const char *path) {
    char *rest = keep(strdup(path));
    while (rest)
        json = cJSON_GetObjectItemCaseSensitive(json, strsep(&rest, "."));
    return json;
}

const char *json_text(const cJSON *json, const char *path) {
    const char *text = cJSON_GetStringValue(json_at(json, path));
    return text ? text : "";
}

double json_number(const cJSON *json, const char *path) {
    return cJSON_GetNumberValue(json_at(json, path));
}

// The child sees the given variables and the sanitizers' options, and none of the caller's others.
static Process spawn(const char *words, int output) {
    char *chosen = getenv("TENGEN_BINARY");
    char *arguments[MAX_WORDS] = {chosen ? chosen : TENGEN_BINARY};
    char *variables[MAX_WORDS] = {NULL};
    int argument_count = 1;
    int variable_count = 0;
    for (char *rest = keep(strdup(words)), *word; (word = strsep(&rest, " "));) {
        if (isupper(word[0]) && strchr(word, '='))
            variables[variable_count++] = word;
        else if (word[0])
            arguments[argument_count++] = word;
    }
    for (char **variable = environ; *variable; variable++)
        if (strstr(*variable, "SAN_OPTIONS="))
            variables[variable_count++] = *variable;
    Process process = {.output = output, .errors = memfd_create("errors", MFD_CLOEXEC)};
    process.pid = fork();
    cr_assert_geq(process.pid, 0);
    if (process.pid == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        dup2(process.output, STDOUT_FILENO);
        dup2(process.errors, STDERR_FILENO);
        execve(arguments[0], arguments, variables);
        perror(arguments[0]);
        _exit(127);
    }
    return process;
}

// The exit status as a shell gives it. A process that will not end is killed.
static int reap(Process *process) {
    int status = 0;
    double deadline_ms = clock_now_ms() + 2 * PATIENCE_MS;
    while (waitpid(process->pid, &status, WNOHANG) == 0) {
        if (clock_now_ms() > deadline_ms)
            kill(process->pid, SIGKILL);
        clock_sleep_ms(5);
    }
    process->pid = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

Outcome run_tengen(const char *words) {
    Process process = spawn(words, memfd_create("output", MFD_CLOEXEC));
    int status = reap(&process);
    return (Outcome){status, content_of(process.output), content_of(process.errors)};
}

static void launch(const char *words, int output) {
    cr_assert_eq(server.pid, 0, "a server is already running");
    if (port) {
        close(server.output);
        close(server.errors);
    }
    server = spawn(text_of("serve --port 0 %s", words), output);
}

static void note_port(const cJSON *first_line) {
    const char *colon = strrchr(json_text(first_line, "url"), ':');
    cr_assert_not_null(colon);
    port = (int)strtol(colon + 1, NULL, 10);
}

void server_start(const char *words) {
    launch(words, memfd_create("log", MFD_CLOEXEC));
    note_port(server_await_log("event", "listening"));
}

void server_start_with_stuck_log(const char *words) {
    int ends[2];
    cr_assert_eq(pipe(ends), 0);
    launch(words, ends[1]);
    char line[512] = "";
    cr_assert_gt(read(ends[0], line, sizeof line - 1), 0);
    note_port(json_of(line));
}

int server_port(void) {
    return port;
}

void server_signal(int signal) {
    cr_assert_gt(server.pid, 0);
    kill(server.pid, signal);
}

static const char *exit_fault(void) {
    int status = reap(&server);
    const char *errors = content_of(server.errors);
    return status == 0 && !errors[0] ? NULL : text_of("the server exited %d:\n%s", status, errors);
}

void server_expect_exit(void) {
    const char *fault = exit_fault();
    cr_assert_null(fault, "%s", fault);
}

void server_stop(void) {
    server_signal(SIGTERM);
    server_expect_exit();
}

void harness_finish(void) {
    if (server.pid == 0)
        return;
    kill(server.pid, SIGTERM);
    kill(server.pid, SIGINT); // the second signal cuts the searches short
    const char *fault = exit_fault();
    if (!fault)
        return;
    // Criterion counts a test as passed when an assertion fails in its `.fini`; a crash fails the
    // run.
    fprintf(stderr, "after %s: %s\n", criterion_current_test->name, fault);
    abort();
}

const cJSON *server_log(void) {
    cJSON *lines = keep(cJSON_CreateArray());
    char *rest = content_of(server.output);
    while (strchr(rest, '\n')) {
        const char *line = strsep(&rest, "\n");
        cJSON *json = cJSON_ParseWithOpts(line, NULL, true);
        const char *letter = line;
        while (isprint((unsigned char)*letter))
            letter++;
        if (!json || *letter)
            cr_assert_fail("not a line of printable JSON: %s", line);
        cJSON_AddItemToArray(lines, json);
    }
    return lines;
}

const cJSON *server_await_log(const char *field, const char *text) {
    for (double end_ms = clock_now_ms() + PATIENCE_MS; clock_now_ms() < end_ms; clock_sleep_ms(10))
        for (const cJSON *line = server_log()->child; line; line = line->next)
            if (strcmp(json_text(line, field), text) == 0)
                return line;
    cr_assert_fail("no log line has %s %s\n%s", field, text, content_of(server.errors));
    return NULL;
}
