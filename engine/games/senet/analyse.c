// Senet's hooks for the expectimax search.
#include "engine/games/senet/endgames.h"
#include "engine/games/senet/evaluation.h"
#include "engine/games/senet/senet.h"
#include "engine/games/senet/track.h"
#include "engine/search/expectimax.h"
#include "engine/search/random.h"

static double evaluate(const Position *position) {
    const Track *track = track_seen(position);
    double chance = race_chance(track->rule, track->now.race);
    return track->now.side == SIDE_FIRST ? chance : 1 - chance;
}

static bool is_exact(const Position *position) {
    return race_is_endgame(track_seen(position)->now.race);
}

static uint64_t hash(const Position *position) {
    const TrackState *now = &track_seen(position)->now;
    return random_mix((uint64_t)now->race.own << 32 | now->race.foe | now->side);
}

static const ExpectimaxGame HOOKS = {&SENET, evaluate, is_exact, hash};

double track_win_chance(Position *position) {
    Turn turn = SENET.turn(position);
    if (turn.side == SIDE_NONE)
        return turn.winner == SIDE_FIRST;
    if (turn.by_chance)
        return evaluate(position);
    Move moves[SENET_MAX_PIECES];
    double best = turn.side != SIDE_FIRST;
    for (int i = SENET.legal_moves(position, moves); i-- > 0;) {
        SENET.play(position, moves[i]);
        double chance = track_win_chance(position);
        SENET.undo(position);
        best = (chance > best) == (turn.side == SIDE_FIRST) ? chance : best;
    }
    return best;
}

void track_analyse(Position *position, const AnalysisRequest *request, Workspace *workspace,
                   Analysis *analysis) {
    expectimax_analyse(&HOOKS, position, request, workspace, analysis);
}
