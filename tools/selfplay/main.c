// Generates training games, and can tune the search on those same games. See docs/training.md.
#include <err.h>
#include <getopt.h>
#include <stdlib.h>
#include <unistd.h>

#include "tools/selfplay/play.h"
#include "tools/selfplay/tune.h"

static const char usage[] =
    "usage: selfplay [options] FILE\n"
    "Appends games to FILE until it holds enough, so a stopped run resumes where it was.\n"
    "  --games N     how many games FILE should hold (1000)\n"
    "  --nodes N     for each move (5000)\n"
    "  --seed N      give each file its own (1)\n"
    "  --explore N   the percentage of moves that a weak player makes (6)\n"
    "  --tune STATE  also tune the search's constants, which are kept in the file STATE\n"
    "  --rate N      the tuning's learning rate, in thousandths (10)";

enum { TABLE_BYTES_PER_NODE = 128 };

typedef struct {
    double games, nodes, seed, explore, rate;
    const char *tune_path;
    const char *path;
} Options;

static double number(const char *text) {
    char *end = NULL;
    double value = strtod(text, &end);
    if (end == text || *end || !(value >= 0 && value < 1e15))
        errx(2, "'%s' is not a number of 0 or more", text);
    return value;
}

static Options read_options(int argc, char **argv) {
    static const struct option names[] = {{"games", required_argument, NULL, 0},
                                          {"nodes", required_argument, NULL, 1},
                                          {"seed", required_argument, NULL, 2},
                                          {"explore", required_argument, NULL, 3},
                                          {"rate", required_argument, NULL, 4},
                                          {"tune", required_argument, NULL, 't'},
                                          {0}};
    Options options = {.games = 1000, .nodes = 5000, .seed = 1, .explore = 6, .rate = 10};
    double *numbers[] = {&options.games, &options.nodes, &options.seed, &options.explore,
                         &options.rate};
    for (int key; (key = getopt_long(argc, argv, "", names, NULL)) != -1;) {
        if (key == '?')
            errx(2, "%s", usage);
        if (key == 't')
            options.tune_path = optarg;
        else
            *numbers[key] = number(optarg);
    }
    if (optind != argc - 1 || options.nodes < 1)
        errx(2, "%s", usage);
    options.path = argv[optind];
    return options;
}

// Counts the whole lines, and cuts off the half of one that a killed run may have left.
static uint64_t resume(FILE *file, const char *path) {
    uint64_t games = 0;
    off_t whole = 0;
    off_t position = 0;
    for (int byte; (byte = getc(file)) != EOF; position++)
        if (byte == '\n') {
            games++;
            whole = position + 1;
        }
    if (ftruncate(fileno(file), whole) != 0 || fseek(file, 0, SEEK_END) != 0)
        err(1, "%s", path);
    return games;
}

static double record_game(Arena *arena, ScoredGame game, const Tuning *black, const Tuning *white,
                          FILE *out) {
    double points = play_game(arena, black, white, &game);
    scored_game_write(&game, out);
    if (fflush(out) != 0)
        err(1, "cannot write a game");
    return points;
}

static void record_tuning_pair(Arena *arena, const ScoredGame *opening, const Options *options,
                               FILE *out) {
    Tuning centre = tuning_default;
    if (!tune_load(options->tune_path, &centre))
        errx(1, "%s: expected lines of a constant's name and value", options->tune_path);
    Tuning one;
    Tuning other;
    tune_vary(&centre, &arena->random, &one, &other);
    double as_black = record_game(arena, *opening, &one, &other, out);
    double as_white = 1 - record_game(arena, *opening, &other, &one, out);
    double lead = 2 * (as_black + as_white - 1);
    tune_move(&centre, &one, &other, (float)(lead * options->rate / 1000));
    if (!tune_save(options->tune_path, &centre))
        err(1, "%s", options->tune_path);
}

int main(int argc, char **argv) {
    const Options options = read_options(argc, argv);
    FILE *out = fopen(options.path, "a+");
    if (!out)
        err(1, "%s", options.path);
    static Arena arena;
    arena.nodes = (uint64_t)options.nodes;
    arena.exploration = options.explore / 100;
    Workspace **workspaces[] = {&arena.players[0], &arena.players[1], &arena.onlooker};
    for (int i = 0; i < 3; i++)
        if (!(*workspaces[i] = workspace_create(arena.nodes * TABLE_BYTES_PER_NODE)))
            errx(1, "out of memory");
    for (uint64_t count = resume(out, options.path); (double)count < options.games;
         count += options.tune_path ? 2 : 1) {
        arena.random = (Random){random_mix(random_mix((uint64_t)options.seed) + count)};
        ScoredGame opening;
        play_opening(&arena, &opening);
        if (options.tune_path)
            record_tuning_pair(&arena, &opening, &options, out);
        else
            record_game(&arena, opening, &tuning_default, &tuning_default, out);
    }
    for (int i = 0; i < 3; i++)
        workspace_destroy(*workspaces[i]);
    return fclose(out) != 0;
}
