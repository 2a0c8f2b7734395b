#include "engine/search/alphabeta/queue.h"

#include <stdlib.h>

enum {
    MAX_MERIT = 8192,
    PRIORITY_KILLER = ALPHABETA_MAX_RANK,
    PRIORITY_STORED = 3 * ALPHABETA_MAX_RANK,
    // When so many have failed, nearly always all will, and their order no longer matters.
    SORTED_QUIET_MOVES = 24,
};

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

static int priority_of(const QueueHints *hints, Move move) {
    int rank = hints->hooks->rank_move ? hints->hooks->rank_move(hints->position, move) : 0;
    if (rank > 0)
        return PRIORITY_KILLER + rank;
    if (move == hints->killer)
        return PRIORITY_KILLER;
    return rank + hints->history->merits[history_slot(move)];
}

Move queue_next(MoveQueue *queue, bool *quiet) {
    int next = queue->taken;
    if (next == queue->count)
        return MOVE_NONE;
    if (next == queue->unranked)
        for (int i = next; i < queue->count; i++)
            queue->priorities[i] = priority_of(&queue->hints, queue->moves[i]);
    bool sorts = next < SORTED_QUIET_MOVES ||
                 queue->priorities[next - SORTED_QUIET_MOVES] >= PRIORITY_KILLER;
    if (next >= queue->unranked && sorts) {
        int best = next;
        for (int i = next + 1; i < queue->count; i++)
            best = queue->priorities[i] > queue->priorities[best] ? i : best;
        bring_forward(queue, best, next);
    }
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
