#include "engine/setup.h"

#include <stdarg.h>
#include <stdio.h>

void assumptions_add(Assumptions *assumed, const char *format, ...) {
    if (!assumed || assumed->count == GAME_MAX_ASSUMPTIONS)
        return;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(assumed->sentences[assumed->count++], GAME_SENTENCE_BYTES, format, arguments);
    va_end(arguments);
}

Side setup_side_to_move(const Game *game, const Setup *setup, Side known) {
    if (known != SIDE_NONE)
        return known;
    if (!setup_is_usual(setup))
        assumptions_add(setup->assumed, "With no to_move, the turn goes to %s.",
                        game->sides[SIDE_FIRST].name);
    return SIDE_FIRST;
}

bool setup_check_count(const Game *game, Side side, int count, int most, Fault *fault) {
    return count <= most ||
           fault_set(fault, FAULT_POSITION, NULL,
                     "the set-up gives %s %d pieces, and the game starts with only %d",
                     game->sides[side].name, count, most);
}
