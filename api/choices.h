// The names that a field or a value may have, and the error that lists them for one that it may
// not.
#pragma once

#include "api/error.h"
#include "engine/game.h"

enum { CHOICES_MAX = 48 };

typedef struct {
    int count;
    const char *names[CHOICES_MAX];
} Choices;

void choices_add(Choices *choices, const char *name);

// Starts from the names in a table, which may be NULL.
void choices_from_terms(Choices *choices, const GameTerm *terms);

// -1 if it is not there.
int choices_index(const Choices *choices, const char *name);

// Says that `given` is no known `what`, suggests the nearest choice if one is near, and lists all.
bool choices_refuse(const Choices *choices, const char *what, const char *given, ErrorCode code,
                    const char *field, ApiError *error);
