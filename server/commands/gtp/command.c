#include "server/commands/gtp/command.h"

#include <limits.h>
#include <math.h>
#include <string.h>

#include "engine/registry.h"
#include "system/flags.h"

bool command_fail(Command *command, const char *phrase) {
    command->phrase = phrase;
    return false;
}

void command_open_reply(Command *command) {
    printf("=%s\n", command->id);
    fflush(stdout);
    command->is_open = true;
}

int command_arguments_left(const Command *command) {
    int count = 0;
    while (command->arguments[count])
        count++;
    return count;
}

static bool misread(Command *command, const char *word, const char *what) {
    fault_set(&command->fault, FAULT_UNREADABLE, NULL, "expected %s, not '%.40s'", what, word);
    return command_fail(command, "syntax error");
}

// Of the argument that was just read.
static bool expected(Command *command, const char *what) {
    return misread(command, command->arguments[-1], what);
}

bool command_integer(Command *command, int *number) {
    int64_t value;
    if (!flags_parse_integer(*command->arguments++, &value) || value < 0 || value > INT_MAX)
        return expected(command, "a whole number");
    *number = (int)value;
    return true;
}

bool command_number(Command *command, double *number) {
    char *end;
    *number = strtod(*command->arguments++, &end);
    return (!*end && isfinite(*number)) || expected(command, "a number");
}

bool command_word(Command *command, const char *const *words, int *index) {
    const char *word = *command->arguments++;
    char list[FAULT_MESSAGE_BYTES * 3 / 4] = "one of";
    for (*index = 0; words[*index]; ++*index) {
        if (strcasecmp(word, words[*index]) == 0)
            return true;
        size_t length = strlen(list);
        snprintf(list + length, sizeof list - length, "%s %s", *index ? "," : "", words[*index]);
    }
    return expected(command, list);
}

bool command_side(Command *command, Side *side) {
    static const char *const colours[] = {"black", "white", "b", "w", NULL};
    int index;
    bool read = command_word(command, colours, &index);
    *side = index % 2 ? SIDE_SECOND : SIDE_FIRST;
    return read;
}

static bool read_vertex(Command *command, const char *word, const char *phrase, Move *move) {
    const char *text = word;
    if (!GO.read_move(command->player->goban.position, &text, move, &command->fault))
        return command_fail(command,
                            command->fault.kind == FAULT_UNREADABLE ? "syntax error" : phrase);
    return !*text || misread(command, word, "a vertex");
}

bool command_move(Command *command, const char *phrase, Move *move) {
    return read_vertex(command, *command->arguments++, phrase, move);
}

bool command_moves(Command *command, CellSet *moves) {
    char *list = *command->arguments++, *rest;
    for (char *word = strtok_r(list, ",", &rest); word; word = strtok_r(NULL, ",", &rest)) {
        Move move;
        if (!read_vertex(command, word, "syntax error", &move))
            return false;
        cell_set_add(moves, (Cell)move);
    }
    return true;
}
