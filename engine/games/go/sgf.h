// Games of Go in Smart Game Format, read and written.
#pragma once

#include "engine/games/go/board.h"

enum { GO_SGF_LEAST_HUNDREDTHS = 225 }; // of a KM with no decimal point

// What a Go protocol asks for, beside the file.
typedef struct {
    int before_move; // as the file numbers its moves, from 1; 0 reads them all
    GoTerms terms;   // filled; the komi stays as it is if the file gives none
} GoSgfPart;

bool go_read_sgf_part(const GameFile *file, GoSgfPart *part, GameRecord *record,
                      Assumptions *assumed, Fault *fault);

// These two are Game's `read_record` and `write_record`.
bool go_read_sgf(const GameFile *file, GameRecord *record, Assumptions *assumed, Fault *fault);
int go_write_sgf(const Go *go, char *text, size_t capacity, Fault *fault);
