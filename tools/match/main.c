// A referee for two Gomocup-protocol engines: see docs/gomocup.md.
#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>

#include "server/command.h"
#include "tools/match/openings.h"
#include "tools/match/report.h"

typedef struct {
    Options options;
    Openings openings;
    FILE *games_file;
    int rounds; // one for each opening that is played
    atomic_int next_round;
    atomic_bool failed;
    pthread_mutex_t lock; // of the tally and all output
    Tally tally;
} Match;

// One thread with its own two engine processes, which it keeps from game to game.
typedef struct {
    Match *match;
    pthread_t thread;
    Player players[ENGINES];
    Referee referee;
} Table;

// No new round begins once this is set.
static atomic_bool stopping;

static void stop(int signal_number) {
    (void)signal_number;
    stopping = true;
}

static bool fail(Match *match, const char *subject, const char *cause) {
    if (!atomic_exchange(&match->failed, true))
        fprintf(stderr, "match: %s: %s\n", subject, cause);
    stopping = true;
    return false;
}

static bool ready(Table *table, Player *player, int game_number) {
    return player_new_game(player, game_number) ||
           fail(table->match, player->engine->name, player->trouble);
}

static void set_up(Table *table, int round, Record *game) {
    const Match *match = table->match;
    openings_pick(&match->openings, match->options.skipped_openings + round, game);
    play_opening(&table->referee, game);
}

static bool play_game(Table *table, int round, int black, PlayedGame *game) {
    const Options *options = &table->match->options;
    Player *const players[2] = {&table->players[black], &table->players[!black]};
    game->number = 2 * (options->skipped_openings + round) + black + 1;
    game->black = black;
    if (!ready(table, players[0], game->number) || !ready(table, players[1], game->number))
        return false;
    set_up(table, round, &game->record);
    game->opening_moves = game->record.move_count;
    game->result = play_out(&table->referee, &game->record, players, options->draw_after);
    if (ending_is_forfeit(game->result.ending)) {
        const Player *loser = players[game->result.loser];
        fprintf(stderr, "match: %s forfeits game %d at move %d: %s\n", loser->engine->name,
                game->number, game->record.move_count + 1, loser->trouble);
    }
    return true;
}

// With the lock held.
static void collect_usage(Table *table) {
    for (int engine = 0; engine < ENGINES; engine++) {
        usage_add(&table->match->tally.usage[engine], &table->players[engine].usage);
        table->players[engine].usage = (Usage){0};
    }
}

static void play_pair(Table *table, int round) {
    Match *match = table->match;
    const Options *options = &match->options;
    PlayedGame games[2];
    if (!play_game(table, round, 0, &games[0]) || !play_game(table, round, 1, &games[1]))
        return;
    pthread_mutex_lock(&match->lock);
    collect_usage(table);
    tally_add_pair(&match->tally, options, games);
    for (int i = 0; i < 2 && match->games_file; i++)
        if (!report_game(match->games_file, options, &games[i]))
            fail(match, options->games_path, strerror(errno));
    if (match->tally.games % options->report_every < 2)
        report_running(&match->tally, options);
    if (match->tally.verdict != SPRT_UNDECIDED)
        stopping = true;
    pthread_mutex_unlock(&match->lock);
}

static void time_opening(Table *table, int round) {
    for (Player *player = table->players; player < table->players + ENGINES; player++) {
        Record game;
        set_up(table, round, &game);
        if (ready(table, player, round + 1) &&
            ending_is_forfeit(play_turn(&table->referee, &game, player).ending))
            fail(table->match, player->engine->name, player->trouble);
    }
    pthread_mutex_lock(&table->match->lock);
    collect_usage(table);
    pthread_mutex_unlock(&table->match->lock);
}

static void *run_table(void *argument) {
    Table *table = argument;
    Match *match = table->match;
    for (int engine = 0; engine < ENGINES; engine++)
        table->players[engine] =
            (Player){.options = &match->options, .engine = &match->options.engines[engine]};
    for (int round; !stopping && (round = match->next_round++) < match->rounds;)
        (match->options.speed_only ? time_opening : play_pair)(table, round);
    for (int engine = 0; engine < ENGINES; engine++)
        player_quit(&table->players[engine]);
    return NULL;
}

static void run_tables(Match *match) {
    Table *tables = calloc((size_t)match->options.concurrency, sizeof *tables);
    int started = 0;
    for (; tables && started < match->options.concurrency; started++) {
        tables[started].match = match;
        if (pthread_create(&tables[started].thread, NULL, run_table, &tables[started]) != 0)
            break;
    }
    if (started < match->options.concurrency)
        fail(match, "--concurrency", "out of memory or threads");
    for (int i = 0; i < started; i++)
        pthread_join(tables[i].thread, NULL);
    free(tables);
}

static void run_match(Match *match) {
    const Options *options = &match->options;
    match->rounds = options->games ? options->games / 2 : match->openings.count;
    int distinct = match->openings.count * SYMMETRIES;
    if (options->openings_path && options->skipped_openings + match->rounds > distinct)
        fprintf(stderr, "match: the openings repeat after game %d\n", 2 * distinct);
    run_tables(match);
    if (options->speed_only && !match->failed)
        report_usage(&match->tally, options);
    else if (match->tally.games > 0)
        report_final(&match->tally, options);
}

int main(int argc, char **argv) {
    static Match match = {.lock = PTHREAD_MUTEX_INITIALIZER};
    if (argc < 1 || !options_read(&match.options, argv + 1))
        return EXIT_USAGE;
    process_catch_signals(stop);

    const char *games_path = match.options.games_path;
    if (!openings_load(&match.openings, &match.options))
        match.failed = true;
    else if (games_path && !(match.games_file = fopen(games_path, "ae")))
        fail(&match, games_path, strerror(errno));
    else
        run_match(&match);
    if (match.games_file)
        fclose(match.games_file);
    openings_free(&match.openings);
    bool forfeited = match.tally.forfeits[0] || match.tally.forfeits[1];
    return match.failed || forfeited ? EXIT_FAILURE : EXIT_SUCCESS;
}
