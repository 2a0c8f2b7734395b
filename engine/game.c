#include "engine/game.h"

#include <string.h>

#include "engine/games/go/go.h"
#include "engine/games/hasami_shogi.h"
#include "engine/games/kriegspiel/kriegspiel.h"
#include "engine/games/ming_mang.h"
#include "engine/games/ordo/ordo.h"
#include "engine/games/othello/othello.h"
#include "engine/games/seega/seega.h"
#include "engine/games/senet/senet.h"
#include "engine/games/tafl/tafl.h"
#include "engine/gomoku/gomoku.h"

const Game *const GAMES[] = {&GOMOKU, &OTHELLO, &MING_MANG, &HASAMI_SHOGI, &SEEGA, &TAFL,
                             &GO,     &ORDO,    &SENET,     &KRIEGSPIEL,   NULL};

const Game *game_find(const char *name) {
    for (const Game *const *game = GAMES; *game; game++)
        if (strcmp((*game)->name, name) == 0 ||
            ((*game)->alias && strcmp((*game)->alias, name) == 0))
            return *game;
    return NULL;
}

int game_term_index(const GameTerm *terms, const char *name) {
    for (int i = 0; terms && terms[i].name; i++)
        if (strcmp(terms[i].name, name) == 0)
            return i;
    return -1;
}
