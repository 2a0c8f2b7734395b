// Heuristic initialisation (df-pn+): an untried move's numbers, from the network's value and
// policy. They order the search and have no bearing on what is proved. The constants, here and in
// the thresholds, were tuned together by SPSA on the time to solve puzzles: see docs/solver.md.
#include <string.h>

#include "engine/games/gomoku/solver/solver.h"

// 2 to this power, linear between whole powers. Unlike exp2f it gives the same bits everywhere.
static float power_of_two(float exponent) {
    int32_t bits = (int32_t)((exponent + 127) * (1 << 23));
    float power;
    memcpy(&power, &bits, sizeof power);
    return power;
}

// What the network makes of a node and its moves, in logits.
typedef struct {
    float advantage;                 // the attacker's, over that of a typical won position
    float gaps[EVALUATOR_MAX_MOVES]; // how far each move's policy falls short of the best
} Prior;

// Of the first `count` of solver->squares. Beyond the evaluator's depth they are all alike.
static void evaluate(Solver *solver, Side mover, int count, Prior *prior) {
    enum { TYPICAL_WIN = 4, LEAST_VALUE = -4, MOST_VALUE = 10, MOST_GAP = 7 };
    const Board *board = &solver->board;
    int32_t logits[EVALUATOR_MAX_MOVES];
    float value = 0;
    if (board->stone_count - solver->first_stone_count < EVALUATOR_MAX_PLIES) {
        value = (float)evaluator_score(&solver->evaluator, board, mover) / SCORE_ONE;
        evaluator_policy(&solver->evaluator, board, mover, NULL, solver->squares, count, logits);
    } else
        memset(logits, 0, sizeof logits);
    solver_take_node(solver); // an evaluation takes as long as a move
    value = mover == solver->attacker ? value : -value;
    prior->advantage = number_min(number_max(value, LEAST_VALUE), MOST_VALUE) - TYPICAL_WIN;
    int32_t best = INT32_MIN;
    for (int i = 0; i < count; i++)
        best = logits[i] > best ? logits[i] : best;
    for (int i = 0; i < count; i++)
        prior->gaps[i] = number_min((float)(best - logits[i]) / POLICY_ONE, MOST_GAP);
}

static Child estimate_attack(const Solver *solver, uint32_t path, Square square, float advantage,
                             float gap) {
    static const float by_threat[THREAT_COUNT] = {
        [THREAT_NONE] = 20,
        [THREAT_TWO] = 14,
        [THREAT_DOUBLE_TWO] = 12,
        [THREAT_CLOSED_THREE] = 10,
        [THREAT_CLOSED_THREE_PLUS] = 7,
        [THREAT_THREE] = 2,
        [THREAT_THREE_PLUS] = 1.7F,
        [THREAT_FORBIDDEN] = 1,
        [THREAT_DOUBLE_THREE] = 1,
        [THREAT_FOUR] = 3,
        [THREAT_FOUR_PLUS] = 2,
        [THREAT_FOUR_THREE] = 1.4F,
        [THREAT_OPEN_FOUR] = 1,
        [THREAT_FIVE] = 1,
    };
    const Board *board = &solver->board;
    float proof = power_of_two(0.3F * gap - 0.85F * advantage);
    if (!board_count(board, side_other(solver->attacker), THREAT_FIVE)) {
        proof *= by_threat[board_threat(board, solver->attacker, square)];
        // Killer heuristic: what beats one defence often beats the others.
        if (square_set_has(&solver->killers, square))
            proof *= 0.6F;
        // Dependency: most attacks use the stone of the one before.
        if (board->stone_count > solver->first_stone_count + 1 &&
            !solver_builds_on(board, solver->attacker, square, SHAPE_OPEN_TWO,
                              board->states[board->stone_count - 1].move))
            proof *= 3;
    }
    // Kawano's simulation: a counter-four seldom changes the win, so first try what won without it.
    if (solver->twin_moves[path % TWIN_SLOTS] == square) {
        proof *= 0.06F;
        gap *= 0.4F;
    }
    // Edge cost: the weight stays once the move is tried, so lines of unlikely moves wait longer.
    return (Child){.square = (uint16_t)square,
                   .proof = proof,
                   .disproof = power_of_two(0.75F * advantage - 0.06F * gap),
                   .weight = 1.4F * power_of_two(0.17F * gap)};
}

static Child estimate_defence(const Board *board, Side defender, Square square, float advantage,
                              float gap) {
    float proof = board_threat(board, defender, square) >= THREAT_FOUR ? 0.9F : 0.55F;
    return (Child){.square = (uint16_t)square,
                   .proof = proof * power_of_two(-0.9F * gap - 0.35F * advantage),
                   .disproof = power_of_two(0.75F * advantage + 0.2F * gap)};
}

float vct_estimate(Solver *solver, Side mover, uint32_t path, int count, Child *children) {
    Prior prior;
    evaluate(solver, mover, count, &prior);
    for (int i = 0; i < count; i++) {
        Square square = solver->squares[i];
        children[i] =
            mover == solver->attacker
                ? estimate_attack(solver, path, square, prior.advantage, prior.gaps[i])
                : estimate_defence(&solver->board, mover, square, prior.advantage, prior.gaps[i]);
    }
    return 120 * power_of_two(-0.85F * prior.advantage);
}
