// Trains the network on self-play games. See docs/training.md.
#include <err.h>
#include <errno.h>
#include <getopt.h>
#include <math.h>
#include <stdlib.h>

#include "tools/save.h"
#include "tools/train/backprop.h"
#include "tools/train/calibrate.h"
#include "tools/train/optimiser.h"

static const char usage[] =
    "usage: train [options] CHECKPOINT WEIGHTS < games\n"
    "       train --calibrate < games\n"
    "Saves both files after each epoch, and resumes from CHECKPOINT if it exists.\n"
    "  --epochs N   passes over the games (10)\n"
    "  --rate N     the highest learning rate, in millionths (3000)\n"
    "  --from FILE  start from the weights in another run's checkpoint";

enum { BATCH = 512, GAMES_AT_A_TIME = 3000, HELD_OUT_EVERY = 50, MOST_HELD_OUT = 3000 };

typedef struct {
    long epochs, rate;
    bool calibrate;
    const char *from, *checkpoint, *weights;
} Options;

typedef struct {
    Parameters parameters;
    Optimiser optimiser;
    long epochs_done;
} Checkpoint;

typedef struct {
    Model model;
    Checkpoint checkpoint;
    Network network;
    Samples samples;
    Samples held_out;
} Trainer;

static long count(const char *text) {
    char *end = NULL;
    long value = strtol(text, &end, 10);
    if (*end || value < 1)
        errx(2, "'%s' is not a whole number above 0", text);
    return value;
}

static Options read_options(int argc, char **argv) {
    static const struct option names[] = {{"epochs", required_argument, NULL, 'e'},
                                          {"rate", required_argument, NULL, 'r'},
                                          {"from", required_argument, NULL, 'f'},
                                          {"calibrate", no_argument, NULL, 'c'},
                                          {0}};
    Options options = {.epochs = 10, .rate = 3000};
    for (int key; (key = getopt_long(argc, argv, "", names, NULL)) != -1;) {
        if (key == '?')
            errx(2, "%s", usage);
        options.epochs = key == 'e' ? count(optarg) : options.epochs;
        options.rate = key == 'r' ? count(optarg) : options.rate;
        options.from = key == 'f' ? optarg : options.from;
        options.calibrate |= key == 'c';
    }
    if (argc - optind != (options.calibrate ? 0 : 2))
        errx(2, "%s", usage);
    options.checkpoint = argv[argc - 2];
    options.weights = argv[argc - 1];
    return options;
}

// False if there is no such file.
static bool load(const char *path, Checkpoint *checkpoint) {
    FILE *file = fopen(path, "rb");
    if (!file && errno == ENOENT)
        return false;
    if (!file)
        err(1, "%s", path);
    if (fread(checkpoint, sizeof *checkpoint, 1, file) != 1 || getc(file) != EOF)
        errx(1, "%s is not a checkpoint of this network", path);
    fclose(file);
    return true;
}

static void save(const char *path, const void *data, size_t bytes) {
    if (!save_whole(path, data, bytes))
        err(1, "%s", path);
}

static void start(Trainer *trainer, const Options *options) {
    Checkpoint *checkpoint = &trainer->checkpoint;
    model_init(&trainer->model, &(Random){0});
    if (load(options->checkpoint, checkpoint)) {
        trainer->model.parameters = checkpoint->parameters;
    } else if (options->from) {
        if (!load(options->from, checkpoint))
            errx(1, "%s does not exist", options->from);
        trainer->model.parameters = checkpoint->parameters;
        checkpoint->epochs_done = 0;
    }
    model_compose(&trainer->model);
}

// Takes some of the last games out of the corpus, to measure the loss on.
static void hold_out(Corpus *corpus, Samples *held_out) {
    size_t games = corpus->count / HELD_OUT_EVERY;
    for (games = games < MOST_HELD_OUT ? games : MOST_HELD_OUT; games > 0; games--)
        samples_add_game(held_out, &corpus->games[--corpus->count]);
}

static size_t *shuffled_indices(size_t count, Random *random) {
    size_t *indices = calloc(count + 1, sizeof *indices);
    if (!indices)
        errx(1, "out of memory");
    for (size_t i = 0; i < count; i++) {
        size_t other = (size_t)random_below(random, (int)i + 1);
        indices[i] = indices[other];
        indices[other] = i;
    }
    return indices;
}

// Rises quickly, then falls in a straight line to nothing at the end of the run.
static float learning_rate(const Options *options, double progress) {
    return (float)((double)options->rate * 1e-6 * fmin(0.05 + progress * 50, 1 - progress));
}

// Learns from the samples in hand, which take the run's progress from `from` to `to`.
static void learn(Trainer *trainer, const Options *options, double from, double to, Random *random,
                  Loss *loss) {
    const Samples *all = &trainer->samples;
    size_t *order = shuffled_indices(all->count, random);
    for (size_t i = 0; i < all->count; i++) {
        const Sample *sample = &all->samples[order[i]];
        backprop(&trainer->model, sample, all->squares + sample->first_square, true, loss);
        if ((i + 1) % BATCH == 0 || i + 1 == all->count)
            optimiser_step(
                &trainer->checkpoint.optimiser, &trainer->model,
                learning_rate(options, from + (to - from) * (double)i / (double)all->count));
    }
    free(order);
}

// All the positions at once would not fit in memory, so they are drawn from some games at a time.
static Loss run_epoch(Trainer *trainer, const Options *options, const Corpus *corpus) {
    const long epoch = trainer->checkpoint.epochs_done;
    const double per_game = 1 / ((double)corpus->count * (double)options->epochs);
    const double begun = (double)epoch / (double)options->epochs;
    Random random = {random_mix((uint64_t)epoch + 1)};
    size_t *order = shuffled_indices(corpus->count, &random);
    Loss loss = {0};
    for (size_t first = 0, next = 0; first < corpus->count; first = next) {
        trainer->samples.count = trainer->samples.square_count = 0;
        for (; next < corpus->count && next < first + GAMES_AT_A_TIME; next++)
            samples_add_game(&trainer->samples, &corpus->games[order[next]]);
        learn(trainer, options, begun + per_game * (double)first, begun + per_game * (double)next,
              &random, &loss);
    }
    free(order);
    return loss;
}

static Loss measure(Model *model, const Samples *all) {
    Loss loss = {0};
    for (const Sample *sample = all->samples; sample < all->samples + all->count; sample++)
        backprop(model, sample, all->squares + sample->first_square, false, &loss);
    return loss;
}

static void print_loss(const char *name, Loss loss) {
    if (loss.choices > 0)
        printf("  %s: %.0f positions, value %.4f, policy %.3f (%.1f%% agreed)", name,
               loss.positions, loss.value / loss.positions, loss.policy / loss.choices,
               100 * loss.agreed / loss.choices);
}

static void train(const Options *options, Corpus *corpus) {
    static Trainer trainer;
    start(&trainer, options);
    hold_out(corpus, &trainer.held_out);
    while (trainer.checkpoint.epochs_done < options->epochs) {
        Loss loss = run_epoch(&trainer, options, corpus);
        printf("epoch %ld", ++trainer.checkpoint.epochs_done);
        print_loss("trained", loss);
        print_loss("held out", measure(&trainer.model, &trainer.held_out));
        puts("");
        fflush(stdout);
        trainer.checkpoint.parameters = trainer.model.parameters;
        model_quantise(&trainer.model, &trainer.network);
        save(options->weights, &trainer.network, sizeof trainer.network);
        save(options->checkpoint, &trainer.checkpoint, sizeof trainer.checkpoint);
    }
}

int main(int argc, char **argv) {
    const Options options = read_options(argc, argv);
    Corpus corpus = corpus_read(stdin);
    if (options.calibrate)
        calibrate(&corpus);
    else
        train(&options, &corpus);
    free(corpus.games);
    return 0;
}
