// The line of `info` by which Leela Zero and KataGo show a search.
#pragma once

#include "server/commands/gtp/analysis_options.h"

// Prints it to standard output at once. The figures are those of the side that is to move.
void analysis_info_print(const Goban *goban, const AnalysisOptions *options,
                         const Analysis *analysis);
