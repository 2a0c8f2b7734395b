#include "tools/match/numbering.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char MARK[] = "{game}";

char *numbering_fill(const char *pattern, int game_number) {
    char *filled = NULL;
    size_t length;
    FILE *text = open_memstream(&filled, &length);
    if (!text)
        return NULL;
    for (const char *mark; (mark = strstr(pattern, MARK)); pattern = mark + strlen(MARK))
        fprintf(text, "%.*s%d", (int)(mark - pattern), pattern, game_number);
    fputs(pattern, text);
    if (fclose(text) == 0)
        return filled;
    free(filled);
    return NULL;
}
