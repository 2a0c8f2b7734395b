#include "engine/games/kriegspiel/planner/evaluation.h"

#include <limits.h>

#include "engine/base/score.h"
#include "engine/games/kriegspiel/battle.h"

enum {
    STEP_WORTH = 4,    // towards the objective
    PATIENCE = 10,     // the quiet turns that add as much again: it risks more to avoid a draw
    DEADLOCK = 40,     // the quiet turns after which it gives up on the enemy's army
    PASS_TOLL = 8,     // in steps: an army would file through one unit at a time
    ENEMY_TOLL = 1,    // for a square next to the enemy, when it means to go round them
    FAR_BEHIND = 6,    // in steps: a straggler is no more urgent beyond this
    RELAY_LINE = 4,    // a relay's step towards a line through the arsenal that is to be taken
    RELAY_RELIEF = 12, // and one towards a line through units that are cut off
};

// Where an army is and where it goes.
typedef struct {
    Cell centre, objective;
    bool raids; // it makes for the arsenals, and avoids battle
} Campaign;

// The square of the unit that is nearest to all the others, of those online if there are any.
static Cell centre_of(const Battle *battle, Side side) {
    Units troops = battle_army(battle, side) & COMBAT_UNITS;
    troops = troops & battle->online ? troops & battle->online : troops;
    Cell centre = CELL_NONE;
    int least = INT_MAX;
    for (Units each = troops; each;) {
        Cell cell = battle->cells[units_pop(&each)];
        int total = 0;
        for (Units others = troops; others;)
            total += square_distance(cell, battle->cells[units_pop(&others)]);
        centre = total < least ? cell : centre;
        least = score_min(least, total);
    }
    return centre;
}

// The steps that take a side's army to every arsenal of the enemy.
static int race_length(const Atlas *atlas, const Battle *battle, Side side) {
    int one = (int)side_other(side) * ARSENALS_A_SIDE, other = one + 1;
    const uint8_t *to_one = atlas->to_arsenal[one].steps;
    const uint8_t *to_other = atlas->to_arsenal[other].steps;
    Cell centre = centre_of(battle, side);
    if (!battle_has_arsenal(battle, one) || !battle_has_arsenal(battle, other))
        return battle_has_arsenal(battle, one) ? to_one[centre] : to_other[centre];
    return score_min(to_one[centre], to_other[centre]) + to_one[ARSENALS[other]];
}

static void set_tolls(const Battle *battle, Units avoided, uint8_t tolls[GRID_CELLS]) {
    for (Cell cell = 0; cell < GRID_CELLS; cell++)
        if (TERRAIN[cell] == TERRAIN_PASS)
            tolls[cell] = PASS_TOLL;
        else
            tolls[cell] =
                terrain_is_open(cell) && battle_near(battle, cell, 1) & avoided ? ENEMY_TOLL : 0;
}

// The side that would win a race for the arsenals runs it, and the other must bring it to battle.
static Campaign choose_campaign(const Atlas *atlas, const Battle *battle, Side side,
                                Distances *to_objective) {
    Side enemy = side_other(side);
    Campaign campaign = {centre_of(battle, side), centre_of(battle, enemy),
                         battle->quiet >= DEADLOCK ||
                             race_length(atlas, battle, side) < race_length(atlas, battle, enemy)};
    uint8_t tolls[GRID_CELLS];
    set_tolls(battle, campaign.raids ? battle->online & army_of(enemy) & COMBAT_UNITS : 0, tolls);
    Distances away;
    atlas_measure_to(atlas, campaign.centre, tolls, &away);
    int least = campaign.raids ? INT_MAX : away.steps[campaign.objective];
    for (int i = 0; i < ARSENAL_COUNT; i++)
        if (arsenal_side(i) == enemy && battle_has_arsenal(battle, i) &&
            away.steps[ARSENALS[i]] < least) {
            campaign.objective = ARSENALS[i];
            least = away.steps[ARSENALS[i]];
        }
    atlas_measure_to(atlas, campaign.objective, tolls, to_objective);
    return campaign;
}

// A pass counts as no nearer than its far side, or it would draw units in.
static int steps_from(const Distances *distances, Cell cell) {
    int steps = terrain_is_open(cell) ? distances->steps[cell] : 0;
    for (int i = 0; TERRAIN[cell] == TERRAIN_PASS && i < DIRECTIONS; i++)
        if (terrain_is_open(cell + GRID_STEPS[i]))
            steps = score_max(steps, distances->steps[cell + GRID_STEPS[i]]);
    return steps;
}

// A step is worth more to a unit that lags, so that the army arrives together. Relays follow it.
static void plan_march(Pull *pull, const Distances *to_objective, Cell centre, int quiet) {
    int step_worth = STEP_WORTH + STEP_WORTH * quiet / PATIENCE;
    int army = steps_from(to_objective, centre);
    for (Cell cell = 0; cell < GRID_CELLS; cell++) {
        int steps = steps_from(to_objective, cell);
        int lag = score_max(steps - army, 0), urgency = score_min(lag, FAR_BEHIND);
        pull->troops[cell] = -step_worth * steps - step_worth * urgency * (2 * lag - urgency) / 8;
        pull->relays[cell] = -step_worth * score_max(steps, army + 1);
    }
}

static void draw_relays(Pull *pull, const Atlas *atlas, const CellSet *lines, int step_worth) {
    Distances to_lines;
    atlas_measure(atlas, lines, NULL, &to_lines);
    for (Cell cell = 0; cell < GRID_CELLS; cell++)
        pull->relays[cell] -= step_worth * to_lines.steps[cell];
}

static void plan_side(Strategy *strategy, const Atlas *atlas, const Battle *battle, Side side) {
    Pull *pull = &strategy->pulls[side];
    Distances to_objective;
    Campaign campaign = choose_campaign(atlas, battle, side, &to_objective);
    plan_march(pull, &to_objective, campaign.centre, battle->quiet);

    Units troops = battle_army(battle, side) & COMBAT_UNITS, cut_off = troops & ~battle->online;
    CellSet lines = {{0}};
    if (3 * units_count(cut_off) >= units_count(troops)) {
        while (cut_off)
            atlas_add_lines(atlas, battle->cells[units_pop(&cut_off)], &lines);
        draw_relays(pull, atlas, &lines, RELAY_RELIEF);
    } else if (campaign.raids) {
        atlas_add_lines(atlas, campaign.objective, &lines);
        draw_relays(pull, atlas, &lines, RELAY_LINE);
    }

    CellSet supply = {{0}};
    for (int i = 0; i < ARSENAL_COUNT; i++)
        if (arsenal_side(i) == side && battle_has_arsenal(battle, i))
            atlas_add_lines(atlas, ARSENALS[i], &supply);
    atlas_measure(atlas, &supply, NULL, &strategy->to_supply[side]);
}

void strategy_choose(Strategy *strategy, const Atlas *atlas, const Battle *battle) {
    plan_side(strategy, atlas, battle, SIDE_FIRST);
    plan_side(strategy, atlas, battle, SIDE_SECOND);
    for (Unit unit = 0; unit < UNIT_COUNT; unit++)
        strategy->start[unit] = strategy_pull(strategy, unit, battle->cells[unit]);
}

static const int WORTH[ARM_COUNT] = {100, 130, 130, 160, 170, 210};

enum {
    OFFLINE_PERCENT = 60, // of a combat unit's worth
    LIT_RELAY = 35,
    STEP_TO_SUPPLY = 6, // of a relay that is not lit
    NEIGHBOUR = 3,      // each of up to three
    FEED = 36,          // a first and a second ray to the army; a third is worth half
    RETREAT = 15,
    LOOMING_PERCENT = 35, // of a threat to the side to move, which may yet parry it
    SPARE_ARSENAL = 350,
    LAST_ARSENAL = 1000, // what is at stake in a raid on it
    // Raids are timed in half turns: a step takes a swift unit one, and any other two.
    RAID_HORIZON = 40,
    RAID_CLOSE = 12,
    RAID_RAMP = 8,   // a unit counts in full this long before a deadline
    GUARD_GRACE = 3, // the guards' deadline is this long after the first raider comes
};

int evaluation_worth(const Battle *battle, Unit unit) {
    int worth = WORTH[UNIT_ARMS[unit]];
    return units_have(battle->online | RELAYS, unit) ? worth : worth * OFFLINE_PERCENT / 100;
}

static int count_to_three(Units units) {
    Units second = units & (units - 1);
    return !!units + !!second + !!(second & (second - 1));
}

static int army_worth(const Front *front, const Strategy *strategy, Side side) {
    const Battle *battle = &front->battle;
    Units army = battle_army(battle, side);
    int worth = FEED * score_min(front->feeds[side], 2) + FEED / 2 * (front->feeds[side] > 2);
    for (Units each = army; each;) {
        Unit unit = units_pop(&each);
        Cell cell = battle->cells[unit];
        worth += evaluation_worth(battle, unit) + strategy_progress(strategy, unit, cell) +
                 NEIGHBOUR * count_to_three((battle_near(battle, cell, 1) & army) ^ unit_bit(unit));
    }
    for (Units relays = army & RELAYS; relays;) {
        Unit relay = units_pop(&relays);
        int astray = strategy->to_supply[side].steps[battle->cells[relay]];
        worth += units_have(front->lit, relay) ? LIT_RELAY : -STEP_TO_SUPPLY * astray;
    }
    return worth;
}

// The chance of losing a unit, in percent. A near miss counts for a little, which leads attackers
// to gather and defenders to close ranks.
static int peril(int margin) {
    if (margin >= MARGIN_DESTROYS)
        return 65 + score_min(2 * margin, 24);
    return margin == MARGIN_RETREAT ? 20 : score_max(12 + margin, 0);
}

// A turn has one attack, so all but the gravest threat count for less.
static int army_risk(const Front *front, Side side) {
    const Battle *battle = &front->battle;
    int total = 0, gravest = 0;
    for (Units army = battle_army(battle, side); army;) {
        Unit unit = units_pop(&army);
        int risk = peril(front->threats[unit]) * evaluation_worth(battle, unit);
        total += risk;
        gravest = score_max(gravest, risk);
    }
    int risk = (gravest + (total - gravest) / 4) / 100;
    return side == battle->side ? risk * LOOMING_PERCENT / 100 : risk;
}

// An army but for its swift relay: loops of sixteen suit the processor.
enum { TIMED_UNITS = ARMY_UNITS - 1, NEVER = 1 << 10 };

// When each of a side's online combat units could be at an arsenal.
typedef struct {
    int first;
    int16_t times[TIMED_UNITS];
} Arrivals;

static Arrivals arrivals_at(const Battle *battle, const Distances *arsenal, Side side) {
    Arrivals arrivals = {.first = RAID_HORIZON};
    Units able = battle->online & COMBAT_UNITS;
    for (int i = 0; i < TIMED_UNITS; i++) {
        Unit unit = (int)side * ARMY_UNITS + i;
        int time = arsenal->steps[battle->cells[unit]] << !units_have(SWIFT_UNITS, unit);
        arrivals.times[i] = (int16_t)(time | (units_have(able, unit) ? 0 : NEVER));
        arrivals.first = score_min(arrivals.first, arrivals.times[i]);
    }
    return arrivals;
}

// In hundredths of a unit.
static int force_by(const Arrivals *arrivals, int deadline) {
    int force = 0;
    for (int i = 0; i < TIMED_UNITS; i++)
        force += score_clamp(deadline - arrivals->times[i], 0, RAID_RAMP);
    return force * 100 / RAID_RAMP;
}

// It grows as the raiders come near, and as they outnumber the guards who would be there in time.
static int raid_risk(const Battle *battle, const Atlas *atlas, int arsenal, bool is_last) {
    Side side = arsenal_side(arsenal);
    Arrivals raid = arrivals_at(battle, &atlas->to_arsenal[arsenal], side_other(side));
    if (raid.first == RAID_HORIZON)
        return 0;
    Arrivals guard = arrivals_at(battle, &atlas->to_arsenal[arsenal], side);
    int excess =
        force_by(&raid, raid.first + RAID_RAMP) - force_by(&guard, raid.first + GUARD_GRACE);
    // Both in thousandths.
    int nearness = 250 * (RAID_HORIZON - raid.first) / RAID_HORIZON +
                   400 * score_max(RAID_CLOSE - raid.first, 0) / RAID_CLOSE;
    int exposure = score_clamp(600 + excess * 22 / 10, 200, 1400);
    int stake = is_last ? LAST_ARSENAL : SPARE_ARSENAL;
    int risk = stake * nearness * exposure / 1000000;
    if (raid.first <= MAX_SPEED && side != battle->side && !battle_on(battle, ARSENALS[arsenal]))
        risk += is_last ? 3 * stake : stake / 2;
    return risk;
}

static int arsenals_worth(const Battle *battle, const Atlas *atlas, Side side) {
    bool is_last = (battle->arsenals & arsenals_of(side)) != arsenals_of(side);
    int worth = is_last ? 0 : SPARE_ARSENAL + LAST_ARSENAL / 8;
    for (int i = 0; i < ARSENAL_COUNT; i++)
        if (arsenal_side(i) == side && battle_has_arsenal(battle, i))
            worth -= raid_risk(battle, atlas, i, is_last);
    return worth;
}

int evaluation_of(const Front *front, const Atlas *atlas, const Strategy *strategy) {
    const Battle *battle = &front->battle;
    int score = battle->retreating ? -RETREAT : 0;
    for (Side side = SIDE_FIRST; side <= SIDE_SECOND; side++) {
        int worth = army_worth(front, strategy, side) - army_risk(front, side) +
                    arsenals_worth(battle, atlas, side);
        score += side == battle->side ? worth : -worth;
    }
    return score_clamp(score, -EVALUATION_LIMIT, EVALUATION_LIMIT);
}
