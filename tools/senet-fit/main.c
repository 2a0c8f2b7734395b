// Trains Senet's two networks on games against themselves, and prints
// engine/games/senet/weights.c: see docs/games/senet.md.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "tools/senet-fit/learner.h"

enum { MAX_PLIES = 2000, ODD_START_ODDS = 2, SLIP_ODDS = 40, POOL = 1 << 16, REPORTS = 5 };

// How much of a target comes from the rest of the game, and not from a look of one move.
static const float TRACE = 0.85F;
static const float FIRST_RATE = 0.08F, LAST_RATE = 0.003F;

// In logits for each square that a move gains. Skiryuk's rules let a side hold 26 and sink its
// other pieces over and over; players with no reason to hurry learn to do that, and their games
// never end.
static const float HASTE[SENET_RULES] = {[SENET_SKIRYUK] = 0.05F};

typedef struct {
    Race race;
    float guess, looked; // its chance as it stands, and after a look at every throw
    bool turns, slips;   // whether the move passed the turn, and whether it was a random one
} Ply;

typedef struct {
    Race race;
    float target;
} Sample;

typedef struct {
    Learner learner;
    Random random;
    Ply plies[MAX_PLIES];
    Sample pool[POOL]; // a game's positions are too alike to be learnt one after another
    double squared_error, sample_count;
} Training;

static Squares scatter(Random *random, int count, int lowest, Squares taken) {
    Squares pieces = 0;
    while (squares_count(pieces) < count)
        pieces |= square_bit(lowest + random_below(random, SENET_OFF - lowest)) & ~taken;
    return pieces;
}

// Clients set up positions that good play never reaches.
static Race choose_start(SenetRule rule, Random *random) {
    if (random_below(random, ODD_START_ODDS))
        return race_start(rule);
    int most = race_piece_count(rule), lowest = 1 + random_below(random, HOUSE_REBIRTH);
    Squares own = scatter(random, 1 + random_below(random, most), lowest, 0);
    return (Race){own, scatter(random, 1 + random_below(random, most), lowest, own)};
}

static int throw_sticks(Random *random) {
    int roll = 1;
    for (int lot = random_below(random, SENET_ODDS_TOTAL); (lot -= SENET_ODDS[roll]) >= 0;)
        roll++;
    return roll;
}

static float chance_after(const Learner *learner, Race race, int roll, Step step) {
    race = race_after(race, step);
    if (!race.own)
        return 1;
    return race_throws_again(learner->rule, roll, step)
               ? learner_chance(learner, race)
               : 1 - learner_chance(learner, race_turned(race));
}

// Looks at every throw, plays one, and returns the race as the next to throw sees it.
static Race play_ply(Training *training, Race race, Ply *ply) {
    const Learner *learner = &training->learner;
    *ply = (Ply){.race = race, .guess = learner_chance(learner, race)};
    int thrown = throw_sticks(&training->random);
    Step played = {0, 0};
    for (int roll = 1; roll <= SENET_THROWS; roll++) {
        Step steps[SENET_MAX_PIECES];
        int count = race_steps(learner->rule, race, roll, steps), best = 0;
        float best_chance = 0, highest = -INFINITY;
        for (int i = 0; i < count; i++) {
            float chance = chance_after(learner, race, roll, steps[i]);
            float gain = (float)(steps[i].to - steps[i].from);
            float appeal = chance + HASTE[learner->rule] * gain * chance * (1 - chance);
            if (appeal <= highest)
                continue;
            highest = appeal;
            best_chance = chance;
            best = i;
        }
        ply->looked += best_chance * (float)SENET_ODDS[roll] / SENET_ODDS_TOTAL;
        if (roll == thrown) {
            ply->slips = random_below(&training->random, SLIP_ODDS) == 0;
            played = steps[ply->slips ? random_below(&training->random, count) : best];
        }
    }
    ply->turns = !race_throws_again(learner->rule, thrown, played);
    race = race_after(race, played);
    return ply->turns ? race_turned(race) : race;
}

static void learn(Training *training, Sample sample, float rate) {
    Sample *place = &training->pool[random_below(&training->random, POOL)];
    if (place->race.own) {
        float error = learner_train(&training->learner, place->race, place->target, rate);
        training->squared_error += error * error;
        training->sample_count++;
    }
    *place = sample;
}

// A target adds up what each later look corrected. The luck of the throws is no part of it, so it
// is far less noisy than the game's result.
static void play_game(Training *training, float rate) {
    Race race = choose_start(training->learner.rule, &training->random);
    int count = 0;
    while (count < MAX_PLIES && race.own && race.foe && !race_is_endgame(race))
        race = play_ply(training, race, &training->plies[count++]);
    float correction = 0;
    while (count-- > 0) {
        const Ply *ply = &training->plies[count];
        float later = ply->slips ? 0 : ply->turns ? -correction : correction;
        correction = ply->looked - ply->guess + TRACE * later;
        learn(training, (Sample){ply->race, ply->guess + correction}, rate);
    }
}

static void train(Training *training, SenetRule rule, long games) {
    training->random = (Random){rule};
    learner_start(&training->learner, rule, &training->random);
    for (long game = 1; game <= games; game++) {
        play_game(training, FIRST_RATE * powf(LAST_RATE / FIRST_RATE, (float)game / (float)games));
        if (game * REPORTS % games >= REPORTS)
            continue;
        fprintf(stderr, "rule %d, game %ld: %.0f positions, off by %.4f\n", rule, game,
                training->sample_count,
                sqrt(training->squared_error / fmax(1, training->sample_count)));
        training->squared_error = training->sample_count = 0;
    }
}

int main(int argc, char **argv) {
    char *rest = "";
    long games = argc == 2 ? strtol(argv[1], &rest, 10) : 0;
    if (games <= 0 || games > INT32_MAX || *rest) {
        fputs("usage: senet-fit GAMES > weights.c\n", stderr);
        return 2;
    }
    static Training trainings[SENET_RULES];
    printf("// Written by `senet-fit %ld`.\n#include \"engine/games/senet/evaluation.h\"\n\n"
           "// clang-format off\nconst SenetNetwork SENET_NETWORKS[SENET_RULES] = {\n",
           games);
    for (SenetRule rule = 0; rule < SENET_RULES; rule++) {
        train(&trainings[rule], rule, games);
        learner_print(&trainings[rule].learner);
    }
    puts("};\n// clang-format on");
    return EXIT_SUCCESS;
}
