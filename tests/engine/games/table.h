// A game on the table, reached only through its row in the registry.
#pragma once

#include <criterion/criterion.h>

#include "engine/game.h"

// What is left out is the game's default.
typedef struct {
    const char *game, *rule;
    int size;
    const char *first, *second; // each side's squares; in tafl the king leads the second list
    const char *board, *to_move, *state;
    const char *moves;
    bool endless;
} Scene;

typedef struct {
    const Game *game;
    int rule;
    Position *position;
    Assumptions assumed;
} Table;

// What `describe` writes: the rows a line each, and the counters as " name=value ".
typedef struct {
    char board[1024], counters[2048];
    bool has_state;
    char state[80000];
} Shown;

Table table_open(Scene scene);
void table_close(Table *table);

// Plays moves that are separated by spaces.
void table_play(Table *table, const char *moves);

void table_show(const Table *table, Shown *shown);
uint64_t table_perft(const Table *table, int depth);

// In a fresh workspace, the smallest, so that a longer search fills it. Not for before a throw.
Analysis table_analyse(const Table *table, AnalysisRequest request);

// The rest each open a scene, check one thing and close it. Lists are in alphabetical order.
void expect_pieces(Scene scene, const char *first, const char *second);
void expect_moves(Scene scene, const char *moves);
void expect_turn(Scene scene, const char *side);
void expect_ending(Scene scene, const char *part); // of the explanation of a finished game
void expect_refusal(Scene scene, const char *part);
void expect_assumption(Scene scene, const char *part);
void expect_state(Scene scene, const char *state);
void expect_counters(Scene scene, const char *counters); // some of them, as "name=value name=value"
void expect_explanation(Scene scene, const char *move, const char *sentence);
void expect_best_move(Scene scene, const char *moves); // one of them

// `counts` starts at depth 1 and ends with 0. Those above a million are left to a long run.
void expect_perft(Scene scene, const uint64_t *counts);
