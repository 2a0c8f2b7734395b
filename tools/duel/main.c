// Matches between two ways of playing, in any game. Budgets are nodes, so a result does not depend
// on the machine or its load, and a pair of games depends only on the seed and its own number.
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "server/commands/flags.h"
#include "tools/duel/contestant.h"
#include "tools/match/statistics.h"

enum { TABLE_BYTES = 32 << 20, OPENING_TRIES = 1000, DEFAULT_GAMES = 100, MAX_PAIRS = 500000 };
enum {
    FLAG_GAME,
    FLAG_RULE,
    FLAG_SIZE,
    FLAG_GAMES,
    FLAG_PAIRS,
    FLAG_OPENING,
    FLAG_MAX_PLIES,
    FLAG_EASE,
    FLAG_SEED,
    FLAG_PROGRESS
};

static const Flag FLAGS[] = {
    [FLAG_GAME] = {"game", "NAME", "the game (default gomoku)"},
    [FLAG_RULE] = {"rule", "NAME", "its rule (default: the game's first)"},
    [FLAG_SIZE] = {"size", "N", "the board's size (default: the game's)"},
    [FLAG_GAMES] = {"games", "N", "an even number: each opening is played twice (default 100)"},
    [FLAG_PAIRS] = {"pairs", "A-B", "in place of --games: only these pairs of the match, from 1"},
    [FLAG_OPENING] = {"opening", "N", "random plies that begin each pair of games (default 4)"},
    [FLAG_MAX_PLIES] = {"max-plies", "N", "a longer game counts as a draw (default 1000)"},
    [FLAG_EASE] = {"ease", "SCORE",
                   "from ply 30, use the default budget at scores this far from 0"},
    [FLAG_SEED] = {"seed", "N", "varies the openings and the players' chances (default 1)"},
    [FLAG_PROGRESS] = {"progress", NULL, "print a line after each pair"},
    {0},
};

static const char USAGE[] =
    "usage: duel [OPTIONS] PLAYER PLAYER\n\n"
    "A player is random, greedy (one ply: a win, else the most material), default (the search at\n"
    "the game's default budget), nodes=N or level=N. The score is the first player's.";

typedef struct {
    Arena arena;
    Setup setup;
    int games;                 // 0 unless given
    int first_pair, last_pair; // from 1
    int opening, max_plies, seed;
    bool shows_progress;
    Contestant contestants[2];
    int results[3]; // the first contestant's losses, draws and wins
    int unfinished;
    Pairs pairs;
} Duel;

typedef struct {
    const char *game, *rule, *contestants[2];
} Names;

static bool read_pairs(const FlagReader *reader, Duel *duel) {
    char first[24] = "";
    size_t length = strcspn(reader->value, "-");
    if (length < sizeof first)
        memcpy(first, reader->value, length);
    int64_t from, to;
    if (!reader->value[length] || !flags_parse_integer(first, &from) ||
        !flags_parse_integer(reader->value + length + 1, &to) || from < 1 || to < from ||
        to > MAX_PAIRS)
        return flags_complain(reader, "--pairs takes a range within 1-%d, not %s", MAX_PAIRS,
                              reader->value);
    duel->first_pair = (int)from;
    duel->last_pair = (int)to;
    return true;
}

static bool read_setting(const FlagReader *reader, int flag, Duel *duel) {
    switch (flag) {
    case FLAG_SIZE:
        return flags_integer(reader, 1, 99, &duel->setup.size);
    case FLAG_GAMES:
        return flags_integer(reader, 2, 2 * MAX_PAIRS, &duel->games);
    case FLAG_PAIRS:
        return read_pairs(reader, duel);
    case FLAG_PROGRESS:
        duel->shows_progress = true;
        return true;
    case FLAG_OPENING:
        return flags_integer(reader, 0, 200, &duel->opening);
    case FLAG_MAX_PLIES:
        return flags_integer(reader, 1, GAME_MAX_MOVES, &duel->max_plies);
    case FLAG_EASE:
        return flags_integer(reader, 1, INT_MAX, &duel->arena.ease_score);
    case FLAG_SEED:
        return flags_integer(reader, 0, INT_MAX, &duel->seed);
    default:
        return flags_expect_end(reader, flag);
    }
}

static bool read_flags(FlagReader *reader, Duel *duel, Names *names) {
    for (int operands = 0, flag; (flag = flags_next(reader)) != FLAG_END;) {
        if (flag == FLAG_GAME || flag == FLAG_RULE)
            *(flag == FLAG_GAME ? &names->game : &names->rule) = reader->value;
        else if (flag == FLAG_OPERAND && operands < 2)
            names->contestants[operands++] = reader->value;
        else if (!read_setting(reader, flag, duel))
            return false;
    }
    return true;
}

static bool read_options(char **arguments, Duel *duel) {
    FlagReader reader = {.command = "duel", .usage = USAGE, .flags = FLAGS, .arguments = arguments};
    Names names = {.game = GAMES[0]->name};
    if (!read_flags(&reader, duel, &names))
        return false;
    const Game *game = duel->arena.game = game_find(names.game);
    if (!game)
        return flags_complain(&reader, "%s is not a game", names.game);
    duel->setup.rule = names.rule ? game_term_index(game->rules, names.rule) : 0;
    if (duel->setup.rule < 0)
        return flags_complain(&reader, "%s has no rule %s", game->name, names.rule);
    if (duel->games % 2)
        return flags_complain(&reader, "--games must be even");
    if (duel->games && duel->last_pair)
        return flags_complain(&reader, "give --games or --pairs, not both");
    if (!duel->last_pair)
        duel->last_pair = (duel->games ? duel->games : DEFAULT_GAMES) / 2;
    if (!names.contestants[1])
        return flags_complain(&reader, "name two players");
    for (int i = 0; i < 2; i++)
        if (!contestant_read(&duel->contestants[i], names.contestants[i], game))
            return flags_complain(&reader, "%s is not a player", names.contestants[i]);
    return true;
}

static bool is_over(const Arena *arena) {
    return arena->game->turn(arena->position).side == SIDE_NONE;
}

// The same for both games of a pair.
static bool play_opening(Duel *duel, int pair) {
    Arena *arena = &duel->arena;
    arena->random = (Random){random_mix((uint64_t)duel->seed << 32 | (uint64_t)(pair - 1))};
    arena->chance = (Random){random_mix(arena->random.state)};
    Fault fault = {.message = "no opening of that length leaves the game unfinished"};
    for (int tries = 0; tries < OPENING_TRIES; tries++) {
        if (!arena->game->set_up(arena->position, &duel->setup, &fault))
            break;
        arena_throw(arena);
        for (int ply = 0; ply < duel->opening && !is_over(arena); ply++)
            arena_play(arena, arena_random_move(arena));
        if (!is_over(arena))
            return true;
    }
    fprintf(stderr, "duel: %s\n", fault.message);
    return false;
}

// The half points of the first contestant, who has that side.
static int play_out(Duel *duel, Side side) {
    Arena *arena = &duel->arena;
    for (Contestant *each = duel->contestants; each < duel->contestants + 2; each++)
        each->last_score = each->plan.pv_length = 0;
    Turn turn = arena->game->turn(arena->position);
    for (int ply = duel->opening; turn.side != SIDE_NONE; ply++) {
        if (ply >= duel->max_plies) {
            duel->unfinished++;
            return 1;
        }
        arena->ply = ply;
        Contestant *mover = &duel->contestants[turn.side != side];
        arena_play(arena, contestant_choose(mover, arena));
        turn = arena->game->turn(arena->position);
    }
    return turn.winner == SIDE_NONE ? 1 : 2 * (turn.winner == side);
}

static void show_progress(const Duel *duel, int pair, const int half_points[2]) {
    printf("pair %d: %g %g, so far %.1f%%, +%d =%d -%d\n", pair, half_points[SIDE_FIRST] / 2.0,
           half_points[SIDE_SECOND] / 2.0, 100 * pairs_score(&duel->pairs).mean, duel->results[2],
           duel->results[1], duel->results[0]);
    fflush(stdout);
}

static bool play_pair(Duel *duel, int pair) {
    int half_points[2];
    for (Side side = SIDE_FIRST; side <= SIDE_SECOND; side++) {
        if (!play_opening(duel, pair))
            return false;
        half_points[side] = play_out(duel, side);
        duel->results[half_points[side]]++;
    }
    duel->pairs.counts[half_points[SIDE_FIRST] + half_points[SIDE_SECOND]]++;
    if (duel->shows_progress)
        show_progress(duel, pair, half_points);
    return true;
}

static void report(const Duel *duel) {
    const Arena *arena = &duel->arena;
    int size = arena->game->size(arena->position);
    Score score = pairs_score(&duel->pairs);
    printf("%s %s, size %d, %s against %s: %.1f%% (95%%: %.1f to %.1f), +%d =%d -%d\n",
           arena->game->name, arena->game->rules[duel->setup.rule].name, size,
           duel->contestants[0].name, duel->contestants[1].name, 100 * score.mean, 100 * score.low,
           100 * score.high, duel->results[2], duel->results[1], duel->results[0]);
    if (duel->unfinished)
        printf("  %d of the draws were cut off at %d plies\n", duel->unfinished, duel->max_plies);
    double nodes = 0, seconds = (double)clock() / CLOCKS_PER_SEC;
    for (const Contestant *each = duel->contestants; each < duel->contestants + 2; each++) {
        nodes += each->total_nodes;
        if (each->searches > 0)
            printf("  %s: %.0f nodes and depth %.1f a search\n", each->name,
                   each->total_nodes / each->searches, each->total_depth / each->searches);
    }
    printf("  %.1f s of CPU, %.0f nodes a second\n", seconds, nodes / seconds);
}

int main(int argc, char **argv) {
    (void)argc;
    Duel duel = {
        .setup.to_move = SIDE_NONE, .first_pair = 1, .opening = 4, .max_plies = 1000, .seed = 1};
    if (!read_options(argv + 1, &duel))
        return 2;
    Arena *arena = &duel.arena;
    arena->position = malloc(arena->game->position_bytes);
    arena->moves = malloc((size_t)arena->game->max_legal_moves * sizeof(Move));
    arena->workspace = workspace_create(TABLE_BYTES);
    bool played = arena->position && arena->moves && arena->workspace;
    if (!played)
        fputs("duel: out of memory\n", stderr);
    for (int pair = duel.first_pair; played && pair <= duel.last_pair; pair++)
        played = play_pair(&duel, pair);
    if (played)
        report(&duel);
    free(arena->position);
    free(arena->moves);
    workspace_destroy(arena->workspace);
    return played ? EXIT_SUCCESS : EXIT_FAILURE;
}
