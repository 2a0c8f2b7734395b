#include "server/settings.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "engine/search/analysis.h"
#include "server/cpus.h"
#include "server/http/cors.h"

#define PREFIX "TENGEN_"

enum { NAME_BYTES = 48, MAX_WORKERS = 1024, DAY_MS = 86400000, ALLOWED_CPUS = -1 };

#define TRILLION INT64_C(1000000000000)

typedef struct {
    const char *flag;
    size_t offset;
    int64_t minimum, maximum, number;
    const char *text; // a text setting's default; NULL for a number
    bool (*valid)(const char *text);
    const char *help;
} Setting;

static bool is_filled(const char *text) {
    return text[0] != '\0';
}

static bool is_log_choice(const char *text) {
    return strcmp(text, "requests") == 0 || strcmp(text, "events") == 0;
}

#define NUMBER(flag, field, minimum, maximum, initial, help)                                       \
    { flag, offsetof(Settings, field), minimum, maximum, initial, NULL, NULL, help }
#define TEXT(flag, field, initial, valid, help)                                                    \
    { flag, offsetof(Settings, field), 0, 0, 0, initial, valid, help }

static const Setting table[] = {
    TEXT("host", host, "127.0.0.1", is_filled,
         "the address to listen on; 0.0.0.0 or :: for every interface"),
    NUMBER("port", port, 0, 65535, 8080, "the port to listen on; 0 picks a free one"),
    NUMBER("workers", workers, 1, MAX_WORKERS, ALLOWED_CPUS,
           "searches that run at the same moment"),
    NUMBER("io-threads", io_threads, 1, 64, 2, "threads that read requests and write answers"),
    NUMBER("queue", queue, 0, 100000, 64, "requests that may wait for a worker; more get 503"),
    NUMBER(
        "hash-mb", hash_mb, 1, 65536, 16,
        "each search's hash memory, in MiB; up to 3 searches a worker, and 1 more, are under way"),
    NUMBER("max-connections", max_connections, 1, 1000000, 1000,
           "open connections; more evict idle ones, or wait"),
    NUMBER("max-body-bytes", max_body_bytes, 1, 1 << 30, 1 << 20, "the largest request body"),
    NUMBER("max-buffered-mb", max_buffered_mb, 1, 65536, 64,
           "memory for all bodies, queued requests and answers, in MiB"),
    NUMBER("max-time-ms", limits.max_time_ms, 1, DAY_MS, API_DEFAULT_MAX_TIME_MS,
           "the longest search"),
    NUMBER("max-nodes", limits.max_nodes, 1, TRILLION, API_DEFAULT_MAX_NODES,
           "the largest node budget"),
    NUMBER("max-threads", limits.max_threads, 1, MAX_WORKERS, API_DEFAULT_MAX_THREADS,
           "the largest `threads`"),
    NUMBER("max-lines", limits.max_lines, 1, ANALYSIS_MAX_LINES, API_DEFAULT_MAX_LINES,
           "the largest `multipv`"),
    NUMBER("max-batch", limits.max_batch, 1, 1000000, API_DEFAULT_MAX_BATCH,
           "the most requests in a batch"),
    NUMBER("max-game-moves", limits.max_game_moves, 1, 100000, API_DEFAULT_MAX_GAME_MOVES,
           "the most moves in a game"),
    NUMBER("max-total-time-ms", limits.max_total_time_ms, 1, DAY_MS, API_DEFAULT_MAX_TOTAL_TIME_MS,
           "the longest batch or review"),
    NUMBER("max-total-nodes", limits.max_total_nodes, 1, TRILLION, API_DEFAULT_MAX_TOTAL_NODES,
           "the most nodes in a batch or review"),
    NUMBER("idle-timeout-ms", idle_timeout_ms, 1, DAY_MS, 65000,
           "time for a client to read an answer, and then to begin its next request"),
    NUMBER("request-timeout-ms", request_timeout_ms, 1, DAY_MS, 10000,
           "time for a client to begin its first request, and to send a whole request"),
    NUMBER("drain-delay-ms", drain_delay_ms, 0, DAY_MS, 0,
           "time to keep taking work after SIGTERM"),
    NUMBER("drain-timeout-ms", drain_timeout_ms, 0, DAY_MS, 5000,
           "time for accepted work to finish after that, before it is cut short"),
    NUMBER("cache-seconds", cache_seconds, 0, 31536000, 3600,
           "how long a cache may keep a repeatable GET answer"),
    TEXT("cors-origins", cors_origins, "*", cors_list_is_valid,
         "*, empty for none, or origins such as https://a.example,http://localhost:3000"),
    TEXT("token-file", token_file, "", NULL,
         "a file with the bearer token that guards /v1/* and /metrics"),
    TEXT("log", log, "requests", is_log_choice,
         "`requests` for a line per request, or `events` for start and stop alone"),
};

static const Setting *const table_end = table + sizeof table / sizeof *table;

__attribute__((format(printf, 2, 3))) static bool fail(SettingsError *error, const char *format,
                                                       ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return false;
}

static const char *variable_name(const Setting *setting, char name[NAME_BYTES]) {
    snprintf(name, NAME_BYTES, PREFIX "%s", setting->flag);
    for (char *letter = name; *letter; letter++)
        *letter = (char)(*letter == '-' ? '_' : toupper(*letter));
    return name;
}

static bool spells(const char *text, size_t length, const char *name) {
    return strlen(name) == length && strncmp(text, name, length) == 0;
}

static int64_t default_number(const Setting *setting) {
    if (setting->number != ALLOWED_CPUS)
        return setting->number;
    int cpus = cpus_allowed();
    return cpus < setting->maximum ? cpus : setting->maximum;
}

static void store(Settings *settings, const Setting *setting, const char *text, int64_t number) {
    void *field = (char *)settings + setting->offset;
    if (setting->text)
        *(const char **)field = text;
    else
        *(int64_t *)field = number;
}

// `source` is the flag or the variable, for the message.
static bool assign(Settings *settings, const Setting *setting, const char *source, const char *text,
                   SettingsError *error) {
    char *end = NULL;
    errno = 0;
    int64_t number = strtoll(text, &end, 10);
    bool in_range = isdigit((unsigned char)text[0]) && *end == '\0' && errno == 0 &&
                    number >= setting->minimum && number <= setting->maximum;
    if (!setting->text && !in_range)
        return fail(error, "%s must be a whole number from %" PRId64 " to %" PRId64 ", not '%.60s'",
                    source, setting->minimum, setting->maximum, text);
    if (setting->valid && !setting->valid(text))
        return fail(error, "%s cannot be '%.100s'; it takes %s", source, text, setting->help);
    store(settings, setting, text, number);
    return true;
}

static const Setting *find_flag(const char *argument, size_t length) {
    if (strncmp(argument, "--", 2) != 0)
        return NULL;
    for (const Setting *setting = table; setting < table_end; setting++)
        if (spells(argument + 2, length - 2, setting->flag))
            return setting;
    return NULL;
}

static bool read_flags(Settings *settings, int argc, char **argv, bool *given,
                       SettingsError *error) {
    for (int i = 1; i < argc; i++) {
        const char *argument = argv[i];
        size_t length = strcspn(argument, "=");
        const Setting *setting = find_flag(argument, length);
        if (!setting)
            return fail(error, "unknown option '%.60s'", argument);
        char source[NAME_BYTES];
        snprintf(source, sizeof source, "--%s", setting->flag);
        if (argument[length] != '=' && ++i == argc)
            return fail(error, "%s needs a value", source);
        const char *text = argument[length] == '=' ? argument + length + 1 : argv[i];
        if (!assign(settings, setting, source, text, error))
            return false;
        given[setting - table] = true;
    }
    return true;
}

bool settings_read(Settings *settings, int argc, char **argv, SettingsError *error) {
    bool given[sizeof table / sizeof *table] = {false};
    if (!read_flags(settings, argc, argv, given, error))
        return false;
    for (const Setting *setting = table; setting < table_end; setting++) {
        if (given[setting - table])
            continue;
        char name[NAME_BYTES];
        const char *text = getenv(variable_name(setting, name));
        if (!text)
            store(settings, setting, setting->text, default_number(setting));
        else if (!assign(settings, setting, name, text, error))
            return false;
    }
    if (settings->max_body_bytes > settings->max_buffered_mb << 20)
        return fail(error, "--max-body-bytes must fit in --max-buffered-mb (%" PRId64 " MiB)",
                    settings->max_buffered_mb);
    return true;
}

void settings_print_help(FILE *out) {
    for (const Setting *setting = table; setting < table_end; setting++) {
        char name[NAME_BYTES];
        fprintf(out, "  --%-20s%s (", setting->flag, variable_name(setting, name));
        if (setting->text)
            fprintf(out, "default %s", setting->text[0] ? setting->text : "none");
        else
            fprintf(out, "%" PRId64 " to %" PRId64 ", default %s%" PRId64, setting->minimum,
                    setting->maximum, setting->number == ALLOWED_CPUS ? "the CPUs allowed: " : "",
                    default_number(setting));
        fprintf(out, ")\n      %s\n", setting->help);
    }
}

bool settings_is_stray_variable(const char *assignment) {
    char name[NAME_BYTES];
    for (const Setting *setting = table; setting < table_end; setting++)
        if (spells(assignment, strcspn(assignment, "="), variable_name(setting, name)))
            return false;
    return strncmp(assignment, PREFIX, strlen(PREFIX)) == 0;
}
