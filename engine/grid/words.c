#include "engine/grid/words.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#include "engine/records/span.h"

enum { KEY_DIGITS = 16, MAX_NUMBER_DIGITS = 4 };

bool words_take(const char **at, const char *text) {
    size_t length = strlen(text);
    if (strncmp(*at, text, length) != 0)
        return false;
    *at += length;
    return true;
}

bool words_take_number(const char **at, int *number) {
    const char *start = *at;
    for (*number = 0; is_digit(**at) && *at - start < MAX_NUMBER_DIGITS; ++*at)
        *number = *number * 10 + (**at - '0');
    return *at > start;
}

bool words_take_side(const char **at, const Game *game, Side *side) {
    for (Side named = SIDE_FIRST; named <= SIDE_SECOND; named++)
        if (*side != side_other(named) && words_take(at, game->sides[named].name)) {
            *side = named;
            return true;
        }
    return false;
}

static bool take_key(const char **at, uint64_t *key) {
    *key = 0;
    for (int i = 0; i < KEY_DIGITS; i++, ++*at) {
        if (!is_digit(**at) && (**at < 'a' || **at > 'f'))
            return false;
        *key = *key << 4 | (uint64_t)(is_digit(**at) ? **at - '0' : **at - 'a' + 10);
    }
    return true;
}

int words_take_keys(const char **at, uint64_t *keys, int most) {
    int count = 0;
    do {
        if (count == most || !take_key(at, &keys[count++]))
            return 0;
    } while (words_take(at, "."));
    return count;
}

static bool refuse_word(const Game *game, const Word *words, unsigned allowed, Fault *fault) {
    char text[FAULT_MESSAGE_BYTES] = "";
    Words listed = {.text = text, .capacity = sizeof text};
    for (int i = 0; words[i].name; i++)
        if (allowed >> i & 1)
            words_add(&listed, "%s", words[i].name);
    return fault_set(fault, FAULT_VALUE, "state", "each word of %s %s state starts with one of: %s",
                     strchr("aeiou", game->name[0]) ? "an" : "a", game->name, text);
}

bool words_read(const Game *game, const Word *words, unsigned allowed, const char *text,
                void *context, unsigned *given, Fault *fault) {
    while (*(text += strspn(text, " "))) {
        int i = 0;
        while (words[i].name && !(allowed >> i & 1 && words_take(&text, words[i].name)))
            i++;
        if (!words[i].name)
            return refuse_word(game, words, allowed, fault);
        if (*given >> i & 1)
            return fault_set(fault, FAULT_VALUE, "state", "state has %s twice", words[i].name);
        if (!words[i].read(context, &text) || (*text && *text != ' '))
            return fault_set(fault, FAULT_VALUE, "state", "in state, %s takes %s", words[i].name,
                             words[i].takes);
        *given |= 1U << i;
    }
    return true;
}

static void extend_listed(Words *words, const char *format, va_list arguments) {
    char *end = words->text + words->length;
    (void)vsnprintf(end, words->capacity - words->length, format, arguments);
    words->length += strlen(end);
}

void words_extend(Words *words, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    extend_listed(words, format, arguments);
    va_end(arguments);
}

void words_add(Words *words, const char *format, ...) {
    if (words->length > 0)
        words_extend(words, " ");
    va_list arguments;
    va_start(arguments, format);
    extend_listed(words, format, arguments);
    va_end(arguments);
}

void words_add_key(Words *words, uint64_t key) {
    words_extend(words, "%s%016" PRIx64, words->text[words->length - 1] == '=' ? "" : ".", key);
}
