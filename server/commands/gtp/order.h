// One GTP command: its arguments, its reply, and the tables of those that are known.
#pragma once

#include <stdio.h>

#include "server/commands/gtp/player.h"

typedef struct {
    Player *player;
    char **arguments; // up to a NULL; reading one steps past it
    FILE *reply;      // lines with no blank one among them, and no newline after the last
    // Of a failure: the protocol's own words for it if it has any, and the cause.
    const char *phrase;
    Fault fault;
} Order;

enum { ORDER_ANY_NUMBER = INPUT_LINE_BYTES };

// A table ends with a zero entry.
typedef struct {
    const char *name;
    bool (*obey)(Order *order);
    int fewest_arguments, most_arguments;
} OrderKind;

extern const OrderKind SET_UP_ORDERS[], PLAY_ORDERS[], TIME_ORDERS[];

// Gives `phrase` to the cause that `fault` already holds. Always false.
bool order_fail(Order *order, const char *phrase);

int order_arguments_left(const Order *order);

// Each reads the next argument, or fails with a syntax error.
bool order_integer(Order *order, int *number);
bool order_number(Order *order, double *number);
bool order_side(Order *order, Side *side);
bool order_word(Order *order, const char *const *words, int *index); // `words` ends with NULL

// A vertex that is off the board fails with `phrase` instead.
bool order_move(Order *order, const char *phrase, Move *move);
