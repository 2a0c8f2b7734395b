#include "tests/support/effort.h"

#include <stdlib.h>
#include <string.h>

bool test_is_long(void) {
    const char *value = getenv("TEST_LONG");
    return value && strcmp(value, "1") == 0;
}

int test_count(int quick, int full) {
    return test_is_long() ? full : quick;
}
