// A stretch of bytes that a reader consumes from the front. Letters and digits are ASCII's,
// whatever the locale, and words match in either case.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

typedef struct {
    const char *at;
    const char *end;
} Span;

enum { SPAN_END = -1, SPAN_NUMBER_LIMIT = 1000000 };

static inline bool is_digit(int c) {
    return c >= '0' && c <= '9';
}

static inline int to_lower(int c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

static inline bool is_letter(int c) {
    return to_lower(c) >= 'a' && to_lower(c) <= 'z';
}

static inline bool is_alphanumeric(int c) {
    return is_letter(c) || is_digit(c);
}

static inline bool is_space(int c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline Span span_of_string(const char *string) {
    return (Span){string, string + strlen(string)};
}

static inline size_t span_length(Span span) {
    return (size_t)(span.end - span.at);
}

static inline bool span_is_empty(Span span) {
    return span.at == span.end;
}

// The byte that many places ahead, or SPAN_END.
static inline int span_peek(Span span, size_t ahead) {
    return ahead < span_length(span) ? (unsigned char)span.at[ahead] : SPAN_END;
}

bool span_starts_with_any(Span span, const char *characters);
bool span_equals(Span span, const char *word);
bool span_is_one_of(Span span, const char *const *words); // which end in NULL
Span span_trim(Span span);

// From the first `word` to the end; empty if there is none.
Span span_find(Span span, const char *word);

void span_skip_spaces(Span *span);
void span_skip_any(Span *span, const char *characters);

// Each of these consumes nothing unless it finds what it takes.
bool span_take(Span *span, const char *word);
Span span_take_while(Span *span, bool (*belongs)(int c));

// Digits, perhaps after a minus sign. The value saturates at SPAN_NUMBER_LIMIT.
bool span_take_number(Span *span, int *value);

// The next line that is not blank, trimmed.
bool span_take_line(Span *span, Span *line);
