#include "engine/search/expectimax/choice.h"

#include <math.h>
#include <string.h>

#include "engine/search/score.h"

// Chance leaves few wins certain, and those are short.
enum { PROOF_PLIES = 4 };

static const double NEARLY_CERTAIN = 1e-6, MAX_LOGIT = 20;

void choice_start(Choice *choice, const OddsTree *tree, const AnalysisRequest *request) {
    const Game *game = tree->hooks->game;
    Move legal[EXPECTIMAX_MAX_MOVES];
    const Move *moves = request->only_move_count ? request->only_moves : legal;
    choice->side = game->turn(tree->position).side;
    choice->count = request->only_move_count ? request->only_move_count
                                             : game->legal_moves(tree->position, legal);
    choice->lines = analysis_count_lines(request, choice->count);
    for (int i = 0; i < choice->count; i++)
        choice->moves[i].line.moves[0] = moves[i];
}

// Puts a move that has just been valued in its place among the lines.
static void promote(Choice *choice, int from, const ChoiceMove *moved) {
    ChoiceMove *moves = choice->moves;
    int to = score_min(from, choice->lines - 1);
    while (to > 0 &&
           odds_worth(choice->side, moves[to - 1].value) < odds_worth(choice->side, moved->value))
        to--;
    memmove(&moves[to + 1], &moves[to], (size_t)(from - to) * sizeof *moves);
    moves[to] = *moved;
}

// Until there are enough lines any value will do; after that it must beat the last of them.
static void search_move(Choice *choice, OddsTree *tree, int index, int depth) {
    OddsWindow window = ODDS_ANY;
    if (index >= choice->lines)
        window = odds_beyond(window, choice->side, choice->moves[choice->lines - 1].value);
    ChoiceMove tried;
    tried.value = odds_try(tree, choice->moves[index].line.moves[0], window, depth, &tried.line);
    if (!tree->meter.stopped_by && tried.value > window.low && tried.value < window.high)
        promote(choice, index, &tried);
}

static ForcedWin find_forced_win(const OddsTree *tree, const ChoiceMove *move) {
    ForcedWin found = {.side = SIDE_NONE};
    if (move->value > NEARLY_CERTAIN && move->value < 1 - NEARLY_CERTAIN)
        return found;
    const Game *game = tree->hooks->game;
    Side side = move->value > 0.5 ? SIDE_FIRST : SIDE_SECOND;
    game->play(tree->position, move->line.moves[0]);
    for (int plies = 1; plies <= PROOF_PLIES && !found.proved; plies++)
        if (odds_is_certain(game, tree->position, side, plies - 1))
            found = (ForcedWin){side, plies, true};
    game->undo(tree->position);
    return found;
}

void choice_score(AnalysisLine *line) {
    double logit = log(line->win_rate) - log1p(-line->win_rate);
    line->score = (int)lround(EXPECTIMAX_LOGIT_SCORE * fmax(-MAX_LOGIT, fmin(logit, MAX_LOGIT)));
    if (line->forced_win.side != SIDE_NONE)
        line->score = side_sign(line->forced_win.side) * score_win_in(line->forced_win.plies);
}

static void report(const Choice *choice, const OddsTree *tree, Analysis *analysis) {
    analysis->line_count = choice->lines;
    for (int i = 0; i < choice->lines; i++) {
        const ChoiceMove *move = &choice->moves[i];
        AnalysisLine *line = &analysis->lines[i];
        line->win_rate = move->value;
        line->forced_win = find_forced_win(tree, move);
        choice_score(line);
        line->pv_length = move->line.length;
        memcpy(line->pv, move->line.moves, (size_t)line->pv_length * sizeof(Move));
    }
}

void choice_deepen(Choice *choice, OddsTree *tree, int depth, Analysis *analysis) {
    for (int i = 0; i < choice->count; i++) {
        search_move(choice, tree, i, depth);
        if (tree->meter.stopped_by && i < choice->lines)
            return;
    }
    report(choice, tree, analysis);
}
