// How one game's self-play becomes batches for tools/train.
#pragma once

#include "engine/games/sliding/network.h"
#include "tools/common/scored_game.h"

// Comes before each batch.
typedef struct {
    int32_t count, width; // its records, and the most entries that any of them has
    float progress;       // through the games, from 0 to 1
} BatchHead;

// A position as a list of features. Its values are for their viewer, in the sampler's units.
typedef struct {
    float target;
    float guess;                    // that a sliding game's network corrects
    float engine;                   // what the built-in weights say
    uint16_t rows[NET_MAX_ACTIVE];  // of the weights, from 1; 0 pads
    int8_t amounts[NET_MAX_ACTIVE]; // of each
} Sample;

// A position on its way into a Sample.
typedef struct {
    int model_rows, phases; // the size of the model
    bool is_taken;          // else there is nothing to learn from the position
    Side viewer;
    double guess, engine; // as scores
    int count;
    Sample sample;
} Extract;

static inline void extract_add(Extract *extract, int weight, int amount) {
    extract->sample.rows[extract->count] = (uint16_t)(weight + 1);
    extract->sample.amounts[extract->count++] = (int8_t)amount;
}

void extract_ordo(Arena *arena, Move move, Extract *extract);

typedef struct Sampler Sampler;

struct Sampler {
    const Game *game;
    // Writes a line with the trainer's model and its arguments, and then any table that it needs.
    void (*put_model)(const Sampler *sampler, Arena *arena);
    void (*add_game)(const Sampler *sampler, ScoredGame *game, bool asks_engine);
    // Writes and forgets what has been added. It takes the progress across `from` and `to`.
    void (*put_batches)(double from, double to, Random *random);
    int games_at_a_time; // all the positions at once would not fit in memory

    // Targets.
    int unit_score;  // one logit of the win rate, or one unit of a margin
    int most_margin; // in units; 0: the target is the result, from -1 to 1
    double lambda;   // how much of it comes from later in the game, and not from its own search
    double decay;    // of it for each ply, so that a side that is sure to win gets on with it
    int sure_score;  // from which a score needs no hindsight; 0: none
    double (*win_chance)(Position *position); // in a game that throws for each move

    // For features.c: the trainer's model, and the inputs of the position in which `move` is made.
    const char *model;
    void (*extract)(Arena *arena, Move move, Extract *extract);
};

extern const Sampler GOMOKU_SAMPLER, GO_SAMPLER; // their weights serve every rule and size
extern const Sampler FEATURE_SAMPLERS[];         // ends with a zero entry

// For each searched move of a game, the first mover's target. It lasts until the next call.
const double *find_targets(const Sampler *sampler, ScoredGame *game);

// To standard output.
void put(const void *items, size_t bytes, int count);

// For the caller to free.
size_t *shuffled_indices(size_t count, Random *random);
