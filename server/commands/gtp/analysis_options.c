#include "server/commands/gtp/analysis_options.h"

#include <ctype.h>
#include <math.h>

#include "system/flags.h"

typedef enum {
    KEY_INTERVAL,
    KEY_MINMOVES,
    KEY_MAXMOVES,
    KEY_AVOID,
    KEY_ALLOW,
    KEY_OWNERSHIP, // the first of KataGo's own, which are true or false
    KEY_ROOT_INFO, // the last that the search has figures for
} Key;

// clang-format off
static const char *const KEYS[] = {
    "interval", "minmoves", "maxmoves", "avoid", "allow", "ownership", "rootInfo",
    "ownershipStdev", "movesOwnership", "movesOwnershipStdev", "pvVisits", "pvEdgeVisits",
    "noResultValue", NULL};
// clang-format on

static bool read_interval(Command *command, AnalysisOptions *options) {
    int centiseconds;
    if (!command_integer(command, &centiseconds))
        return false;
    options->interval_ms = 10.0 * fmax(centiseconds, 1);
    return true;
}

// COLOUR VERTICES PLIES
static bool read_restriction(Command *command, Key key, AnalysisOptions *options) {
    CellSet *kept = key == KEY_ALLOW ? &options->allowed : &options->avoided, vertices = *kept;
    Side side;
    int plies;
    if (!command_side(command, &side) || !command_moves(command, &vertices) ||
        !command_integer(command, &plies))
        return false;
    if (plies > (side == options->side ? 2 : 1))
        complain("%s holds for the first move alone, and not for %d plies", KEYS[key], plies);
    if (side == options->side && plies > 0) {
        *kept = vertices;
        options->has_allowed |= key == KEY_ALLOW;
    }
    return true;
}

// A board that asks for more figures than there are still gets the others.
static bool read_switch(Command *command, Key key, AnalysisOptions *options) {
    static const char *const values[] = {"false", "true", NULL};
    int is_on;
    if (!command_word(command, values, &is_on))
        return false;
    if (key == KEY_OWNERSHIP)
        options->has_ownership = is_on;
    else if (key == KEY_ROOT_INFO)
        options->has_root_info = is_on;
    else if (is_on)
        complain("%s is left out: the search has no such figure", KEYS[key]);
    return true;
}

static bool read_option(Command *command, AnalysisOptions *options) {
    int key;
    if (!command_word(command, KEYS, &key))
        return false;
    bool is_restriction = key == KEY_AVOID || key == KEY_ALLOW;
    if (key >= KEY_OWNERSHIP && options->dialect != DIALECT_KATAGO) {
        fault_set(&command->fault, FAULT_UNREADABLE, NULL, "%s needs kata-analyze", KEYS[key]);
        return command_fail(command, "syntax error");
    }
    if (command_arguments_left(command) < (is_restriction ? 3 : 1)) {
        fault_set(&command->fault, FAULT_UNREADABLE, NULL, "too few arguments after %s", KEYS[key]);
        return command_fail(command, "syntax error");
    }
    if (key == KEY_INTERVAL)
        return read_interval(command, options);
    if (key == KEY_MINMOVES || key == KEY_MAXMOVES)
        return command_integer(command,
                               key == KEY_MINMOVES ? &options->fewest_moves : &options->most_moves);
    return is_restriction ? read_restriction(command, (Key)key, options)
                          : read_switch(command, (Key)key, options);
}

// No key starts as a colour or a number does.
static bool next_starts_with(const Command *command, const char *letters) {
    return *command->arguments && strchr(letters, tolower((unsigned char)**command->arguments));
}

bool analysis_options_read(Command *command, Dialect dialect, AnalysisOptions *options) {
    *options = (AnalysisOptions){.dialect = dialect,
                                 .side = go_in(command->player->goban.position)->now.side,
                                 .interval_ms = INFINITY,
                                 .most_moves = ANALYSIS_MAX_LINES};
    if (next_starts_with(command, "bw") && !command_side(command, &options->side))
        return false;
    if (next_starts_with(command, "0123456789") && !read_interval(command, options))
        return false;
    while (*command->arguments)
        if (!read_option(command, options))
            return false;
    return true;
}

bool analysis_options_permit(const AnalysisOptions *options, Move move) {
    return !cell_set_has(&options->avoided, (Cell)move) &&
           (!options->has_allowed || cell_set_has(&options->allowed, (Cell)move));
}
