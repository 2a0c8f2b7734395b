// Playing and taking back actions.
#include "engine/games/kriegspiel/war.h"

#include "engine/games/kriegspiel/supply.h"

static bool is_turn_starting(const Battle *battle) {
    return battle->moves_left == TURN_MOVES;
}

int war_repeats(const War *war, const Battle *battle) {
    return repetition_count(&war->repetition, battle_key(battle), war->now.comparable);
}

void war_settle(War *war) {
    Battle *battle = &war->now.battle;
    Outcome *outcome = &war->now.outcome;
    supply_update(battle);
    *outcome = battle_outcome(battle);
    if (outcome->reason || war->endless)
        return;
    if (is_turn_starting(battle) && war_repeats(war, battle) >= 2)
        outcome->reason = "a turn has begun in this position three times";
    else if (battle->quiet >= QUIET_LIMIT)
        outcome->reason = "100 turns have passed with nothing destroyed";
}

void war_play(Position *position, Move move) {
    War *war = war_of(position);
    Moment *now = &war->now;
    war->earlier[war->ply_count++ % WAR_UNDO_PLIES] = *now;
    if (is_turn_starting(&now->battle)) {
        repetition_push(&war->repetition, battle_key(&now->battle));
        now->comparable += now->comparable < REPETITION_MEMORY;
    }
    battle_act(&now->battle, move);
    if (is_turn_starting(&now->battle) && now->battle.quiet == 0)
        now->comparable = 0;
    war_settle(war);
}

void war_undo(Position *position) {
    War *war = war_of(position);
    war->now = war->earlier[--war->ply_count % WAR_UNDO_PLIES];
    if (is_turn_starting(&war->now.battle))
        repetition_pop(&war->repetition);
}
