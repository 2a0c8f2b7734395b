// What the fuzz targets share.
#pragma once

#include <iconv.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Unlike assert, it stays in a release build.
#define REQUIRE(condition) fuzz_require(condition, #condition)

static inline void fuzz_require(bool holds, const char *condition) {
    if (!holds) {
        fprintf(stderr, "does not hold: %s\n", condition);
        abort();
    }
}

// By the C library, so that the product's own check is not its own judge.
static inline bool fuzz_is_utf8(const char *text, size_t length) {
    static iconv_t converter;
    if (!converter)
        converter = iconv_open("UTF-16LE", "UTF-8");
    for (char *in = (char *)text; length > 0;) {
        char buffer[1024];
        char *out = buffer;
        size_t room = sizeof buffer;
        iconv(converter, &in, &length, &out, &room);
        if (out == buffer)
            return false;
    }
    return true;
}
