// What the driver gives a search algorithm, and what it asks of one. The driver has the root moves,
// symmetry, levels, iterative deepening, the clock, progress and threads; an algorithm searches one
// depth.
#pragma once

#include "engine/game.h"
#include "engine/search/levels.h"
#include "engine/search/root.h"

enum {
    SEARCH_MAX_MOVES = 2048, // the most that a game's `max_legal_moves` may be
    SEARCH_STATE_BYTES = 15 << 19,
};

typedef struct Driver Driver;
typedef struct Threads Threads;

// One thread's part in an analysis.
typedef struct Search {
    const Game *game;
    const AnalysisRequest *request;
    Position *position; // this thread's own, to be left as it was
    Side mover;
    Root root;
    bool names_moves; // the first line gives the worth of its move, and not of the position
    Meter meter;      // out of force until the first depth is done, so that every line has a score
    uint64_t seed;
    double noise; // as in Level
    void *table;  // see search_take_table
    size_t table_bytes;
    void *state;               // SEARCH_STATE_BYTES for the algorithm, not cleared
    const struct Search *main; // NULL on the main thread
    int rank;                  // 0 on the main thread, and each helper has another
    bool is_ahead;             // see HELPERS_STAGGERED
    Threads *threads;          // only on the main thread
    Driver *driver;            // likewise
    // These the algorithm may change.
    int depth;      // being searched
    bool is_solved; // no further depth can change the lines
    bool is_forced; // on a game clock, the move is not worth any thought
} Search;

typedef enum {
    ITERATION_ABANDONED, // the lines of the depth before still stand
    ITERATION_PARTIAL,   // the meter stopped it, but its lines are worth reporting
    ITERATION_COMPLETE,
} Iteration;

// How further threads help. Each runs a search of its own, and shares what it finds (lazy SMP).
typedef enum {
    HELPERS_NONE,
    HELPERS_ABREAST,   // at the main thread's depth
    HELPERS_STAGGERED, // every other one a depth ahead
} Helpers;

struct Algorithm {
    Ladder ladder;
    Helpers helpers;
    int max_depth;
    void (*start)(Search *search);
    Iteration (*deepen)(Search *search);
    // The rest run on the main thread alone.
    void (*report)(Search *search, Analysis *analysis); // the lines
    // Optional: the last word, once the helpers have left and `stopped_by` is known.
    void (*finish)(Search *search, Analysis *analysis);
};

// For an algorithm that can `report` in the middle of a depth: whether that is wanted, and the way
// to do it.
static inline bool search_progress_is_due(const Search *search) {
    const AnalysisRequest *request = search->request;
    return !search->main && request->progress && request->awaits_progress &&
           request->awaits_progress(request->observer);
}
void search_show_progress(Search *search);

// From which the size of a transposition table is reckoned.
typedef struct {
    double bytes_per_node;
    double nodes_per_ms;
    double first_nodes, branching; // a line of depth d takes first_nodes * branching^d nodes
} TableUse;

// Sets `table` to zeroed memory that suits the budget, since clearing all of it would cost a short
// search more than the search itself. A helper gets the main thread's.
void search_take_table(Search *search, TableUse use);

// The same for that many bytes, which this thread then has to itself: the helpers are sent away.
void search_take_own_table(Search *search, double bytes);

// History heuristic with gravity: the nearer an entry is to its limit, the less it moves that way.
enum { HISTORY_MAX = 8192 };
static inline void history_update(int16_t *entry, int bonus) {
    *entry = (int16_t)(*entry + bonus - *entry * (bonus < 0 ? -bonus : bonus) / HISTORY_MAX);
}
