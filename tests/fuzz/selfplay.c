// A line of self-play that is accepted must be written as a line that gives the same game.
#include <math.h>
#include <stdlib.h>

#include "tests/fuzz/fuzz.h"
#include "tools/common/go_label.h"
#include "tools/common/scored_game.h"

static char *line_of(const ScoredGame *game) {
    char *line;
    size_t length;
    FILE *out = open_memstream(&line, &length);
    scored_game_write(game, out);
    fclose(out);
    return line;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static ScoredGame game;
    char *text = strndup((const char *)data, size);
    if (scored_game_read(&game, text, &(Fault){0})) {
        GoLabel label;
        int side = game.arena.game->size(game.arena.position);
        if (side <= GO_MAX_SIZE && go_label_read(game.label, side * side, &label))
            REQUIRE(isfinite(label.komi) && isfinite(label.win_rate) && isfinite(label.lead));
        char *line = line_of(&game);
        REQUIRE(scored_game_read(&game, line, &(Fault){0}));
        char *again = line_of(&game);
        REQUIRE(strcmp(line, again) == 0);
        free(line);
        free(again);
    }
    free(text);
    return 0;
}
