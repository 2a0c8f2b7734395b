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
