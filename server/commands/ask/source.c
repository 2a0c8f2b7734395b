#include "server/commands/ask/source.h"

#include <cjson/cJSON.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const char BLANKS[] = " \t\r\n", BYTE_ORDER_MARK[] = "\xef\xbb\xbf";

static bool make_room(Source *source) {
    if (source->held_length + 2 <= source->capacity)
        return true;
    size_t capacity = source->capacity ? 2 * source->capacity : 4096;
    char *held = capacity <= SOURCE_MAX_BYTES ? realloc(source->held, capacity) : NULL;
    if (!held) {
        source->error = capacity <= SOURCE_MAX_BYTES ? ENOMEM : EFBIG;
        return false;
    }
    source->held = held;
    source->capacity = capacity;
    held[source->held_length] = '\0';
    return true;
}

// Appends a line, and returns whether there was one.
static bool hold_line(Source *source) {
    size_t before = source->held_length;
    for (int byte = 0; byte != '\n' && make_room(source) && (byte = getc(source->file)) != EOF;) {
        source->held[source->held_length++] = (char)byte;
        source->held[source->held_length] = '\0';
    }
    if (ferror(source->file) && !source->error)
        source->error = errno;
    return !source->error && source->held_length > before;
}

static const char *first_word(const Source *source) {
    const char *text = source->held;
    if (strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        text += strlen(BYTE_ORDER_MARK);
    return text + strspn(text, BLANKS);
}

static bool is_blank(const Source *source) {
    return first_word(source) == source->held + source->held_length;
}

static bool is_whole_object(const char *text) {
    cJSON *object = *text == '{' ? cJSON_ParseWithOpts(text, NULL, true) : NULL;
    bool whole = object;
    cJSON_Delete(object);
    return whole;
}

static SourceKind read_kind(Source *source, bool format_is_named) {
    while (hold_line(source) && is_blank(source))
        continue;
    if (source->error || is_blank(source))
        return SOURCE_EMPTY;
    if (is_whole_object(first_word(source)))
        return SOURCE_JSON_LINES;
    while (hold_line(source))
        continue;
    const char *text = first_word(source);
    // A binary file may start with a brace by chance, but then its format has to be named.
    if (*text != '{' || (format_is_named && !is_whole_object(text)))
        return SOURCE_GAME_FILE;
    // A broken first line fails alone, like any other.
    return strstr(text, "\n{") && !is_whole_object(text) ? SOURCE_JSON_LINES : SOURCE_JSON;
}

bool source_open(Source *source, const char *path, bool format_is_named) {
    *source = (Source){.file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rbe")};
    if (!source->file) {
        source->error = errno;
        return false;
    }
    source->kind = read_kind(source, format_is_named);
    source->text = source->held;
    source->length = source->kind == SOURCE_EMPTY ? 0 : source->held_length;
    return !source->error;
}

void source_close(Source *source) {
    if (source->file && source->file != stdin)
        fclose(source->file);
    free(source->held);
}

bool source_next_line(Source *source) {
    do {
        if (source->handed_on >= source->held_length) {
            source->handed_on = source->held_length = 0;
            if (!hold_line(source))
                return false;
        }
        source->text = source->held + source->handed_on;
        const char *newline = memchr(source->text, '\n', source->held_length - source->handed_on);
        source->length =
            newline ? (size_t)(newline - source->text) : source->held_length - source->handed_on;
        source->text[source->length] = '\0';
        source->handed_on += source->length + 1;
    } while (strspn(source->text, BLANKS) == source->length);
    return true;
}
