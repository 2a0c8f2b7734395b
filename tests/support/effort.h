// How much work a stress test does: little by default, all of it under `tools/test --long`.
#pragma once

#include <stdbool.h>

// Whether TEST_LONG=1 is in the environment.
bool test_is_long(void);

// `full` in a long run, else `quick`. A suite's .timeout must allow for `full`.
int test_count(int quick, int full);
