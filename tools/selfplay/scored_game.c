#include "tools/selfplay/scored_game.h"

#include <stdlib.h>
#include <string.h>

static const char *const rule_names[RULE_COUNT] = {"freestyle", "standard", "renju"};

static void write_square(FILE *out, char before, int size, Square square) {
    fprintf(out, "%c%c%d", before, 'a' + square_col(square), size - square_row(square));
}

void scored_game_write(const ScoredGame *game, FILE *out) {
    fprintf(out, "%s %d", rule_names[game->rule], game->size);
    for (const ScoredMove *move = game->moves; move < game->moves + game->length; move++) {
        write_square(out, ' ', game->size, move->played);
        if (move->best && move->best != move->played)
            write_square(out, '/', game->size, move->best);
        if (move->best)
            fprintf(out, ":%d", move->score);
    }
    fputc('\n', out);
}

static long read_number(const char **text) {
    char *end = NULL;
    long number = strtol(*text, &end, 10);
    *text = end;
    return number;
}

// Reads the square after the separator that `text` points at; SQUARE_NONE unless it is empty.
static uint16_t read_square(const char **text, int size, const SquareSet *taken) {
    int col = (*text)[1] - 'a';
    if (col < 0 || col >= size)
        return SQUARE_NONE;
    *text += 2;
    long rank = read_number(text);
    if (rank < 1 || rank > size)
        return SQUARE_NONE;
    Square square = square_at(size - (int)rank, col);
    return square_set_has(taken, square) ? SQUARE_NONE : (uint16_t)square;
}

static bool read_move(const char **text, int size, SquareSet *taken, ScoredMove *move) {
    *move = (ScoredMove){.played = read_square(text, size, taken)};
    uint16_t best = **text == '/' ? read_square(text, size, taken) : move->played;
    if (!move->played || !best)
        return false;
    square_set_add(taken, move->played);
    if (**text != ':')
        return best == move->played;
    ++*text;
    long score = read_number(text);
    move->best = best;
    move->score = (int16_t)score;
    return labs(score) <= SCORED_GAME_WON;
}

bool scored_game_parse(const char *line, ScoredGame *game) {
    game->rule = RULE_COUNT;
    for (Rule rule = RULE_FREESTYLE; rule < RULE_COUNT; rule++)
        if (strncmp(line, rule_names[rule], strlen(rule_names[rule])) == 0)
            game->rule = rule;
    if (game->rule == RULE_COUNT)
        return false;
    line += strlen(rule_names[game->rule]);
    long size = read_number(&line);
    if (size < BOARD_MIN_SIZE || size > BOARD_MAX_SIZE)
        return false;
    game->size = (int)size;
    SquareSet taken = {0};
    for (game->length = 0; *line == ' '; game->length++)
        if (game->length == SCORED_GAME_MAX_MOVES ||
            !read_move(&line, game->size, &taken, &game->moves[game->length]))
            return false;
    return *line == '\n' || *line == '\0';
}
