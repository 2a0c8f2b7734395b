// What a request comes to: a status and a JSON body, which may be an error.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    int status; // as in HTTP
    // One line of JSON and a newline, then a NUL that `length` leaves out. The receiver frees it.
    // NULL when memory ran out: send ANSWER_OUT_OF_MEMORY, for which `status` is already set.
    char *body;
    size_t length;
    bool repeatable; // the same request would get the same answer, timings aside
} Answer;

enum { ANSWER_OK = 200 };

extern const char ANSWER_OUT_OF_MEMORY[];

// The answer with no body.
Answer answer_out_of_memory(void);

// Each has one `code` and one status: see error.c.
typedef enum {
    ERROR_INVALID_JSON,
    ERROR_WRONG_TYPE,
    ERROR_UNKNOWN_FIELD,
    ERROR_DUPLICATE_FIELD,
    ERROR_MISSING_FIELD,
    ERROR_CONFLICTING_FIELDS,
    ERROR_UNREADABLE,
    ERROR_UNKNOWN_VALUE,
    ERROR_OUT_OF_RANGE,
    ERROR_LIMIT_EXCEEDED,
    ERROR_ILLEGAL_POSITION,
    ERROR_ILLEGAL_MOVE,
    ERROR_UNSUPPORTED,
    ERROR_OUT_OF_MEMORY,
    // The host's own.
    ERROR_BAD_REQUEST,
    ERROR_UNAUTHORIZED,
    ERROR_NOT_FOUND,
    ERROR_METHOD_NOT_ALLOWED,
    ERROR_BODY_TOO_LARGE,
    ERROR_OVERLOADED,
    ERROR_SHUTTING_DOWN,
    ERROR_CODE_COUNT,
} ErrorCode;

// An error in the API's shape. The message may quote any bytes: they are made safe.
Answer answer_refusal(ErrorCode code, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
