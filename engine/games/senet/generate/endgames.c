// Writes the table that endgames.h declares. Passes, hits and rebirth let a position come again, so
// no order of working backwards would do: each chance is recomputed from its successors' until none
// changes (value iteration).
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "engine/games/senet/endgames.h"

enum { MAX_SWEEPS = 10000 };

static const double SETTLED = 1e-11;

static double chance_after(SenetRule rule, const double *chances, Race race, int roll, Step step) {
    race = race_after(race, step);
    if (!race.own)
        return 1;
    return race_throws_again(rule, roll, step) ? chances[endgame_index(race)]
                                               : 1 - chances[endgame_index(race_turned(race))];
}

// Returns how much it changed.
static double improve(SenetRule rule, double *chances, Race race) {
    double mean = 0;
    for (int roll = 1; roll <= SENET_THROWS; roll++) {
        Step steps[SENET_MAX_PIECES];
        double best = 0;
        for (int i = race_steps(rule, race, roll, steps); i-- > 0;)
            best = fmax(best, chance_after(rule, chances, race, roll, steps[i]));
        mean += best * SENET_ODDS[roll] / SENET_ODDS_TOTAL;
    }
    double *chance = &chances[endgame_index(race)], change = fabs(mean - *chance);
    *chance = mean;
    return change;
}

// From the end of the track, so that most successors have been improved already.
static double sweep(SenetRule rule, double *chances) {
    double change = 0;
    for (int single = SENET_SQUARES; single > 0; single--)
        for (int high = SENET_SQUARES; high > 0; high--)
            for (int low = high; low > 0; low--) {
                Race race = {square_bit(single), square_bit(high) | square_bit(low)};
                if (race.own & race.foe)
                    continue;
                change = fmax(change, improve(rule, chances, race));
                change = fmax(change, improve(rule, chances, race_turned(race)));
            }
    return change;
}

static bool solve(SenetRule rule, double *chances) {
    for (int sweeps = 0; sweeps < MAX_SWEEPS; sweeps++)
        if (sweep(rule, chances) < SETTLED)
            return true;
    fputs("the endgames' chances do not settle\n", stderr);
    return false;
}

int main(int argc, char **argv) {
    static double chances[SENET_RULES][ENDGAME_COUNT];
    for (SenetRule rule = 0; rule < SENET_RULES; rule++)
        if (!solve(rule, chances[rule]))
            return EXIT_FAILURE;
    FILE *file = argc == 2 ? fopen(argv[1], "w") : NULL;
    if (!file) {
        fputs("usage: generate_senet_endgames FILE, which must be writable\n", stderr);
        return EXIT_FAILURE;
    }
    fputs("#include \"engine/games/senet/endgames.h\"\n"
          "const float SENET_ENDGAMES[SENET_RULES][ENDGAME_COUNT] = {\n",
          file);
    for (SenetRule rule = 0; rule < SENET_RULES; rule++) {
        fputs("{\n", file);
        for (int i = 0; i < ENDGAME_COUNT; i++)
            fprintf(file, "%.9fF,\n", chances[rule][i]);
        fputs("},\n", file);
    }
    fputs("};\n", file);
    bool failed = ferror(file);
    return fclose(file) != 0 || failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
