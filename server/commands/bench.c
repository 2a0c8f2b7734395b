// `tengen bench`: a fixed search of fixed positions. Any change to what the search does shows in
// the node count, on every machine alike.
#include <inttypes.h>
#include <stdio.h>

#include "engine/gomoku/shape.h"
#include "server/clock.h"
#include "server/command.h"
#include "server/commands/commands.h"
#include "server/commands/flags.h"
#include "server/commands/replay.h"

enum { DEFAULT_DEPTH = 12, TABLE_BYTES = 16 << 20 };

static const struct {
    Rule rule;
    int size;
    const char *moves;
} POSITIONS[] = {
    {RULE_FREESTYLE, 15, "h8i9j8g8j9"},
    {RULE_FREESTYLE, 15, "c3f6b7"},
    {RULE_FREESTYLE, 15, "m13k10n9j12j11i10k11"},
    {RULE_FREESTYLE, 15, "n5k7m10i6k8l7m8j7m7m9l8n8i7j8j10k9j6k10i9k11l10i8h9k12k13g9"},
    {RULE_FREESTYLE, 20, "c17f14b12f13f15"},
    {RULE_FREESTYLE, 20, "r4o6s8p5n5"},
    {RULE_STANDARD, 15, "d12g10b9g11d11g9g8e12"},
    {RULE_STANDARD, 15, "n5k7m10i6k8"},
    {RULE_STANDARD, 15, "n5k7m10i6k8l7m8j7m7m9l8n8i7j8j10k9j6k10i9k11l10"},
    {RULE_RENJU, 15, "h8i9j10h9g9i7"},
    {RULE_RENJU, 15, "h8h9h6g10g7i9f8e9i7g9f9g11g8"},
    {RULE_RENJU, 15, "h8i9f6h10j8g9h9g10g8f8i11i10f10h11g12i12f9k8"},
};

static bool run(const Game *game, Position *position, Workspace *workspace, int depth) {
    AnalysisRequest request = {
        .budget.depth = depth, .multipv = 1, .level = LEVEL_FULL, .threads = 1};
    uint64_t nodes = 0;
    double time_ms = 0;
    printf("%-9s %4s %5s %7s %10s\n", "rule", "size", "best", "score", "nodes");
    for (size_t i = 0; i < sizeof POSITIONS / sizeof *POSITIONS; i++) {
        Fault fault;
        if (!replay_moves(game, position, (int)POSITIONS[i].rule, POSITIONS[i].size,
                          POSITIONS[i].moves, &fault)) {
            fprintf(stderr, "tengen bench: position %zu: %s\n", i + 1, fault.message);
            return false;
        }
        Analysis analysis;
        double start_ms = clock_now_ms();
        game->analyse(position, &request, workspace, &analysis);
        time_ms += clock_now_ms() - start_ms;
        nodes += analysis.nodes;
        printf("%-9s %4d %5s %+7d %10" PRIu64 "\n", game->rules[POSITIONS[i].rule].name,
               POSITIONS[i].size, game->name_move(position, analysis.lines[0].pv[0]).text,
               analysis.lines[0].score, analysis.nodes);
    }
    printf("\n%" PRIu64 " nodes, %.0f ms, %.0f nodes/s\n", nodes, time_ms,
           (double)nodes * 1000 / time_ms);
    return true;
}

int bench_command(int argc, char **argv) {
    (void)argc;
    static const Flag flags[] = {{"depth", "N", "search to this depth instead"}, {0}};
    FlagReader reader = {
        .command = "tengen bench",
        .usage =
            "Usage: tengen bench [OPTIONS]\n\n"
            "Searches fixed gomoku positions to a fixed depth on one thread. The node count is\n"
            "a signature of the search, and the same on every machine.\n",
        .flags = flags,
        .arguments = argv + 1};
    int depth = DEFAULT_DEPTH, flag;
    while ((flag = flags_next(&reader)) >= 0)
        if (!flags_integer(&reader, 1, ANALYSIS_MAX_DEPTH, &depth))
            return EXIT_USAGE;
    if (!flags_expect_end(&reader, flag))
        return EXIT_USAGE;

    const Game *game = game_find("gomoku");
    Position *position = malloc(game->position_bytes);
    Workspace *workspace = workspace_create(TABLE_BYTES);
    bool done = false;
    if (position && workspace) {
        workspace_clear(workspace); // so that mapping its pages is not timed
        done = run(game, position, workspace, depth);
    } else {
        fputs("tengen bench: out of memory\n", stderr);
    }
    workspace_destroy(workspace);
    free(position);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
