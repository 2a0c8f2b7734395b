// One GTP command: its arguments, its reply, and the tables of those that are known.
#pragma once

#include <stdio.h>

#include "server/commands/gtp/player.h"

typedef struct {
    Player *player;
    const char *id;   // or empty
    char **arguments; // up to a NULL; reading one steps past it
    FILE *reply;      // lines with no blank one among them, and no newline after the last
    bool is_open;     // see command_open_reply
    // Of a failure: the protocol's own words for it if it has any, and the cause.
    const char *phrase;
    Fault fault;
} Command;

enum { COMMAND_ANY_NUMBER = INPUT_LINE_BYTES };

// A table ends with a zero entry.
typedef struct {
    const char *name;
    bool (*execute)(Command *command);
    int fewest_arguments, most_arguments;
} CommandSpec;

extern const CommandSpec SET_UP_COMMANDS[], PLAY_COMMANDS[], ANALYSIS_COMMANDS[];

// Gives `phrase` to the cause that `fault` already holds. Always false.
bool command_fail(Command *command, const char *phrase);

// Says now that the command succeeds, so that it can print lines while it works. `reply` then takes
// any last line, with its newline.
void command_open_reply(Command *command);

int command_arguments_left(const Command *command);

// Each reads the next argument, or fails with a syntax error.
bool command_integer(Command *command, int *number);
bool command_number(Command *command, double *number);
bool command_side(Command *command, Side *side);
bool command_moves(Command *command, CellSet *moves); // adds those of a list such as D4,Q16,pass
bool command_word(Command *command, const char *const *words, int *index); // `words` ends with NULL

// A vertex that is off the board fails with `phrase` instead.
bool command_move(Command *command, const char *phrase, Move *move);
