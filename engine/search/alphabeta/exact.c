#include "engine/search/alphabeta/exact.h"

typedef struct {
    void *start;
    size_t bytes;
} Memory;

// As tree_try once the move is played, in margins. `reply` is the best move, if the game goes on.
static int solve(Tree *tree, Side side, Window margins, const Memory *memory, Move *reply) {
    const Endgame *endgame = tree->hooks->endgame;
    Side mover = tree->hooks->game->turn(tree->position).side;
    *reply = MOVE_NONE;
    if (mover == SIDE_NONE)
        return side_sign(side) * endgame->margin(tree->position);
    if (mover != side)
        margins = window_flipped(margins);
    int margin = endgame->solve(tree->position, margins.alpha, margins.beta, &tree->meter,
                                memory->start, memory->bytes, reply);
    return mover == side ? margin : -margin;
}

static int solve_candidate(Candidates *candidates, Candidate *candidate, Window window,
                           const void *memory) {
    Tree *tree = candidates->tree;
    if (tree->meter.stopped_by)
        return 0;
    Window margins = {margin_of_score(window.alpha), -margin_of_score(-window.beta)};
    Move reply;
    tree->hooks->game->play(tree->position, candidate->pv.moves[0]);
    int score = score_of_margin(solve(tree, candidates->mover, margins, memory, &reply));
    tree->hooks->game->undo(tree->position);
    tree->frames[1].pv.length = 0;
    if (!tree->meter.stopped_by && score > window.alpha)
        candidate->proved.alpha = score_max(candidate->proved.alpha, score);
    if (!tree->meter.stopped_by && score < window.beta)
        candidate->proved.beta = score_min(candidate->proved.beta, score);
    return score;
}

// Plays the line out to the end of the game, as far as the budget lasts.
static void complete_line(Candidates *candidates, Candidate *candidate, const Memory *memory) {
    Tree *tree = candidates->tree;
    const Game *game = tree->hooks->game;
    int margin = margin_of_score(candidate->score);
    MoveLine *pv = &candidate->pv;
    Move next = pv->moves[0];
    int played = 0;
    while (next != MOVE_NONE && played < ANALYSIS_MAX_PV && !tree->meter.stopped_by) {
        pv->moves[played++] = next;
        pv->length = played;
        game->play(tree->position, next);
        solve(tree, candidates->mover, (Window){margin - 1, margin + 1}, memory, &next);
    }
    while (played-- > 0)
        game->undo(tree->position);
}

// The exact margin of a bad move is dear and of no use. So the first to be solved is one that is
// known to reach the margin that the search expects or, if none does, the next that any may reach.
static void choose_first(Candidates *candidates, const Memory *memory) {
    const Tree *tree = candidates->tree;
    Candidate *first = candidates->moves;
    int aim = score_is_decided(first->score)
                  ? first->score
                  : score_of_margin(first->score / tree->hooks->endgame->margin_score);
    while (!tree->meter.stopped_by) {
        int highest = -SCORE_INFINITE;
        for (Candidate *each = first; each < first + candidates->count; each++) {
            if (each->proved.beta >= aim)
                solve_candidate(candidates, each, (Window){aim - 1, aim}, memory);
            if (each->proved.alpha >= aim) {
                Candidate chosen = *each;
                *each = *first;
                *first = chosen;
                return;
            }
            highest = score_max(highest, each->proved.beta);
        }
        aim = highest;
    }
}

bool exact_pass(Candidates *candidates, void *memory, size_t bytes) {
    Memory lent = {memory, bytes};
    if (candidates->lines == 1 && candidates->count > 1)
        choose_first(candidates, &lent);
    if (!candidates_pass(candidates, solve_candidate, &lent))
        return false;
    for (int line = 0; line < candidates->lines; line++)
        complete_line(candidates, &candidates->moves[line], &lent);
    return true;
}
