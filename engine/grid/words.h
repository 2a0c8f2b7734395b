// A `state`: what a board and the side to move leave unsaid, as words such as "phase=movement".
#pragma once

#include "engine/game.h"

enum { WORDS_KEY_BYTES = 17 }; // of each key that `words_add_key` writes

typedef struct {
    const char *name;  // with its equals sign; NULL ends a table
    const char *takes; // completes "in state, quiet= takes "
    // Steps past the value. False for one that the word does not take.
    bool (*read)(void *context, const char **at);
} Word;

#define WORDS_ALL (~0U)

// Bit i of `allowed` and of `given` stands for words[i]. Refuses an unknown or a repeated word.
bool words_read(const Game *game, const Word *words, unsigned allowed, const char *text,
                void *context, unsigned *given, Fault *fault);

// For a Word's `read`: each steps past what it takes.
bool words_take(const char **at, const char *text);
bool words_take_number(const char **at, int *number); // of up to four digits
// A side's name. Unless `*side` is SIDE_NONE, only that side's will do.
bool words_take_side(const char **at, const Game *game, Side *side);
// Up to `most` keys, with dots between them. Returns how many; 0 for a list that it refuses.
int words_take_keys(const char **at, uint64_t *keys, int most);

// A state being written, into room that is enough for the longest.
typedef struct {
    char *text;
    size_t capacity, length;
} Words;

// `words_add` starts a word, and `words_extend` goes on with it.
void words_add(Words *words, const char *format, ...) __attribute__((format(printf, 2, 3)));
void words_extend(Words *words, const char *format, ...) __attribute__((format(printf, 2, 3)));
// Goes on with a word such as "seen=": its first key, or a further one.
void words_add_key(Words *words, uint64_t key);

// NULL if there is nothing to say.
static inline const char *words_text(const Words *words) {
    return words->length > 0 ? words->text : NULL;
}
