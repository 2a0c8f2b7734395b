#include "server/complain.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>

#include "engine/records/text.h"

void complain(const char *format, ...) {
    char line[2 * PATH_MAX];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    text_defuse(line);
    fprintf(stderr, "%s\n", line);
}
