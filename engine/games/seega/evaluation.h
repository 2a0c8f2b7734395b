// How Seega is searched.
#pragma once

#include "engine/game.h"

void seega_analyse(Position *position, const AnalysisRequest *request, Workspace *workspace,
                   Analysis *analysis);
