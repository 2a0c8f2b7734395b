// Go as the Monte Carlo search sees it.
#pragma once

#include "engine/games/go/board.h"
#include "engine/search/analysis.h"
#include "engine/search/workspace.h"

// Also leaves its estimate of the ownership in `go`.
void go_analyse(Go *go, const AnalysisRequest *request, Workspace *workspace, Analysis *analysis);
