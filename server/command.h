// What every command of the binary has in common.
#pragma once

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

// Beside EXIT_SUCCESS and EXIT_FAILURE: the command line itself is wrong.
enum { EXIT_USAGE = 2 };

static inline bool command_is_help(const char *argument) {
    return strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0;
}

static inline bool command_asks_for_help(int argc, char **argv) {
    for (int i = 1; i < argc; i++)
        if (command_is_help(argv[i]))
            return true;
    return false;
}
