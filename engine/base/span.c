#include "engine/base/span.h"

bool span_starts_with_any(Span span, const char *characters) {
    return span_peek(span, 0) > 0 && strchr(characters, *span.at);
}

bool span_equals(Span span, const char *word) {
    return span_take(&span, word) && span_is_empty(span);
}

bool span_is_one_of(Span span, const char *const *words) {
    while (*words && !span_equals(span, *words))
        words++;
    return *words;
}

Span span_trim(Span span) {
    span_skip_spaces(&span);
    while (!span_is_empty(span) && is_space(span.end[-1]))
        span.end--;
    return span;
}

Span span_find(Span span, const char *word) {
    for (; !span_is_empty(span); span.at++) {
        Span probe = span;
        if (span_take(&probe, word))
            break;
    }
    return span;
}

void span_skip_spaces(Span *span) {
    span_take_while(span, is_space);
}

void span_skip_any(Span *span, const char *characters) {
    while (span_starts_with_any(*span, characters))
        span->at++;
}

bool span_take(Span *span, const char *word) {
    size_t length = 0;
    for (; word[length]; length++)
        if (to_lower(span_peek(*span, length)) != to_lower((unsigned char)word[length]))
            return false;
    span->at += length;
    return true;
}

Span span_take_while(Span *span, bool (*belongs)(int c)) {
    const char *start = span->at;
    while (!span_is_empty(*span) && belongs(span_peek(*span, 0)))
        span->at++;
    return (Span){start, span->at};
}

bool span_take_number(Span *span, int *value) {
    bool negative = span_peek(*span, 0) == '-';
    if (!is_digit(span_peek(*span, negative)))
        return false;
    int magnitude = 0;
    for (span->at += negative; is_digit(span_peek(*span, 0)); span->at++) {
        magnitude = magnitude * 10 + (*span->at - '0');
        if (magnitude > SPAN_NUMBER_LIMIT)
            magnitude = SPAN_NUMBER_LIMIT;
    }
    *value = negative ? -magnitude : magnitude;
    return true;
}

static bool is_within_line(int c) {
    return c != '\n' && c != '\r';
}

bool span_take_line(Span *span, Span *line) {
    span_skip_spaces(span);
    *line = span_trim(span_take_while(span, is_within_line));
    return !span_is_empty(*line);
}
