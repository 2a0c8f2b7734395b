#include "engine/search/alphabeta/queue.h"

#include <assert.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_MERIT = 8192,
    PRIORITY_KILLER = ALPHABETA_MAX_RANK,
    PRIORITY_STORED = 3 * ALPHABETA_MAX_RANK,
    // When so many have failed, nearly always all will, and their order no longer matters.
    SORTED_QUIET_MOVES = 24,
    LAST_PLACE = ALPHABETA_MAX_MOVES - 1,
};

static_assert((LAST_PLACE & ALPHABETA_MAX_MOVES) == 0 &&
                  PRIORITY_STORED < INT_MAX / ALPHABETA_MAX_MOVES,
              "a priority and a place share an int");

static int history_slot(Move move) {
    return move_tag(move) >> (16 - HISTORY_BITS);
}

static void bring_forward(MoveQueue *queue, int from, int to) {
    Move move = queue->moves[from];
    int priority = queue->priorities[from];
    queue->moves[from] = queue->moves[to];
    queue->priorities[from] = queue->priorities[to];
    queue->moves[to] = move;
    queue->priorities[to] = priority;
}

void queue_start(MoveQueue *queue, int count, uint16_t stored, QueueHints hints) {
    queue->hints = hints;
    queue->count = count;
    queue->taken = queue->unranked = 0;
    for (int i = 0; stored && i < count; i++)
        if (move_tag(queue->moves[i]) == stored) {
            bring_forward(queue, i, 0);
            queue->priorities[queue->unranked++] = PRIORITY_STORED;
            return;
        }
}

static int priority_of(const QueueHints *hints, Move move, int rank) {
    if (rank > 0)
        return PRIORITY_KILLER + rank;
    if (move == hints->killer)
        return PRIORITY_KILLER;
    return rank + hints->history->merits[history_slot(move)];
}

static void prioritise(const QueueHints *hints, const Move *moves, int count, int *priorities) {
    if (hints->hooks->rank_moves)
        hints->hooks->rank_moves(hints->position, moves, count, priorities);
    else
        memset(priorities, 0, (size_t)count * sizeof *priorities);
    for (int i = 0; i < count; i++)
        priorities[i] = priority_of(hints, moves[i], priorities[i]);
}

// The first of the best. With its place packed in, a priority is compared without a branch.
static int find_best(const MoveQueue *queue, int from) {
    int best = INT_MIN;
    for (int i = from; i < queue->count; i++)
        best = score_max(best, queue->priorities[i] * ALPHABETA_MAX_MOVES + LAST_PLACE - i);
    return LAST_PLACE - (best & LAST_PLACE);
}

Move queue_next(MoveQueue *queue, bool *quiet) {
    int next = queue->taken;
    if (next == queue->count)
        return MOVE_NONE;
    if (next == queue->unranked)
        prioritise(&queue->hints, queue->moves + next, queue->count - next,
                   queue->priorities + next);
    bool sorts = next < SORTED_QUIET_MOVES ||
                 queue->priorities[next - SORTED_QUIET_MOVES] >= PRIORITY_KILLER;
    if (next >= queue->unranked && sorts)
        bring_forward(queue, find_best(queue, next), next);
    *quiet = queue->priorities[next] < PRIORITY_KILLER;
    return queue->moves[queue->taken++];
}

// The nearer a merit is to its limit, the less it moves that way.
static void adjust(History *history, Move move, int change) {
    int16_t *merit = &history->merits[history_slot(move)];
    *merit = (int16_t)(*merit + change - *merit * abs(change) / MAX_MERIT);
}

void queue_reward(const MoveQueue *queue, History *history, int depth) {
    int bonus = score_min(16 * depth * depth, MAX_MERIT / 4);
    int latest = queue->taken - 1;
    adjust(history, queue->moves[latest], bonus);
    for (int i = 0; i < score_min(latest, SORTED_QUIET_MOVES); i++)
        adjust(history, queue->moves[i], -bonus);
}
