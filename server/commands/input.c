#include "server/commands/input.h"

#include <ctype.h>
#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

static const char BLANKS[] = " \t\r\n";

static bool is_full(const Input *input) {
    return input->held_length == sizeof input->held - 1;
}

static void read_more(Input *input) {
    ssize_t count = read(STDIN_FILENO, input->held + input->held_length,
                         sizeof input->held - 1 - input->held_length);
    if (count > 0)
        input->held_length += (size_t)count;
    else if (count == 0 || errno != EINTR)
        input->closed = true;
    input->held[input->held_length] = '\0';
}

bool input_has_line(const Input *input) {
    return memchr(input->held, '\n', input->held_length) || is_full(input) || input->closed;
}

void input_await_line(Input *input) {
    while (!input_has_line(input))
        read_more(input);
}

static void keep_line(Input *input, size_t length) {
    input->line_is_cut = length >= sizeof input->line;
    input->line_length = input->line_is_cut ? sizeof input->line - 1 : length;
    memcpy(input->line, input->held, input->line_length);
    input->line[input->line_length] = '\0';
}

// Drops what is held, up to the end of a line, or moves it into `line`. Returns whether the line
// has ended.
static bool take(Input *input, bool keep) {
    input_await_line(input);
    const char *newline = memchr(input->held, '\n', input->held_length);
    size_t length = newline ? (size_t)(newline + 1 - input->held) : input->held_length;
    if (keep)
        keep_line(input, length);
    input->held_length -= length;
    memmove(input->held, input->held + length, input->held_length + 1);
    return newline || input->closed;
}

bool input_read_line(Input *input) {
    if (input->closed && input->held_length == 0)
        return false;
    for (bool ended = take(input, true); !ended;)
        ended = take(input, false);
    return true;
}

char *input_next_line(Input *input) {
    while (input_read_line(input)) {
        char *start = input->line + strspn(input->line, BLANKS), *end = start + strlen(start);
        while (end > start && isspace((unsigned char)end[-1]))
            end--;
        *end = '\0';
        if (*start)
            return start;
    }
    return NULL;
}

const char *input_look_ahead(Input *input) {
    size_t known = input->held_length;
    struct pollfd waiting = {.fd = STDIN_FILENO, .events = POLLIN};
    if (!input->closed && !is_full(input) && poll(&waiting, 1, 0) > 0)
        read_more(input);
    return input->held + known;
}

bool input_begins_with(const char *text, const char *word) {
    text += strspn(text, BLANKS);
    return strncasecmp(text, word, strlen(word)) == 0 && isspace((unsigned char)text[strlen(word)]);
}
