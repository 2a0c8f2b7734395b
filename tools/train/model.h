// The network in floating point, as it is trained.
#pragma once

#include "engine/search/random.h"
#include "tools/train/samples.h"

// Compiles a function for each of these processors, to be chosen at run time.
#ifdef __x86_64__
#define VECTORISED __attribute__((target_clones("avx512f", "fma", "default")))
#else
#define VECTORISED
#endif

enum {
    THREAT_ROWS = NETWORK_VIEWS * THREAT_COUNT * THREAT_COUNT,
    // A line as one side sees it: its own stones, up to the first blocker each way.
    OWN_HALVES = (2 << PATTERN_REACH) - 1,
    OWN_LINES = OWN_HALVES * OWN_HALVES,
    SHARED_ROWS = SHAPE_COUNT * SHAPE_COUNT + 2 * OWN_LINES,
    SHARED_PER_PATTERN = 3,
};

typedef float Row[NETWORK_WIDTH];

// All floats, so that the optimiser can treat it as one array.
//
// Most patterns are rare, so a pattern's row is trained as its own small part plus three parts that
// it shares with others: for its two shapes, and for the line as each side sees it. Likewise a
// threat row is a part for its view plus one for all views.
typedef struct {
    alignas(64) Row own_parts[PATTERN_IDS];
    Row shared_parts[SHARED_ROWS];
    Row view_threats[THREAT_ROWS];
    Row common_threats[THREAT_COUNT * THREAT_COUNT];
    NetworkHead head;
    float recent[2][RECENT_KINDS];
} Parameters;

// The parts, added up.
typedef struct {
    alignas(64) Row patterns[PATTERN_IDS];
    Row threats[THREAT_ROWS];
} Rows;

typedef struct {
    Parameters parameters;
    Parameters gradients;
    Rows rows;
    Rows row_gradients;
    uint16_t shared[PATTERN_IDS][SHARED_PER_PATTERN];
} Model;

// Starts from small random weights.
void model_init(Model *model, Random *random);

// Brings `rows` up to date with the parameters.
void model_compose(Model *model);

// Moves `row_gradients` into the gradients of the parts.
void model_decompose(Model *model);

void model_quantise(const Model *model, Network *network);
