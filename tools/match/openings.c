#include "tools/match/openings.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tools/match/play.h"

// Returns what is wrong with the line, or NULL.
static const char *add(Openings *openings, const Options *options, const char *line, Fault *fault) {
    static Referee referee;
    Record *games = reallocarray(openings->games, (size_t)openings->count + 1, sizeof *games);
    if (!games)
        return "out of memory";
    openings->games = games;
    Record *game = &games[openings->count++];
    *game = (Record){0};
    if (!record_read_moves(line, strlen(line), options->size, SIDE_FIRST, game, fault))
        return fault->message;
    game->rule = options->rule;
    game->size = options->size;
    game->to_move = SIDE_FIRST;
    return play_opening(&referee, game) ? NULL : "the game is already over";
}

static bool add_lines(Openings *openings, const Options *options, FILE *file) {
    Fault fault;
    const char *wrong = NULL;
    char *line = NULL;
    size_t capacity = 0;
    int number = 0;
    while (!wrong && getline(&line, &capacity, file) >= 0) {
        number++;
        line[strcspn(line, "#")] = '\0';
        if (line[strspn(line, " \t\r\n")])
            wrong = add(openings, options, line, &fault);
    }
    free(line);
    if (wrong)
        fprintf(stderr, "match: %s, line %d: %s\n", options->openings_path, number, wrong);
    else if (openings->count == 0)
        fprintf(stderr, "match: %s holds no opening\n", options->openings_path);
    return !wrong && openings->count > 0;
}

bool openings_load(Openings *openings, const Options *options) {
    *openings = (Openings){0};
    if (!options->openings_path)
        return !add(openings, options, "", &(Fault){0});
    FILE *file = fopen(options->openings_path, "re");
    if (!file) {
        fprintf(stderr, "match: %s: %s\n", options->openings_path, strerror(errno));
        return false;
    }
    bool loaded = add_lines(openings, options, file);
    fclose(file);
    return loaded;
}

void openings_free(Openings *openings) {
    free(openings->games);
}

void openings_pick(const Openings *openings, int index, Record *game) {
    *game = openings->games[index % openings->count];
    int symmetry = index / openings->count % SYMMETRIES, last = game->size - 1;
    for (int i = 0; i < game->move_count; i++) {
        int row = square_row(game->moves[i]), col = square_col(game->moves[i]);
        row = symmetry & 1 ? last - row : row;
        col = symmetry & 2 ? last - col : col;
        game->moves[i] = symmetry & 4 ? square_at(col, row) : square_at(row, col);
    }
}
