#include "engine/search/root.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

void root_fill(Root *root, const Move *moves) {
    for (int i = 0; i < root->count; i++) {
        RootMove *each = &root->moves[i];
        each->move = each->pv.moves[0] = moves[i];
        each->id = i;
        each->score = SCORE_INFINITE;
        each->proved = false;
        each->pv.length = 1;
    }
}

void root_move_up(Root *root, int from, int to) {
    RootMove moved = root->moves[from];
    memmove(&root->moves[to + 1], &root->moves[to], (size_t)(from - to) * sizeof moved);
    root->moves[to] = moved;
}

static int merit(const Root *root, int score) {
    return root->balances ? -abs(score - root->even) : score;
}

// Puts the move at `from` at `last`, or further forward where it scores more than those.
static void insert(Root *root, int from, int last) {
    int own = merit(root, root->moves[from].score);
    while (last > 0 && merit(root, root->moves[last - 1].score) < own)
        last--;
    root_move_up(root, from, last);
}

static Window window_around(int centre, int radius) {
    return (Window){centre - radius, centre + radius};
}

// Once there are enough lines, a move must beat the last of them.
int root_search(Root *root, Window window, const Meter *meter, RootSearch *search, void *context) {
    int found = 0, least = root->balances ? INT_MIN : window.alpha; // the merit to beat
    for (int i = 0; i < root->count; i++) {
        if (found == root->lines) {
            least = merit(root, root->moves[found - 1].score);
            window =
                root->balances ? window_around(root->even, -least) : (Window){least, window.beta};
        }
        if (window.alpha >= window.beta)
            break;
        int score = search(context, &root->moves[i], window);
        if (meter->stopped_by)
            break;
        if (merit(root, score) <= least)
            continue;
        root->moves[i].score = score;
        found += found < root->lines;
        insert(root, i, found - 1);
        if (score >= window.beta)
            break;
    }
    return found;
}

void root_sort_lines(Root *root) {
    for (int i = 1; i < root->lines; i++)
        insert(root, i, i);
}

void root_report(const Root *root, Side mover, double scale, Analysis *analysis) {
    analysis->line_count = root->lines;
    for (int i = 0; i < root->lines; i++) {
        const RootMove *move = &root->moves[i];
        AnalysisLine *line = &analysis->lines[i];
        analysis_score_line(line, mover, move->score, scale, move->proved);
        if (root->even && !score_is_decided(move->score))
            line->win_rate = 1 / (1 + exp(side_sign(mover) * (root->even - move->score) / scale));
        analysis_set_pv(line, move->pv.moves, move->pv.length);
    }
}

void pv_set(Pv *pv, Move move, const Pv *rest) {
    int kept = score_min(rest->length, ANALYSIS_MAX_PV - 1);
    pv->length = kept + 1;
    pv->moves[0] = move;
    memcpy(pv->moves + 1, rest->moves, (size_t)kept * sizeof *rest->moves);
}
