#include "tools/match/speed.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *label;
    double unit;
} LABELS[] = {
    {" speed ", 1},   // tengen and Rapfi
    {" nps=", 1},     // Wine
    {" nps ", 1},     // engines that follow UCI
    {" n/ms ", 1000}, // Rapfi's UCI-like mode
    {" sp ", 1000},   // PentaZen
};

void speed_read(const char *line, double *nodes_per_second) {
    for (size_t i = 0; i < sizeof LABELS / sizeof *LABELS; i++) {
        const char *label = strcasestr(line, LABELS[i].label);
        if (!label)
            continue;
        char *end;
        double speed = strtod(label + strlen(LABELS[i].label), &end) * LABELS[i].unit;
        int suffix = tolower((unsigned char)*end);
        if (speed > 0)
            *nodes_per_second = speed * (suffix == 'k' ? 1e3 : suffix == 'm' ? 1e6 : 1);
    }
}
