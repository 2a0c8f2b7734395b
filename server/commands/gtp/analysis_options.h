// The arguments of lz-analyze, kata-analyze and their genmove forms.
#pragma once

#include "server/commands/gtp/command.h"

typedef enum { DIALECT_LEELA, DIALECT_KATAGO } Dialect;

typedef struct {
    Dialect dialect;
    Side side;
    double interval_ms; // INFINITY: only when the search ends
    int fewest_moves, most_moves;
    bool has_ownership, has_root_info;
    // Of the first move of `side`. A pass is in these sets too.
    CellSet avoided, allowed;
    bool has_allowed;
} AnalysisOptions;

// Reads all the arguments, or fails with a syntax error.
bool analysis_options_read(Command *command, Dialect dialect, AnalysisOptions *options);

bool analysis_options_permit(const AnalysisOptions *options, Move move);
