// Reads a list of moves in any of its forms: one string, or a list of strings and
// {"row", "col"} objects.
#pragma once

#include "api/fields.h"

typedef struct MoveReader MoveReader;

struct MoveReader {
    const Game *game;
    Position *position;
    const char *field;
    int count; // of the sides' moves so far
    // Gets each move once the game's rules have accepted it, and may play it.
    bool (*take)(MoveReader *reader, Move move, ApiError *error);
    void *context;
    bool are_alternatives; // for one turn, so nothing but their throw precedes them
};

bool move_reader_read(MoveReader *reader, const cJSON *value, ApiError *error);

// The same for a string that is to be one game, whose layout may tell that it is not.
bool move_reader_read_game(MoveReader *reader, const char *text, Assumptions *assumed,
                           ApiError *error);

// Checks a move that has been read already, and hands it to `take`.
bool move_reader_offer(MoveReader *reader, Move move, ApiError *error);

// Refuses the move that `take` was given.
bool move_reader_refuse(const MoveReader *reader, Move move, const char *reason, ApiError *error);

// For a game with no file formats: reads a file that is a move string, and refuses any other.
bool move_reader_read_file(MoveReader *reader, const char *bytes, size_t length,
                           Assumptions *assumed, ApiError *error);
bool move_reader_refuse_file(const Game *game, ApiError *error);
