#include "tools/common/scored_game.h"

#include <err.h>
#include <stdlib.h>

#include "engine/base/score.h"
#include "engine/registry.h"
#include "system/flags.h"

enum { WORD_BYTES = SCORED_GAME_BOARD_BYTES };

static const char BOARD_MARK[] = "board=";

bool scored_game_start(ScoredGame *game, Variant variant, Fault *fault) {
    variant.setup.board = *game->board ? game->board : NULL;
    variant.setup.to_move = *game->board ? SIDE_FIRST : SIDE_NONE;
    return arena_start(&game->arena, &variant, fault);
}

int scored_game_rewind(ScoredGame *game) {
    int count = game->arena.move_count;
    scored_game_start(game, game->arena.variant, &(Fault){0});
    return count;
}

Side scored_game_winner(const ScoredGame *game) {
    const Arena *arena = &game->arena;
    int last = arena->move_count - 1;
    if (arena_is_over(arena))
        return arena_turn(arena).winner;
    if (last < 0 || abs(game->notes[last].score) < SCORED_GAME_WON)
        return SIDE_NONE;
    return side_ahead(side_sign(arena->moves[last].turn.side) * game->notes[last].score);
}

void scored_game_write(const ScoredGame *game, FILE *out) {
    const Arena *arena = &game->arena;
    if (arena->game != GAMES[0])
        fprintf(out, "%s ", arena->game->name);
    fprintf(out, "%s %d", arena->game->rules[arena->variant.setup.rule].name,
            arena->game->size(arena->position));
    if (*game->board)
        fprintf(out, " %s%s", BOARD_MARK, game->board);
    for (int i = 0; i < arena->move_count; i++) {
        const Annotation *note = &game->notes[i];
        if (arena->moves[i].turn.by_chance)
            continue;
        fprintf(out, " %s", arena_name(arena, arena->moves[i].move).text);
        if (note->best != MOVE_NONE && note->best != arena->moves[i].move)
            fprintf(out, "/%s", arena_name(arena, note->best).text);
        if (note->best != MOVE_NONE)
            fprintf(out, ":%d", note->score);
    }
    fputc('\n', out);
}

// False at the end of the line. A word that is too long comes in pieces, which are then refused.
static bool next_word(const char **line, char word[WORD_BYTES]) {
    static const char spaces[] = " \t\r\n";
    *line += strspn(*line, spaces);
    size_t length = strcspn(*line, spaces);
    length = length < WORD_BYTES ? length : WORD_BYTES - 1;
    memcpy(word, *line, length);
    word[length] = '\0';
    *line += length;
    return length > 0;
}

static bool read_head(ScoredGame *game, const char **line, Fault *fault) {
    char name[WORD_BYTES], rule[WORD_BYTES], word[WORD_BYTES];
    next_word(line, name);
    bool names_game = game_find(name) && next_word(line, rule);
    int64_t size;
    if (!next_word(line, word) || !flags_parse_integer(word, &size) || size < 1 || size > 99)
        return fault_set(fault, FAULT_UNREADABLE, NULL, "it has no rule and size");
    const char *rest = *line;
    *game->board = '\0';
    if (next_word(&rest, word) && strncmp(word, BOARD_MARK, strlen(BOARD_MARK)) == 0) {
        snprintf(game->board, sizeof game->board, "%s", word + strlen(BOARD_MARK));
        *line = rest;
    }
    Variant variant;
    VariantName given = {names_game ? name : NULL, names_game ? rule : name, (int)size};
    return variant_find(&variant, given, fault) && scored_game_start(game, variant, fault);
}

static bool read_whole_move(Arena *arena, const char *text, Move *move, Fault *fault) {
    return arena_read_move(arena, &text, move, fault) && !arena_turn(arena).by_chance &&
           (!*text || fault_set(fault, FAULT_UNREADABLE, NULL, "that is more than a move"));
}

// A move's own name may have a slash too, so each slash is tried.
static bool read_moves(Arena *arena, char *word, Move *played, Move *best, Fault *fault) {
    *fault = (Fault){.message = "a throw has no move"};
    if (read_whole_move(arena, word, played, fault)) {
        *best = *played;
        return true;
    }
    for (char *slash = word; (slash = strchr(slash, '/')); *slash++ = '/') {
        *slash = '\0';
        if (read_whole_move(arena, word, played, fault) &&
            read_whole_move(arena, slash + 1, best, fault))
            return true;
    }
    return false;
}

static bool read_ply(ScoredGame *game, char *word, Fault *fault) {
    Arena *arena = &game->arena;
    // A move's own name may have a colon too, but never one that only a number follows.
    char *colon = strrchr(word, ':');
    int64_t score = 0;
    bool is_searched = colon && flags_parse_integer(colon + 1, &score);
    if (is_searched)
        *colon = '\0';
    int first = arena->move_count;
    Move played, best;
    if (!read_moves(arena, word, &played, &best, fault))
        return false;
    if (is_searched ? score < -SCORE_WIN || score > SCORE_WIN : best != played)
        return fault_set(fault, FAULT_VALUE, NULL, "a searched move needs a score within %d",
                         SCORE_WIN);
    for (int i = first; i <= arena->move_count; i++)
        game->notes[i] = (Annotation){MOVE_NONE, 0};
    if (is_searched)
        game->notes[arena->move_count] = (Annotation){best, (int)score};
    arena_play(arena, played);
    return true;
}

bool scored_game_read(ScoredGame *game, const char *line, Fault *fault) {
    if (!read_head(game, &line, fault))
        return false;
    Fault cause;
    game->label = NULL;
    for (char word[WORD_BYTES]; !game->label && next_word(&line, word);)
        if (strcmp(word, "|") == 0)
            game->label = line;
        else if (!read_ply(game, word, &cause))
            return fault_set(fault, cause.kind, NULL, "move %d: %s", game->arena.plies + 1,
                             cause.message);
    return true;
}

Corpus corpus_read(FILE *in) {
    Corpus corpus = {0};
    size_t capacity = 0;
    char *line = NULL;
    for (size_t bytes = 0; getline(&line, &bytes, in) > 0; line = NULL, bytes = 0) {
        corpus.lines = with_room(corpus.lines, corpus.count + 1, &capacity, sizeof line);
        corpus.lines[corpus.count++] = line;
    }
    free(line);
    if (!corpus.count)
        errx(EXIT_FAILURE, "expected self-play games on standard input");
    return corpus;
}

void corpus_replay(const Corpus *corpus, size_t index, ScoredGame *game) {
    Fault fault;
    if (!scored_game_read(game, corpus->lines[index], &fault))
        errx(EXIT_FAILURE, "line %zu is not a self-play game: %s", index + 1, fault.message);
}

void corpus_free(Corpus *corpus) {
    while (corpus->count > 0)
        free(corpus->lines[--corpus->count]);
    free(corpus->lines);
}
