// The positions that games start from.
#pragma once

#include "engine/records/record.h"
#include "tools/match/options.h"

enum { SYMMETRIES = 8 };

typedef struct {
    Record *games;
    int count;
} Openings;

// Every line is checked now, not hours into the match. False after a complaint on standard error.
bool openings_load(Openings *openings, const Options *options);
void openings_free(Openings *openings);

// Opening `index` of an endless list, in which each pass over the file takes the next symmetry.
void openings_pick(const Openings *openings, int index, Record *game);
