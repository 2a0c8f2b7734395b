// A game of gomoku in progress: the board, whose turn it is, and how the game ended.
#pragma once

#include "engine/game.h"
#include "engine/games/gomoku/renju.h"

enum { GOMOKU_MAX_MOVES = BOARD_MAX_AREA + 1 }; // with a pass

// An unbroken run of one side's stones.
typedef struct {
    Square first;
    int step;
    int length; // 0: there is no such row
} Row;

typedef struct {
    Side first_to_move; // in the set-up
    int set_up_stones;
    Turn turn;
    Side next_side;                     // whose turn it is, or would be after a draw
    uint8_t passes[BOARD_MAX_AREA + 1]; // by stone count: how many were made then
    Row winning_row;
    Foul foul; // by which black lost
    Board board;
} Referee;

// Starts from two disjoint sets of stones, by Side, and judges them: the game may already be over.
// `order` lists them as they were played, or is NULL. A `to_move` of SIDE_NONE is inferred from the
// counts.
bool referee_set_up(Referee *referee, Rule rule, int size, const SquareSet stones[2],
                    const Piece *order, Side to_move, Fault *fault);

// Says how many passes in a row led to the set-up.
void referee_set_passes(Referee *referee, int passes);

// The rest are for a game that is not over, except `referee_undo`.

// In reading order, without black's forbidden squares. A pass comes last, and only where it
// matters: when no square is legal, or when it would draw.
int referee_legal_moves(Referee *referee, Move *moves);

// Plays on an empty square, or passes. A forbidden move is accepted, and loses.
void referee_play(Referee *referee, Square square);

// Takes back a move, never a stone of the set-up.
void referee_undo(Referee *referee);

static inline bool referee_follows_pass(const Referee *referee) {
    return referee->passes[referee->board.stone_count] > 0;
}
