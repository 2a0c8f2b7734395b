// How a game stands by its rules: its dead stones, its count and its winner.
#pragma once

#include "engine/games/go/count.h"

// The count, were the game to end on this board. Unless the players have named the dead stones,
// the first call for a board judges them, which takes milliseconds.
GoCount go_count_final(const Go *go);

// The final count of a game that two passes have ended, and else the count as the board stands.
GoCount go_count_now(const Go *go);

// Of a game that is over.
Side go_winner(const Go *go);

// These two are Game's `agree` and `awaits_judging`.
bool go_agree(Go *go, const Agreement *agreement, Fault *fault);
bool go_awaits_judging(const Go *go);

// What an SGF file's RE says.
typedef struct {
    bool is_known;
    Side winner;
    double margin; // NAN where it gives none
} GoResult;

GoResult go_read_result(const char *text);

typedef struct {
    char text[32];
} GoResultName;

// As SGF and GTP write it: "B+2.5", "W+7" or "0".
GoResultName go_name_result(double lead);

// Writes a sentence if the file's result is not the count, or the file stops before its end.
void go_describe_doubts(const Go *go, Writer *writer);
