// What a match is asked to be.
#pragma once

#include <stdbool.h>

enum { ENGINES = 2 };

typedef struct {
    const char *command, *name;
} EngineOptions;

typedef struct {
    EngineOptions engines[ENGINES];
    int rule, size;
    double komi;
    int games, skipped_games; // both even
    int concurrency, max_moves, timeout_ms;
    const char *sgf_folder; // NULL: the games are not saved
} Options;

// Complains of what is wrong.
bool options_read(Options *options, char **arguments);
