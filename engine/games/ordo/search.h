// Ordo's hooks into the shared alpha-beta search.
#pragma once

#include "engine/game.h"

void ordo_analyse(Position *position, const AnalysisRequest *request, Workspace *workspace,
                  Analysis *analysis);
