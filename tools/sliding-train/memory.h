// The positions to learn from, each with the win rate that later play gave it.
#pragma once

#include "tools/sliding-train/episode.h"

typedef struct {
    NetInputs inputs;
    float target; // the viewer's win rate
} Sample;

typedef struct {
    Sample *samples; // a ring
    int capacity;
    int64_t count; // ever added
} Memory;

// Replays an episode, and adds its quiet positions. The stage is left at the episode's end.
void memory_add(Memory *memory, const Stage *stage, const Episode *episode);

// 0 is the latest.
static inline const Sample *memory_at(const Memory *memory, int age) {
    return &memory->samples[(memory->count - 1 - age) % memory->capacity];
}
