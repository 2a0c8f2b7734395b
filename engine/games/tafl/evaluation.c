// Scores here are the defenders', until `evaluate` turns them to the side to move.
#include "engine/games/tafl/evaluation.h"

#include "engine/contest/tactics.h"
#include "engine/games/tafl/tafl.h"

enum {
    DEFENDER = 160,  // against TACTICS_PIECE for an attacker: there are half as many
    ESCAPE = 5000,   // a route that cannot be closed
    ONE_ROUTE = 60,  // one that the attackers must close now
    NEAR_LANE = 35,  // for each square, one move away, from which the king would have a route
    FAR_LANE = 6,    // the same, two moves away
    KING_ROOM = 2,   // for each square within two of his moves
    KING_PRESS = 18, // for each attacker next to him
    CORNER_GUARD = 22,
    THREAT = 15,
    KING_RUN_RANK = 500,
};

// The defenders' score at the usual start, which is taken to be even.
static const int START_SCORES[] = {
    [TAFL_COPENHAGEN] = -350, [TAFL_TABLUT] = -200, [TAFL_BRANDUBH] = -50};

static bool can_be_closed(const CellSet *attackers_reach, Move route) {
    Cell from = move_from(route), to = move_to(route);
    int step = (to - from) / cell_distance(from, to);
    for (Cell cell = from + step; cell != to; cell += step)
        if (cell_set_has(attackers_reach, cell))
            return true;
    return false;
}

static int routes_score(const Contest *contest, const CellSet *attackers_reach) {
    const Grid *grid = &contest->grid;
    Move routes[ADJACENT_BY_SIDE];
    int count = tafl_escapes(contest, routes);
    if (count == 0)
        return 0;
    if (count > 1 || contest->now.side == SIDE_SECOND)
        return ESCAPE;
    Cell goal = move_to(routes[0]);
    bool closes = can_be_closed(attackers_reach, routes[0]) ||
                  (grid_holds(grid, goal, KIND_EMPTY) && cell_set_has(attackers_reach, goal));
    return closes ? ONE_ROUTE : ESCAPE;
}

// The squares from which the king would have a route: those that a vacant escape square sees.
static void find_lanes(const Contest *contest, CellSet *lanes) {
    const Grid *grid = &contest->grid;
    int top = GRID_TOP, bottom = GRID_TOP + grid->rows - 1;
    CellSet escapes = {{0}};
    const CellSet *ground = contest->rule == TAFL_TABLUT ? &grid->empty : &grid->special;
    for (int line = top; line <= bottom; line++)
        escapes.lines[line] =
            ground->lines[line] & (line == top || line == bottom ? ~0U : 2U | 1U << grid->cols);
    slide_reach(grid, &escapes, SLIDE_ANY_DISTANCE, lanes);
}

static int king_freedom(const Contest *contest) {
    const Grid *grid = &contest->grid;
    CellSet king = {{0}}, near, far, lanes;
    cell_set_add(&king, grid->king);
    slide_reach(grid, &king, SLIDE_ANY_DISTANCE, &near);
    slide_reach(grid, &near, SLIDE_ANY_DISTANCE, &far);
    find_lanes(contest, &lanes);
    // With the move, the king gets there before the attackers can answer.
    int tempo = contest->now.side == SIDE_SECOND ? 2 : 1;
    return tempo * NEAR_LANE * score_min(grid_count_both(grid, &near, &lanes), 4) +
           FAR_LANE * score_min(grid_count_both(grid, &far, &lanes), 12) +
           KING_ROOM * grid_count(grid, &far) -
           KING_PRESS * grid_count_around(grid, grid->king, KIND_FIRST);
}

// Three attackers on the diagonal two steps from a corner shut it for good.
static int corner_guards(const Grid *grid) {
    int last = grid->rows - 1, guards = 0;
    for (int corner = 0; corner < 4; corner++) {
        Cell cell = cell_at(corner / 2 * last, corner % 2 * last);
        int down = corner / 2 ? -GRID_STRIDE : GRID_STRIDE, right = corner % 2 ? -1 : 1;
        for (int n = 0; n <= 2; n++)
            guards += grid_holds(grid, cell + n * down + (2 - n) * right, KIND_FIRST);
    }
    return guards;
}

static int evaluate(Position *position) {
    Contest *contest = contest_of(position);
    const Grid *grid = &contest->grid;
    Side side = contest->now.side, waiting = side_other(side);
    Outlook outlooks[2];
    tactics_look(contest, waiting, &outlooks[waiting]);
    slide_reach(grid, &grid->pieces[side], SLIDE_ANY_DISTANCE, &outlooks[side].reach);
    outlooks[side].room = grid_count(grid, &outlooks[side].reach);
    int score = DEFENDER * grid->counts[SIDE_SECOND] - TACTICS_PIECE * grid->counts[SIDE_FIRST] -
                START_SCORES[contest->rule] + routes_score(contest, &outlooks[SIDE_FIRST].reach) +
                king_freedom(contest) + 2 * outlooks[SIDE_SECOND].room - outlooks[SIDE_FIRST].room;
    if (contest->rule != TAFL_TABLUT)
        score -= CORNER_GUARD * corner_guards(grid);
    // A third occurrence loses for the defenders, so a second leaves them short of moves.
    score -= TACTICS_PIECE * contest->now.repeats;
    return (side == SIDE_SECOND ? score : -score) - THREAT * outlooks[waiting].threats;
}

static void rank_moves(Position *position, const Move *moves, int count, int *ranks) {
    const Contest *contest = contest_in(position);
    const Grid *grid = &contest->grid;
    tactics_rank_moves(position, moves, count, ranks);
    for (int i = 0; i < count; i++) {
        Cell to = move_to(moves[i]);
        if (move_from(moves[i]) == grid->king && grid_is_edge(grid, to))
            ranks[i] = tafl_is_escape(contest, to) ? ALPHABETA_MAX_RANK : ranks[i] + KING_RUN_RANK;
    }
}

static int captures(Position *position, Move *moves) {
    const Contest *contest = contest_in(position);
    if (contest->now.side == SIDE_SECOND && tafl_escapes(contest, moves) > 0)
        return 1;
    return tactics_captures(position, moves);
}

void tafl_analyse(Position *position, const AnalysisRequest *request, Workspace *workspace,
                  Analysis *analysis) {
    static const AlphaBetaGame hooks = {
        .game = &TAFL,
        .evaluate = evaluate,
        .hash = tactics_hash,
        .rank_moves = rank_moves,
        .captures = captures,
        .win_rate_scale = 3 * TACTICS_PIECE,
        .quiet_gain = 3 * TACTICS_PIECE,
    };
    alphabeta_analyse(&hooks, position, request, workspace, analysis);
}
