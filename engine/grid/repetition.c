#include "engine/grid/repetition.h"

#include <string.h>

void repetition_clear(Repetition *repetition) {
    repetition->count = 0;
    memset(repetition->buckets, 0, sizeof repetition->buckets);
}

int repetition_count(const Repetition *repetition, uint64_t key, int latest) {
    int count = 0, most = repetition->buckets[key % REPETITION_BUCKETS];
    for (int age = 1; age <= latest && count < most; age++)
        count += repetition_key(repetition, age) == key;
    return count;
}

int repetition_read(Repetition *repetition, const char **at) {
    uint64_t keys[REPETITION_MEMORY];
    int count = words_take_keys(at, keys, REPETITION_MEMORY);
    for (int i = 0; i < count; i++)
        repetition_push(repetition, keys[i]);
    return count;
}

void repetition_write(const Repetition *repetition, int latest, Words *state) {
    if (latest > 0)
        words_add(state, "seen=");
    for (int age = latest; age > 0; age--)
        words_add_key(state, repetition_key(repetition, age));
}
