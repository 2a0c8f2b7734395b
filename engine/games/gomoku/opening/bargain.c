// How the engine plays an opening: minimax over the rule's steps, with a few candidates at each.
// The leaves are ordinary searches of the stones alone, each on a share of the budget.
#include <assert.h>

#include "engine/base/random.h"
#include "engine/games/gomoku/opening/opening.h"
#include "engine/search/driver.h"
#include "engine/search/mirrors.h"

enum {
    // Effort is counted in nodes, whatever limits the request. These convert its other limits.
    NODES_PER_MS = 600,
    FIRST_DEPTH_NODES = 300,
    CANDIDATE_EFFORT = 1500, // with less for each, fewer stones are tried
    LEVELLING_EFFORT = 2000, // with less, a position that can still be levelled counts as level
    THREADED_EFFORT = 20000,
    ALL_THIRD_STONES = 13,
    SHORTLIST = 6,
    SHORTLIST_SHARE = 4, // one part in so many of the effort finds the stones to try
    USUAL_OFFERS = 8,    // a higher number is declared only on request
    WEAK_LEVEL_LINES = 5,
    NEARBY = 3,
    SCORE_PER_POINT = 1280, // near a level position
};

static const double DEPTH_GROWTH = 1.6;
// Whoever has to level a position misses by a little, and the other player then takes the better
// colour.
static const double LEVELLING_COST = 0.01;
// A level position may be one that the opponent has studied, and Swap2's third option leaves it.
static const double SURPRISE_WORTH = 0.04;
// Two fifth moves may score the same, but a further offer never helps black.
static const double OFFER_TIE_BREAK = 1e-9;
static const double SEED_NOISE_POINTS = 0.02;

// A line of play with black's figures.
typedef struct {
    AnalysisLine line;
    double draw_share;
    double points; // expected by the player who has black before the line
    double merit;  // to the player who chooses the line
} Outcome;

typedef struct {
    int count;
    Outcome outcomes[ANALYSIS_MAX_LINES];
} Ranking;

// The moves of one step, no two of them mirror images.
typedef struct {
    const Move *moves;
    int count;
    int lines; // how many of them need an outcome
    double effort;
} Choice;

typedef struct {
    const Game *game;
    Position *position;
    Opening *opening;
    const AnalysisRequest *request;
    Workspace *workspace;
    Budget budget;
    double start_ms;
    double effort, spent;
    int root_plies;
    Folding folding;
    Analysis found; // of the distinct moves
    Analysis *analysis;
} Bargainer;

static Outcome worth(Bargainer *bargainer, double effort);

static bool is_at_root(const Bargainer *bargainer) {
    return bargainer->opening->plies == bargainer->root_plies;
}

static bool is_asked_to_balance(const Bargainer *bargainer) {
    return bargainer->request->balance && is_at_root(bargainer);
}

static void play(const Bargainer *bargainer, Move move) {
    bargainer->game->play(bargainer->position, move);
}

static void undo(const Bargainer *bargainer) {
    bargainer->game->undo(bargainer->position);
}

// Nodes and time run on from search to search, so that what one overspends the next gives up.
static Budget take_budget(Bargainer *bargainer, double effort) {
    Budget budget = bargainer->budget;
    bargainer->spent += effort;
    double part = fmin(bargainer->spent / bargainer->effort, 1);
    if (budget.nodes)
        budget.nodes =
            (uint64_t)fmax((double)budget.nodes * part - (double)bargainer->found.nodes, 1);
    if (budget.time_ms > bargainer->start_ms)
        budget.time_ms = bargainer->start_ms + (budget.time_ms - bargainer->start_ms) * part;
    if (budget.depth)
        budget.depth =
            score_max(budget.depth - (int)(log(bargainer->effort / effort) / log(DEPTH_GROWTH)), 1);
    return budget;
}

// An ordinary search of the stones; of every move if the choice has none.
static void search(Bargainer *bargainer, Choice choice, bool balance, Ranking *ranking) {
    AnalysisRequest request = *bargainer->request;
    request.budget = take_budget(bargainer, choice.effort);
    request.multipv = score_min(choice.lines, ANALYSIS_MAX_LINES);
    request.only_moves = choice.moves;
    request.only_move_count = choice.count;
    request.balance = balance;
    request.wants_advice = false;
    request.level = LEVEL_FULL;
    request.threads = choice.effort >= THREADED_EFFORT ? request.threads : 1;
    request.progress = NULL;
    Analysis analysis, *found = &bargainer->found;
    bargainer->opening->is_suspended = true;
    search_analyse(bargainer->game, bargainer->position, &request, bargainer->workspace, &analysis);
    bargainer->opening->is_suspended = false;
    found->nodes += analysis.nodes;
    found->depth = score_max(found->depth, analysis.depth);
    found->threads = score_max(found->threads, analysis.threads);
    found->stopped_by = stop_graver(found->stopped_by, analysis.stopped_by);
    assert(analysis.line_count > 0);
    ranking->count = analysis.line_count;
    for (int i = 0; i < analysis.line_count; i++) {
        analysis.lines[i].forced_win.proved = false; // the search knows nothing of the rule
        ranking->outcomes[i] =
            (Outcome){analysis.lines[i], analysis.draw_share, .points = analysis.lines[i].win_rate};
    }
}

static bool must_stop(Bargainer *bargainer) {
    StopReason reason = budget_poll(&bargainer->budget);
    bargainer->found.stopped_by = stop_graver(bargainer->found.stopped_by, reason);
    return reason != STOP_NONE;
}

static Outcome led_by(Move move, Outcome outcome) {
    outcome.line = line_after_move(move, &outcome.line);
    if (move_decision(move) == DECISION_SWAP)
        outcome.points = 1 - outcome.points;
    return outcome;
}

static Outcome outcome_of(Bargainer *bargainer, Move move, double effort) {
    play(bargainer, move);
    Outcome outcome = worth(bargainer, effort);
    undo(bargainer);
    return led_by(move, outcome);
}

// From 0 to 1, and always the same for one move of one request.
static double lot(const Bargainer *bargainer, Move move) {
    uint64_t key = random_mix(bargainer->request->seed) + (uint64_t)bargainer->root_plies;
    return random_unit(&(Random){random_mix(key) ^ move});
}

// A weak level misjudges every move. A seed varies only the stones that a swap will follow.
static double merit_of(const Bargainer *bargainer, const Outcome *outcome) {
    const AnalysisRequest *request = bargainer->request;
    const Step *step = opening_step(bargainer->opening);
    Move move = outcome->line.pv[0];
    double merit = side_sign(step->seat) * outcome->points;
    if (move_decision(move) == DECISION_ADD)
        merit += SURPRISE_WORTH;
    if (!is_at_root(bargainer))
        return merit;
    if (request->balance)
        merit = -fabs(outcome->line.win_rate - 0.5);
    double noise = LEVELS[request->level][LADDER_POLICY].noise / SCORE_PER_POINT;
    if (request->seed && step->duty == DUTY_STONE && step_stones_before_swap(step) > 1)
        noise = fmax(noise, SEED_NOISE_POINTS);
    return merit + noise * (2 * lot(bargainer, move) - 1);
}

// Keeps the ranking in order; of equal outcomes the earlier comes first.
static void rank(const Bargainer *bargainer, Outcome outcome, Ranking *ranking) {
    outcome.merit = merit_of(bargainer, &outcome);
    int place = ranking->count;
    ranking->count += ranking->count < ANALYSIS_MAX_LINES;
    for (; place > 0 && ranking->outcomes[place - 1].merit < outcome.merit; place--)
        if (place < ANALYSIS_MAX_LINES)
            ranking->outcomes[place] = ranking->outcomes[place - 1];
    if (place < ANALYSIS_MAX_LINES)
        ranking->outcomes[place] = outcome;
}

static void publish(Bargainer *bargainer, const Ranking *ranking) {
    Analysis *found = &bargainer->found;
    found->line_count = score_min(ranking->count, bargainer->folding.distinct_lines);
    for (int i = 0; i < found->line_count; i++)
        found->lines[i] = ranking->outcomes[i].line;
    found->draw_share = ranking->outcomes[0].draw_share;
    folding_unfold(&bargainer->folding, found, bargainer->analysis);
    if (bargainer->request->progress)
        bargainer->request->progress(bargainer->request->observer, bargainer->analysis);
}

static int distinct_moves(const Bargainer *bargainer, Move moves[BOARD_MAX_AREA]) {
    Folding folding;
    folding_start(&folding, bargainer->game, bargainer->position, &(AnalysisRequest){0});
    memcpy(moves, folding.distinct, (size_t)folding.distinct_count * sizeof *moves);
    return folding.distinct_count;
}

static int distance_to_stones(const Opening *opening, Square square) {
    int distance = BOARD_MAX_SIZE;
    for (int i = 0; i < opening_state(opening)->stone_count; i++)
        distance = score_min(distance, squares_apart(square, opening->stones[i]));
    return distance;
}

// Searches the squares of the choice's stones or offers: those near the stones, if there are
// enough.
static void search_nearby(Bargainer *bargainer, Choice choice, bool balance, Ranking *ranking) {
    Move squares[BOARD_MAX_AREA];
    int count = 0;
    for (int reach = NEARBY + balance; count < score_min(choice.lines, choice.count); reach *= 2) {
        count = 0;
        for (int i = 0; i < choice.count; i++)
            if (distance_to_stones(bargainer->opening, move_value(choice.moves[i])) <= reach)
                squares[count++] = (Move)move_value(choice.moves[i]);
    }
    search(bargainer, (Choice){squares, count, choice.lines, choice.effort}, balance, ranking);
}

// Stones.

// Successive halving: rounds of equal cost, after each of which the better half goes on.
static void race(Bargainer *bargainer, Choice choice, Ranking *ranking) {
    int finalists = score_max(choice.lines, 2), rounds = 1;
    for (int count = choice.count; count > finalists; count = (count + 1) / 2)
        rounds++;
    Move moves[ANALYSIS_MAX_LINES] = {0};
    memcpy(moves, choice.moves, (size_t)choice.count * sizeof *moves);
    for (int round = 1, count = choice.count; round <= rounds; round++) {
        Ranking latest = {0};
        while (latest.count < count && !must_stop(bargainer))
            rank(bargainer,
                 outcome_of(bargainer, moves[latest.count], choice.effort / rounds / count),
                 &latest);
        if (latest.count < count && round > 1)
            return;
        while (latest.count < score_min(choice.lines, count))
            rank(bargainer, outcome_of(bargainer, moves[latest.count], 1), &latest);
        *ranking = latest;
        count = score_min(latest.count, score_max((count + 1) / 2, finalists));
        for (int i = 0; i < count; i++)
            moves[i] = latest.outcomes[i].line.pv[0];
        if (is_at_root(bargainer) && round < rounds)
            publish(bargainer, ranking);
    }
}

// Draws stones by lot: the first away from the edge, and any other near those before it.
static int draw_stones(const Bargainer *bargainer, Choice choice, Move *drawn) {
    const Opening *opening = bargainer->opening;
    double keys[BOARD_MAX_AREA];
    for (int i = 0; i < choice.count; i++) {
        Square square = (Square)choice.moves[i];
        int excess = opening_state(opening)->stone_count
                         ? distance_to_stones(opening, square) - 2
                         : squares_apart(square, opening_centre(opening->size)) - opening->size / 4;
        keys[i] = score_max(excess, 0) + lot(bargainer, ~choice.moves[i]);
    }
    int count = score_min(choice.lines, choice.count);
    for (int place = 0; place < count; place++) {
        int least = 0;
        for (int i = 1; i < choice.count; i++)
            least = keys[i] < keys[least] ? i : least;
        drawn[place] = choice.moves[least];
        keys[least] = INFINITY;
    }
    return count;
}

// Where the game goes on freely, one search ranks the stones.
static void rank_last_stones(Bargainer *bargainer, Choice choice, Ranking *ranking) {
    Ranking found;
    search(bargainer, choice, is_asked_to_balance(bargainer), &found);
    for (int i = 0; i < found.count; i++)
        rank(bargainer, found.outcomes[i], ranking);
}

static void rank_stones(Bargainer *bargainer, Choice choice, Ranking *ranking) {
    const OpeningState *state = opening_state(bargainer->opening);
    if (state->step->duty == DUTY_STONE && state->step[1].duty == DUTY_PLAY) {
        rank_last_stones(bargainer, choice, ranking);
        return;
    }
    bool may_swap = step_stones_before_swap(state->step) >= 0;
    Move moves[ANALYSIS_MAX_LINES];
    bool tries_all = choice.count <= ALL_THIRD_STONES || state->step->duty == DUTY_PICK;
    int affordable =
        (int)fmin(choice.effort / CANDIDATE_EFFORT, tries_all ? choice.count : SHORTLIST);
    Choice shortlist = choice;
    shortlist.lines = score_clamp(affordable, choice.lines, ANALYSIS_MAX_LINES);
    if (state->step->duty == DUTY_PICK)
        shortlist.lines = choice.count;
    if (tries_all || (step_stones_before_swap(state->step) > 1 && state->stone_count < 2)) {
        choice.count = draw_stones(bargainer, shortlist, moves);
    } else {
        Ranking found;
        shortlist.effort /= SHORTLIST_SHARE;
        choice.effort -= shortlist.effort;
        search_nearby(bargainer, shortlist, may_swap || is_asked_to_balance(bargainer), &found);
        for (choice.count = 0; choice.count < found.count; choice.count++)
            moves[choice.count] = found.outcomes[choice.count].line.pv[0];
    }
    choice.moves = moves;
    race(bargainer, choice, ranking);
}

// Fifth moves.

// Black's best squares, of those that may still be offered.
static void find_fifths(Bargainer *bargainer, int count, double effort, Ranking *fifths) {
    Move moves[BOARD_MAX_AREA];
    search_nearby(bargainer, (Choice){moves, distinct_moves(bargainer, moves), count, effort},
                  false, fifths);
}

// Black offers `first` and then the best others, `count` in all, and white picks the worst.
static Outcome offering(const Outcome *first, const Ranking *fifths, int count) {
    assert(count == 1 || count <= fifths->count);
    const Outcome *offers[OPENING_MAX_OFFERS] = {first}, *worst = first;
    for (int i = 0, made = 1; made < count; i++)
        if (fifths->outcomes[i].line.pv[0] != first->line.pv[0])
            offers[made++] = &fifths->outcomes[i];
    for (int i = 0; i < count; i++)
        worst = offers[i]->line.score < worst->line.score ? offers[i] : worst;
    Outcome outcome = *worst;
    while (count-- > 0)
        outcome = led_by(DECISION_MOVE(DECISION_OFFER, offers[count]->line.pv[0]), outcome);
    return outcome;
}

// The worst for black of the offers made so far.
static Outcome worst_offered(Bargainer *bargainer, double effort) {
    const Opening *opening = bargainer->opening;
    int count = opening_state(opening)->offer_count;
    Move squares[OPENING_MAX_OFFERS];
    for (int i = 0; i < count; i++)
        squares[i] = (Move)opening->offers[i];
    Ranking ranking;
    search(bargainer, (Choice){squares, count, count, effort}, false, &ranking);
    return ranking.outcomes[count - 1];
}

static void rank_offers(Bargainer *bargainer, Choice choice, Ranking *ranking) {
    const Opening *opening = bargainer->opening;
    int made = opening_state(opening)->offer_count, left = opening_offers_wanted(opening) - made;
    bool is_limited = is_at_root(bargainer) && bargainer->request->only_move_count > 0;
    double side_effort = choice.effort / SHORTLIST_SHARE;
    choice.effort -= side_effort * ((made > 0) + (is_limited && left > 1));
    Ranking own, others;
    choice.lines = score_max(choice.lines, is_limited ? 1 : left);
    search_nearby(bargainer, choice, false, &own);
    if (is_limited && left > 1)
        find_fifths(bargainer, left, side_effort, &others);
    Outcome earlier = made > 0 ? worst_offered(bargainer, side_effort) : own.outcomes[0];
    for (const Outcome *each = own.outcomes; each < own.outcomes + own.count; each++) {
        Outcome outcome = offering(each, is_limited ? &others : &own, left);
        if (earlier.line.score < outcome.line.score) {
            // The line stops short of the pick, whose mirror image is no offer.
            AnalysisLine offers = outcome.line;
            outcome = earlier;
            outcome.line.pv_length = 0;
            for (int i = left; i-- > 0;)
                outcome = led_by(offers.pv[i], outcome);
        }
        rank(bargainer, outcome, ranking);
    }
}

// Fills `by_number` with the outcome of each number of offers, from 1. If white has yet to place
// the fourth stone, it chooses one to suit each number.
static void rate_numbers(Bargainer *bargainer, int most, double effort, Ranking *by_number) {
    Ranking found;
    if (opening_step(bargainer->opening)->duty == DUTY_OFFER) {
        find_fifths(bargainer, most, effort, &found);
        for (by_number->count = 0; by_number->count < most; by_number->count++)
            by_number->outcomes[by_number->count] =
                offering(found.outcomes, &found, by_number->count + 1);
        return;
    }
    Move moves[BOARD_MAX_AREA];
    int tried = (int)fmax(fmin(effort / (2 * CANDIDATE_EFFORT), SHORTLIST), 1);
    Choice shortlist = {moves, distinct_moves(bargainer, moves), tried, effort / SHORTLIST_SHARE};
    search_nearby(bargainer, shortlist, false, &found);
    for (int i = 0; i < found.count && (i == 0 || !must_stop(bargainer)); i++) {
        Move fourth = found.outcomes[i].line.pv[0];
        Ranking after;
        play(bargainer, fourth);
        rate_numbers(bargainer, most, (effort - shortlist.effort) / found.count, &after);
        undo(bargainer);
        for (int n = 0; n < most; n++)
            if (i == 0 || after.outcomes[n].points < by_number->outcomes[n].points)
                by_number->outcomes[n] = led_by(fourth, after.outcomes[n]);
    }
}

// A swap follows every number, and one search of the fifth moves serves them all.
static void rank_numbers(Bargainer *bargainer, Choice choice, Ranking *ranking) {
    Side chooser = opening_step(bargainer->opening)[1].seat;
    choice.count = score_min(choice.count, score_max(choice.lines, USUAL_OFFERS));
    int most = 1;
    for (int i = 0; i < choice.count; i++)
        most = score_max(most, move_value(choice.moves[i]));
    Ranking by_number;
    play(bargainer, DECISION_MOVE(DECISION_NUMBER, most));
    play(bargainer, DECISION_MOVE(DECISION_KEEP, 0));
    rate_numbers(bargainer, most, choice.effort, &by_number);
    undo(bargainer);
    undo(bargainer);
    for (int i = 0; i < choice.count; i++) {
        Outcome outcome = by_number.outcomes[move_value(choice.moves[i]) - 1];
        bool swaps = side_sign(chooser) * (outcome.points - 0.5) < 0;
        outcome.points -= OFFER_TIE_BREAK * move_value(choice.moves[i]);
        outcome = led_by(DECISION_MOVE(swaps ? DECISION_SWAP : DECISION_KEEP, 0), outcome);
        rank(bargainer, led_by(choice.moves[i], outcome), ranking);
    }
}

// Swap and keep lead to the same stones, so they share a search.
static void rank_colours(Bargainer *bargainer, Choice choice, Ranking *ranking) {
    const Step *step = opening_step(bargainer->opening);
    bool has_two_searches = move_decision(step->option) == DECISION_NUMBER && choice.count > 1;
    double effort = choice.effort / (has_two_searches ? 2 : 1);
    Outcome settled;
    bool is_settled = false;
    for (int i = 0; i < choice.count; i++) {
        Move move = choice.moves[i];
        if (move == step->option) {
            rank(bargainer, outcome_of(bargainer, move, effort), ranking);
            continue;
        }
        if (!is_settled) {
            play(bargainer, move);
            settled = worth(bargainer, effort);
            undo(bargainer);
        }
        is_settled = true;
        rank(bargainer, led_by(move, settled), ranking);
    }
}

static void rank_moves(Bargainer *bargainer, Choice choice, Ranking *ranking) {
    static void (*const rankers[])(Bargainer *, Choice, Ranking *) = {[DUTY_STONE] = rank_stones,
                                                                      [DUTY_SWAP] = rank_colours,
                                                                      [DUTY_NUMBER] = rank_numbers,
                                                                      [DUTY_OFFER] = rank_offers,
                                                                      [DUTY_PICK] = rank_stones};
    ranking->count = 0;
    rankers[opening_step(bargainer->opening)->duty](bargainer, choice, ranking);
}

// Before the third stone, or with two stones to go before the last swap, there is a way to a level
// position whatever has been played.
static bool counts_as_level(const OpeningState *state, double effort) {
    int stones = step_stones_before_swap(state->step);
    return state->step->duty == DUTY_STONE && stones > 0 &&
           (stones > 1 || state->stone_count < NAMED_OPENING_STONES || effort < LEVELLING_EFFORT);
}

static Outcome worth(Bargainer *bargainer, double effort) {
    const OpeningState *state = opening_state(bargainer->opening);
    if (counts_as_level(state, effort))
        return (Outcome){.line = {.win_rate = 0.5, .forced_win.side = SIDE_NONE},
                         .points = 0.5 - side_sign(state->step->seat) * LEVELLING_COST};
    Ranking ranking;
    Move moves[BOARD_MAX_AREA];
    if (state->step->duty == DUTY_PLAY)
        search(bargainer, (Choice){NULL, 0, 1, effort}, false, &ranking);
    else
        rank_moves(bargainer, (Choice){moves, distinct_moves(bargainer, moves), 1, effort},
                   &ranking);
    return ranking.outcomes[0];
}

// On a game clock an opening move takes the time of an ordinary one, and a forced one next to none.
static void plan_budget(Bargainer *bargainer) {
    const AnalysisRequest *request = bargainer->request;
    Budget *budget = &bargainer->budget;
    *budget = request->budget;
    if (request->level < LEVEL_FULL)
        *budget = budget_capped(*budget, bargainer->game->review_nodes, 0);
    if (budget->target_ms > 0) {
        budget->time_ms = fmin(budget->time_ms, budget->target_ms);
        budget->target_ms = 0;
        if (bargainer->folding.distinct_count == 1)
            *budget = budget_capped(*budget, 1, 0);
    }
    if (!budget->nodes && !budget->depth && !(budget->time_ms > 0))
        budget->nodes = bargainer->game->default_nodes;
    bargainer->start_ms = budget->time_ms > 0 ? budget->elapsed_ms(budget->host) : 0;
    bargainer->effort = fmax(budget_affordable_nodes(budget, NODES_PER_MS), 1);
    if (budget->depth)
        bargainer->effort =
            fmin(bargainer->effort, FIRST_DEPTH_NODES * pow(DEPTH_GROWTH, budget->depth));
}

void opening_analyse(const Game *game, Position *position, Opening *opening,
                     const AnalysisRequest *request, Workspace *workspace, Analysis *analysis) {
    Bargainer bargainer = {game,
                           position,
                           opening,
                           request,
                           workspace,
                           .root_plies = opening->plies,
                           .found = {.depth = 1,
                                     .threads = 1,
                                     .stopped_by = STOP_SOLVED,
                                     .advice = request->wants_advice ? ADVICE_PLAY : ADVICE_NONE},
                           .analysis = analysis};
    const Folding *folding = &bargainer.folding;
    folding_start(&bargainer.folding, game, position, request);
    plan_budget(&bargainer);
    int lines = folding->distinct_lines + (request->level < LEVEL_FULL ? WEAK_LEVEL_LINES : 0);
    lines = score_min(lines, score_min(folding->distinct_count, ANALYSIS_MAX_LINES));
    Ranking ranking;
    rank_moves(&bargainer,
               (Choice){folding->distinct, folding->distinct_count, lines, bargainer.effort},
               &ranking);
    publish(&bargainer, &ranking);
}

// Black is mostly the better colour, two offers are usual, and a fifth move is the
// worse the further it is from the wanted stone.
Move opening_classic_move(const Opening *opening, Square wanted) {
    const Step *step = opening_step(opening);
    if (step->duty == DUTY_SWAP)
        return DECISION_MOVE(step->seat == SIDE_FIRST ? DECISION_KEEP : DECISION_SWAP, 0);
    if (step->duty == DUTY_NUMBER)
        return DECISION_MOVE(DECISION_NUMBER, 2);
    Move moves[BOARD_MAX_AREA];
    int count = opening_legal_moves(opening, moves), best = 0;
    int sign = step->duty == DUTY_PICK ? -1 : 1;
    for (int i = 1; i < count; i++)
        if (sign * squares_apart(move_value(moves[i]), wanted) <
            sign * squares_apart(move_value(moves[best]), wanted))
            best = i;
    return moves[best];
}
