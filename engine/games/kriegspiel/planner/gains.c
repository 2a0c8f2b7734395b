#include "engine/games/kriegspiel/planner/gains.h"

#include <limits.h>

enum { UNTRIED = INT_MAX };

void gains_clear(Gains *gains) {
    for (Unit unit = 0; unit < UNIT_COUNT; unit++)
        for (int i = 0; i < GAINS_SPAN * GAINS_SPAN; i++)
            gains->of[unit][i] = UNTRIED;
}

static int displacement(Move move) {
    int offset = move_to(move) - move_from(move) + MAX_SPEED * (GRID_STRIDE + 1);
    return offset / GRID_STRIDE * GAINS_SPAN + offset % GRID_STRIDE;
}

static Unit mover(const Battle *battle, Move move) {
    return units_first(battle_on(battle, move_from(move)));
}

void gains_record(Gains *gains, const Battle *battle, Move move, int gain) {
    gains->of[mover(battle, move)][displacement(move)] = gain;
}

// The least of the `best` highest that were tried; INT_MIN if there are fewer.
static int least_kept(const int *gains, int count, int best) {
    if (best < 1)
        return UNTRIED;
    int highest[MAX_ACTIONS], kept = 0;
    for (int i = 0; i < count; i++) {
        if (gains[i] == UNTRIED || (kept == best && gains[i] <= highest[kept - 1]))
            continue;
        int place = kept < best ? kept++ : kept - 1;
        for (; place > 0 && highest[place - 1] < gains[i]; place--)
            highest[place] = highest[place - 1];
        highest[place] = gains[i];
    }
    return kept == best ? highest[kept - 1] : INT_MIN;
}

int gains_select(const Gains *gains, const Battle *battle, Move latest, int best, Move *moves,
                 int count) {
    // A relay's move may change what every other is worth.
    if (best >= count || battle_on(battle, move_to(latest)) & RELAYS)
        return count;
    int known[MAX_ACTIONS], kept = 0;
    for (int i = 0; i < count; i++)
        known[i] = gains->of[mover(battle, moves[i])][displacement(moves[i])];
    int least = least_kept(known, count, best);
    for (int i = 0; i < count; i++)
        if (known[i] >= least || square_distance(move_to(latest), move_to(moves[i])) <= 1)
            moves[kept++] = moves[i];
    return kept;
}
