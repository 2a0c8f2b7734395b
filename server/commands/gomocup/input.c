#include "server/commands/gomocup/input.h"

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

// Moves what is held, up to the end of a line, into `line` if that is not NULL. Returns whether the
// line has ended.
static bool take(Input *input, char *line) {
    const char *newline;
    while (!(newline = memchr(input->held, '\n', input->held_length)) && !is_full(input) &&
           !input->closed)
        read_more(input);
    size_t length = newline ? (size_t)(newline + 1 - input->held) : input->held_length;
    if (line) {
        memcpy(line, input->held, length);
        line[length] = '\0';
    }
    input->held_length -= length;
    memmove(input->held, input->held + length, input->held_length + 1);
    return newline || input->closed;
}

char *input_next_line(Input *input) {
    while (!input->closed || input->held_length > 0) {
        for (bool ended = take(input, input->line); !ended;)
            ended = take(input, NULL);
        char *start = input->line + strspn(input->line, BLANKS), *end = start + strlen(start);
        while (end > start && isspace((unsigned char)end[-1]))
            end--;
        *end = '\0';
        if (*start)
            return start;
    }
    return NULL;
}

static bool begins_with_line(const char *text, const char *word) {
    text += strspn(text, BLANKS);
    return strncasecmp(text, word, strlen(word)) == 0 && isspace((unsigned char)text[strlen(word)]);
}

bool input_asks_to_stop(Input *input) {
    size_t known = input->held_length;
    struct pollfd waiting = {.fd = STDIN_FILENO, .events = POLLIN};
    if (!input->closed && !is_full(input) && poll(&waiting, 1, 0) > 0)
        read_more(input);
    input->ending |= begins_with_line(input->held + known, "END");
    return input->ending || begins_with_line(input->held, "YXSTOP");
}
