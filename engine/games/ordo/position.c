#include "engine/games/ordo/position.h"

#include "engine/games/ordo/moves.h"

static void end(OrdoStanding *now, Side winner, const char *reason) {
    now->winner = winner;
    now->ending = reason;
}

static void judge(OrdoStanding *now) {
    const OrdoBoard *board = &now->board;
    for (Side side = SIDE_FIRST; side <= SIDE_SECOND; side++) {
        if (board->pieces[side] & bits_rank(side, ORDO_LAST_RANK))
            end(now, side, "a piece has reached the far rank");
        else if (!board->pieces[side_other(side)])
            end(now, side, "the other side has no piece left");
    }
    if (now->ending)
        return;
    if (!ordo_can_move(board))
        end(now, side_other(board->side),
            board->split[board->side] ? "the other side cannot reconnect"
                                      : "the other side has no move");
    else if (now->repeats >= 2)
        end(now, SIDE_NONE, "the position has stood three times");
}

void ordo_settle(Ordo *ordo) {
    OrdoStanding *now = &ordo->now;
    now->key = ordo_key(&now->board);
    now->repeats =
        ordo->endless ? 0 : repetition_count(&ordo->repetition, now->key, now->comparable);
    judge(now);
}

// A side moves backward only when it is split, and no position recurs with a side split. So a
// position can come again only through sideways moves that capture nothing.
static bool can_be_reversed(const OrdoBoard *board, OrdoMove move) {
    return board->rule != ORDO_X && !move.captures && ordo_gain(board->side, move) == 0;
}

void ordo_play(Position *position, Move packed) {
    Ordo *ordo = ordo_of(position);
    OrdoStanding *now = &ordo->now;
    OrdoMove move = ordo_unpack(packed);
    ordo->earlier[ordo->ply_count++ % ORDO_UNDO_PLIES] = *now;
    repetition_push(&ordo->repetition, now->key);
    if (!can_be_reversed(&now->board, move))
        now->comparable = 0;
    else if (now->comparable < REPETITION_MEMORY)
        now->comparable++;
    ordo_apply(&now->board, move);
    ordo_settle(ordo);
}

void ordo_undo(Position *position) {
    Ordo *ordo = ordo_of(position);
    ordo->now = ordo->earlier[--ordo->ply_count % ORDO_UNDO_PLIES];
    repetition_pop(&ordo->repetition);
}
