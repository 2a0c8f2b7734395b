#include "api/choices.h"

#include <assert.h>
#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_NAME = 24, SHORTEST_STEM = 4 };

void choices_add(Choices *choices, const char *name) {
    assert(choices->count < CHOICES_MAX);
    choices->names[choices->count++] = name;
}

void choices_from_terms(Choices *choices, const GameTerm *terms) {
    choices->count = 0;
    for (; terms && terms->name; terms++)
        choices_add(choices, terms->name);
}

int choices_index(const Choices *choices, const char *name) {
    for (int i = 0; i < choices->count; i++)
        if (strcmp(choices->names[i], name) == 0)
            return i;
    return -1;
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

// Letters added, dropped, changed or swapped, whatever their case. Both are short.
static size_t edit_distance(const char *a, const char *b) {
    size_t a_length = strlen(a), b_length = strlen(b);
    size_t cost[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (size_t i = 0; i <= a_length; i++)
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            bool differ = tolower((unsigned char)a[i - 1]) != tolower((unsigned char)b[j - 1]);
            cost[i][j] =
                smaller(cost[i - 1][j - 1] + differ, smaller(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = smaller(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    return cost[a_length][b_length];
}

// "time" is near "time_ms", and "max_depth" near "depth".
static bool one_holds_the_other(const char *a, const char *b) {
    return smaller(strlen(a), strlen(b)) >= SHORTEST_STEM && (strstr(a, b) || strstr(b, a));
}

static const char *nearest(const Choices *choices, const char *given) {
    size_t length = strlen(given), best_distance = SIZE_MAX;
    const char *best = NULL;
    for (int i = 0; i < choices->count && length <= LONGEST_NAME; i++) {
        const char *name = choices->names[i];
        if (strlen(name) > LONGEST_NAME)
            continue;
        size_t distance = edit_distance(given, name);
        bool is_near = distance <= length / 3 || one_holds_the_other(given, name);
        if (is_near && distance < best_distance) {
            best = name;
            best_distance = distance;
        }
    }
    return best;
}

static void append(ApiError *error, const char *before, const char *name, const char *after) {
    size_t used = strlen(error->message);
    snprintf(error->message + used, sizeof error->message - used, "%s%s%s", before, name, after);
}

bool choices_refuse(const Choices *choices, const char *what, const char *given, ErrorCode code,
                    const char *field, ApiError *error) {
    error_set(error, code, field, "unknown %s \"%.*s\"", what, ERROR_QUOTE_BYTES, given);
    const char *suggestion = nearest(choices, given);
    if (suggestion)
        append(error, " (did you mean \"", suggestion, "\"?)");
    if (choices->count == 0)
        append(error, "; there is no ", what, " to choose here");
    for (int i = 0; i < choices->count; i++)
        append(error, i == 0 ? "; the choices are " : ", ", choices->names[i], "");
    return false;
}
