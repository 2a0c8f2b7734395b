// Turns self-play games into batches for tools/train, so that the features come from the engine's
// own code.
#include <err.h>
#include <limits.h>

#include "system/flags.h"
#include "tools/samples/samples.h"

static const char USAGE[] = "Usage: samples [OPTIONS] < GAMES\n\n"
                            "Writes one pass over the games, as batches for tools/train.\n";

static const Sampler *find_sampler(const Game *game) {
    for (const Sampler *sampler = FEATURE_SAMPLERS; sampler->game; sampler++)
        if (sampler->game == game)
            return sampler;
    if (game != GOMOKU_SAMPLER.game && game != GO_SAMPLER.game)
        errx(EXIT_FAILURE, "%s has no weights to train", game->name);
    return game == GO_SAMPLER.game ? &GO_SAMPLER : &GOMOKU_SAMPLER;
}

static void check_variant(const Variant *variant, const Variant *first, size_t index) {
    if (variant->game != first->game ||
        (first->game != GOMOKU_SAMPLER.game && first->game != GO_SAMPLER.game &&
         (variant->setup.rule != first->setup.rule || variant->setup.size != first->setup.size)))
        errx(EXIT_FAILURE, "line %zu is not of the first line's game, rule and size", index + 1);
}

// Go's teacher, and the players whose games it labels, may repeat a board or commit suicide where
// our rule bars it.
static bool replay(const Corpus *corpus, size_t index, ScoredGame *game) {
    Fault fault;
    if (scored_game_read(game, corpus->lines[index], &fault))
        return true;
    if (fault.kind != FAULT_MOVE || game->arena.game != GO_SAMPLER.game)
        corpus_replay(corpus, index, game); // to exit with its message
    return false;
}

static void put_pass(const Sampler *sampler, const Corpus *corpus, ScoredGame *game, int seed,
                     bool asks_engine) {
    const Variant variant = game->arena.variant;
    Random random = {random_mix((uint64_t)seed)};
    size_t *order = shuffled_indices(corpus->count, &random);
    for (size_t first = 0, next = 0; first < corpus->count; first = next) {
        for (; next < corpus->count && next < first + (size_t)sampler->games_at_a_time; next++) {
            if (!replay(corpus, order[next], game))
                continue;
            check_variant(&game->arena.variant, &variant, order[next]);
            arena_seed(&game->arena, seed, (int)next);
            sampler->add_game(sampler, game, asks_engine);
        }
        double all = (double)corpus->count;
        sampler->put_batches((double)first / all, (double)next / all, &random);
    }
    free(order);
}

int main(int argc, char **argv) {
    static ScoredGame game;
    int seed = 0;
    bool asks_engine = false, names_model = false;
    const Flag flags[] = {
        FLAG_INT("seed", &seed, 0, INT_MAX, "of the order (default 0)"),
        FLAG_SWITCH("ask-engine", &asks_engine, "add what the built-in network says"),
        FLAG_SWITCH("model", &names_model, "only describe the first game's model"),
        {0},
    };
    if (argc < 1 || !flags_read(&(FlagReader){"samples", USAGE, flags, .arguments = argv + 1}))
        return EXIT_USAGE;
    Corpus corpus = corpus_read(stdin);
    replay(&corpus, 0, &game);
    const Sampler *sampler = find_sampler(game.arena.game);
    *game.board = '\0';
    scored_game_rewind(&game);
    if (names_model)
        sampler->put_model(sampler, &game.arena);
    else
        put_pass(sampler, &corpus, &game, seed, asks_engine);
    corpus_free(&corpus);
    return fclose(stdout) != 0;
}
