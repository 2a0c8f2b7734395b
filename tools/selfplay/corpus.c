#include "tools/selfplay/corpus.h"

#include <err.h>
#include <stdlib.h>

Corpus corpus_read(FILE *in) {
    Corpus corpus = {0};
    size_t capacity = 0;
    char *line = NULL;
    for (size_t line_bytes = 0; getline(&line, &line_bytes, in) > 0; corpus.count++) {
        if (corpus.count == capacity) {
            capacity = 2 * capacity + 1024;
            ScoredGame *grown = realloc(corpus.games, capacity * sizeof *grown);
            if (!grown)
                errx(1, "out of memory");
            corpus.games = grown;
        }
        if (!scored_game_parse(line, &corpus.games[corpus.count]))
            errx(1, "line %zu is not a self-play game", corpus.count + 1);
    }
    free(line);
    if (!corpus.count)
        errx(1, "expected self-play games on standard input");
    return corpus;
}
