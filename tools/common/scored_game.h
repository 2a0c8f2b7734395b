// A self-play game, in any of the games, and its line of text:
//
//     renju 15 h8 i9 j8 g8:-32 k8/j9:120
//     tafl brandubh 7 board=...A......A...(and so on) d2-b2 d3-b3:40
//
// The game unless it is gomoku, the rule, the size and any set-up, and then the moves. A searched
// move has the mover's score. Where another was played, to explore, the search's choice follows a
// slash. What follows a bar is a label of the last position, for the game's own sampler to read.
#pragma once

#include "tools/common/arena.h"

enum {
    SCORED_GAME_WON = 3000, // gomoku's lines give every forced win as this
    SCORED_GAME_BOARD_BYTES = 1024,
};

typedef struct {
    Move best; // MOVE_NONE for a move that was not searched
    int score;
} Annotation;

// Starts as all zeros.
typedef struct {
    Arena arena;
    char board[SCORED_GAME_BOARD_BYTES]; // empty for the game's usual start
    Annotation notes[ARENA_MAX_MOVES];   // for each of the arena's moves
    const char *label;                   // in the line that was read; NULL without one
} ScoredGame;

// Lines of text.
typedef struct {
    char **lines;
    size_t count;
} Corpus;

// From `board`, with no moves.
bool scored_game_start(ScoredGame *game, Variant variant, Fault *fault);

// Takes back every move, and returns how many of `arena.moves` can now be played again.
int scored_game_rewind(ScoredGame *game);

// At the game's end: the winner by the rules or else by the last score. SIDE_NONE for a draw.
Side scored_game_winner(const ScoredGame *game);

void scored_game_write(const ScoredGame *game, FILE *out);

// Plays the line's game to its end.
bool scored_game_read(ScoredGame *game, const char *line, Fault *fault);

// These exit with a message if there is no line, or if that line is not a game.
Corpus corpus_read(FILE *in);
void corpus_replay(const Corpus *corpus, size_t index, ScoredGame *game);

void corpus_free(Corpus *corpus);
