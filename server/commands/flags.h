// A command's options, from one table that also prints its --help.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// A table ends with a zero entry.
typedef struct {
    const char *name;        // without the dashes
    const char *placeholder; // stands for the value in --help; NULL for a flag that takes none
    const char *help;
} Flag;

// The caller fills in the first group and zeroes the rest.
typedef struct {
    const char *command; // begins each complaint
    const char *usage;   // what --help prints above the options
    const Flag *flags;
    char **arguments; // those after the command's name, up to a NULL

    const Flag *flag; // the latest that was read
    const char *value;
    bool only_operands;
} FlagReader;

enum { FLAG_OPERAND = -1, FLAG_END = -2, FLAG_WRONG = -3 };

// Reads `--name value`, `--name=value` or an operand, and returns the flag's index or one of the
// above. A wrong argument has been complained of. --help and --version print and exit.
int flags_next(FlagReader *reader);

// Prints the cause and a pointer to --help on standard error. Always false.
bool flags_complain(const FlagReader *reader, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

// Whether what flags_next returned is FLAG_END; complains of an operand.
bool flags_expect_end(const FlagReader *reader, int read);

// The latest flag's value as a whole number in a range; complains if it is not one.
bool flags_integer(const FlagReader *reader, int min, int max, int *number);

// The same, for a number that must be even.
bool flags_even(const FlagReader *reader, int min, int max, int *number);

// Reads all of `text` as a decimal whole number.
bool flags_parse_integer(const char *text, int64_t *number);
