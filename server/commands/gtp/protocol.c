// `tengen gtp`: plays Go by the Go Text Protocol, version 2.
#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "engine/registry.h"
#include "server/commands/commands.h"
#include "server/commands/gtp/command.h"
#include "server/commands/gtp/player.h"
#include "system/clock.h"
#include "system/flags.h"

static const CommandSpec *find_command(const char *name);
static bool on_list_commands(Command *command);

static bool on_protocol_version(Command *command) {
    return fputs("2", command->reply) >= 0;
}

static bool on_name(Command *command) {
    return fputs(command->player->settings.name, command->reply) >= 0;
}

static bool on_version(Command *command) {
    return fputs(TENGEN_VERSION, command->reply) >= 0;
}

static bool on_known_command(Command *command) {
    return fputs(find_command(*command->arguments) ? "true" : "false", command->reply) >= 0;
}

static bool on_quit(Command *command) {
    command->player->quitting = true;
    return true;
}

// Knowing this command tells GoGui that it may interrupt a search.
static bool on_gogui_interrupt(Command *command) {
    (void)command;
    return true;
}

static const CommandSpec GENERAL_COMMANDS[] = {
    {"protocol_version", on_protocol_version, 0, 0},
    {"name", on_name, 0, 0},
    {"version", on_version, 0, 0},
    {"known_command", on_known_command, 1, 1},
    {"list_commands", on_list_commands, 0, 0},
    {"quit", on_quit, 0, 0},
    {"gogui-interrupt", on_gogui_interrupt, 0, 0},
    {0},
};

static const CommandSpec *const TABLES[] = {GENERAL_COMMANDS, SET_UP_COMMANDS, PLAY_COMMANDS,
                                            ANALYSIS_COMMANDS, NULL};

static const CommandSpec *find_command(const char *name) {
    for (const CommandSpec *const *table = TABLES; *table; table++)
        for (const CommandSpec *spec = *table; spec->name; spec++)
            if (strcmp(spec->name, name) == 0)
                return spec;
    return NULL;
}

static bool on_list_commands(Command *command) {
    for (const CommandSpec *const *table = TABLES; *table; table++)
        for (const CommandSpec *spec = *table; spec->name; spec++)
            fprintf(command->reply, "%s%s", spec == GENERAL_COMMANDS ? "" : "\n", spec->name);
    return true;
}

typedef struct {
    char *words[INPUT_LINE_BYTES / 2 + 1]; // up to a NULL
    int count;
    bool is_cut; // before any comment
} CommandLine;

// Drops control characters and the comment, and splits the rest at blanks.
static void split_line(Input *input, CommandLine *line) {
    const char *comment = memchr(input->line, '#', input->line_length);
    const char *end = comment ? comment : input->line + input->line_length;
    char *kept = input->line, *rest;
    for (const char *byte = input->line; byte < end; byte++)
        if (*byte == '\t' || !iscntrl((unsigned char)*byte))
            *kept++ = *byte;
    *kept = '\0';
    line->is_cut = input->line_is_cut && !comment;
    line->count = 0;
    while ((line->words[line->count] = strtok_r(line->count ? NULL : input->line, " \t", &rest)))
        line->count++;
}

static bool execute(Command *command, const char *name, int argument_count) {
    const CommandSpec *spec = name ? find_command(name) : NULL;
    if (!spec)
        return fault_set(&command->fault, FAULT_UNREADABLE, NULL, "unknown command");
    if (argument_count >= spec->fewest_arguments && argument_count <= spec->most_arguments)
        return spec->execute(command);
    fault_set(&command->fault, FAULT_UNREADABLE, NULL, "too %s arguments",
              argument_count < spec->fewest_arguments ? "few" : "many");
    return command_fail(command, "syntax error");
}

static void print_success(const Command *command, const char *reply) {
    if (command->is_open)
        printf("%s\n", reply);
    else
        printf("=%s %s\n\n", command->id, reply);
}

// Controllers compare the protocol's own phrases, so those stand alone, and the cause goes where a
// controller shows an engine's remarks.
static void print_failure(const Command *command, const char *name) {
    if (command->phrase)
        complain("%s: %s", name, command->fault.message);
    printf("?%s %s\n\n", command->id, command->phrase ? command->phrase : command->fault.message);
}

// Answers the line that the player's input has just read, if it holds a command.
static void protocol_answer(Player *player) {
    CommandLine line;
    split_line(&player->input, &line);
    if (line.count == 0 && !line.is_cut)
        return;
    bool has_id = line.count > 0 && !line.words[0][strspn(line.words[0], "0123456789")];
    const char *name = line.words[has_id];
    char *reply = NULL;
    size_t length;
    Command command = {.player = player,
                       .id = has_id ? line.words[0] : "",
                       .arguments = line.words + has_id + 1,
                       .reply = open_memstream(&reply, &length),
                       .fault.message = "out of memory"};
    if (line.is_cut)
        fault_set(&command.fault, FAULT_UNREADABLE, NULL, "the line is longer than %d bytes",
                  INPUT_LINE_BYTES - 2);
    bool succeeded =
        command.reply && !line.is_cut && execute(&command, name, line.count - has_id - 1);
    if (command.reply && fclose(command.reply) == 0 && succeeded)
        print_success(&command, reply);
    else
        print_failure(&command, name);
    free(reply);
}

enum { DEFAULT_HASH_MB = 64, MAX_HASH_MB = 16384 };

static const char USAGE[] =
    "Usage: tengen gtp [OPTIONS]\n\n"
    "Plays Go by the Go Text Protocol, version 2, on standard input and output, for Sabaki,\n"
    "Lizzie, GoGui, game servers and referees.\n";

static bool read_flags(char **arguments, Player *player, int *hash_mb) {
    PlayerSettings *settings = &player->settings;
    const char *rule_name = NULL;
    int64_t seed = 0;
    const Flag flags[] = {
        FLAG_TEXT("rule", "RULE", &rule_name, "area (default), territory, tromp_taylor or stoical"),
        FLAG_INT("nodes", &settings->nodes, 1, INT_MAX, "the most nodes for a move"),
        FLAG_INT("time-ms", &settings->time_ms, 1, INT_MAX,
                 "the most time for a move (default: by the clock, or 1000)"),
        FLAG_INT("level", &settings->level, LEVEL_WEAKEST, LEVEL_FULL, "1 to 10 (default 10)"),
        FLAG_INT64("seed", &seed, 0, UINT32_MAX, "varies the play, repeatably (default 0)"),
        FLAG_INT("resign", &settings->resign_percent, 0, 50,
                 "resign below a chance to win of N percent (default 0: never)"),
        FLAG_TEXT("name", "NAME", &settings->name,
                  "the reply to name; Lizzie shows points only for KataGo"),
        FLAG_INT("hash-mb", hash_mb, 1, MAX_HASH_MB, "memory for the search tree (default 64)"),
        {0},
    };
    FlagReader reader = {"tengen gtp", USAGE, flags, .arguments = arguments};
    if (!flags_read(&reader))
        return false;
    settings->seed = (uint32_t)seed;
    if (!*settings->name || strpbrk(settings->name, "\r\n"))
        return flags_complain(&reader, "--name takes one line of text");
    if (!rule_name)
        return true;
    int rule = game_term_index(GO.rules, rule_name);
    if (rule < 0)
        return flags_complain(&reader, "--rule takes area, territory, tromp_taylor or stoical");
    player->goban.asked_rules = &GO_RULE_SETS[rule];
    return true;
}

static int answer_commands(Player *player) {
    goban_clear(&player->goban);
    while (!player->quitting && input_read_line(&player->input)) {
        player->asked_ms = clock_now_ms();
        protocol_answer(player);
        if (fflush(stdout) != 0)
            return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}

int gtp_command(char **arguments) {
    Player player = {.settings = {.name = "tengen", .level = LEVEL_FULL},
                     .goban = {.size = GO.default_size, .terms.komi = GO_USUAL_KOMI}};
    int hash_mb = DEFAULT_HASH_MB, status = EXIT_FAILURE;
    if (!read_flags(arguments, &player, &hash_mb))
        return EXIT_USAGE;
    player.goban.position = malloc(GO.position_bytes);
    player.workspace = workspace_create((size_t)hash_mb << 20);
    if (player.goban.position && player.workspace)
        status = answer_commands(&player);
    else
        fputs("tengen gtp: out of memory\n", stderr);
    workspace_destroy(player.workspace);
    free(player.goban.position);
    return status;
}
