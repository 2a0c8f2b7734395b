#include "engine/games/seega/evaluation.h"

#include "engine/contest/tactics.h"
#include "engine/games/seega/placement.h"
#include "engine/games/seega/seega.h"

enum {
    SHELTER = 6,        // for each wall beside a piece: it closes one line of capture
    CHAIN_PENDING = 20, // against stopping, which hands over the turn
};

static int shelter(const Grid *grid, Side side) {
    return SHELTER * grid_count_walls(grid, side);
}

static int evaluate(Position *position) {
    Contest *contest = contest_of(position);
    const Grid *grid = &contest->grid;
    Side side = contest->now.side, enemy = side_other(side);
    int score = shelter(grid, side) - shelter(grid, enemy);
    if (contest->now.placing)
        return side_sign(side) * placement_prospects(grid) +
               (grid->rows > PLACEMENT_FITTED_SIZE ? score : 0);
    Outlook outlooks[2];
    tactics_look(contest, outlooks);
    return score + tactics_counted_lead(contest) - (contest->now.chain ? CHAIN_PENDING : 0) +
           tactics_initiative(outlooks, side,
                              (TacticsWeights){.room = 3, .threat = 25, .fork = 25});
}

static void rank_moves(Position *position, const Move *moves, int count, int *ranks) {
    const Contest *contest = contest_in(position);
    if (!contest->now.placing) {
        tactics_rank_moves(position, moves, count, ranks);
        return;
    }
    for (int i = 0; i < count; i++)
        ranks[i] = grid_count_around(&contest->grid, move_to(moves[i]), KIND_WALL) - 2;
}

static int captures(Position *position, Move *moves) {
    const Standing *now = &contest_in(position)->now;
    if (now->placing)
        return 0;
    return now->chain ? SEEGA.legal_moves(position, moves) : tactics_captures(position, moves);
}

void seega_analyse(Position *position, const AnalysisRequest *request, Workspace *workspace,
                   Analysis *analysis) {
    static const AlphaBetaGame hooks = {
        .game = &SEEGA,
        .evaluate = evaluate,
        .hash = tactics_hash,
        .rank_moves = rank_moves,
        .captures = captures,
        .win_rate_scale = 2 * TACTICS_PIECE,
    };
    alphabeta_analyse(&hooks, position, request, workspace, analysis);
}
