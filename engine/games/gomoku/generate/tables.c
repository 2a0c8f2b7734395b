// Writes the C source of the tables in shape.h, from the definitions there.
#include "engine/games/gomoku/shape.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { EMPTY, OWN, OPPOSING, EDGE, CELL_KINDS };
enum { CENTRE = SHAPE_REACH, LENGTH = 2 * SHAPE_REACH + 1, LINES = 1 << 2 * LENGTH };

// A line as one side sees it, with its new stone in the centre.
typedef struct {
    int cells[LENGTH];
    bool exact; // only exactly five wins
    bool has_caps;
    uint8_t *known; // memo by line: its Shape + 1, or 0
} Line;

// The first cell that way from the centre that is not its own; it may lie just outside the line.
static int run_end(const Line *line, int way) {
    int end = CENTRE;
    while (end >= 0 && end < LENGTH && line->cells[end] == OWN)
        end += way;
    return end;
}

static Shape line_shape(Line *line);

static Shape one_stone_short_of(Shape shape, bool solid) {
    switch (shape) {
    case SHAPE_STRAIGHT_FOUR:
        return solid ? SHAPE_SOLID_THREE : SHAPE_SPLIT_THREE;
    case SHAPE_TWO_FOURS:
        return solid ? SHAPE_SOLID_FORK : SHAPE_SPLIT_FORK;
    case SHAPE_FOUR:
        return SHAPE_CLOSED_THREE;
    case SHAPE_CLOSED_THREE:
        return SHAPE_CLOSED_TWO;
    default:
        return shape > SHAPE_CLOSED_THREE ? SHAPE_OPEN_TWO : SHAPE_NONE;
    }
}

// Whether one opposing stone leaves no square that makes a five.
static bool can_be_stopped(Line *line) {
    bool stopped = false;
    for (int block = 0; block < LENGTH && !stopped; block++) {
        if (line->cells[block] != EMPTY)
            continue;
        line->cells[block] = OPPOSING;
        stopped = line_shape(line) < SHAPE_FOUR;
        line->cells[block] = EMPTY;
    }
    return stopped;
}

static Shape compute_shape(Line *line) {
    int before = run_end(line, -1), after = run_end(line, 1), run = after - before - 1;
    if (run > 5)
        return line->exact ? SHAPE_OVERLINE : SHAPE_FIVE;
    if (run == 5)
        return line->has_caps && line->cells[before] == OPPOSING && line->cells[after] == OPPOSING
                   ? SHAPE_OVERLINE
                   : SHAPE_FIVE;
    Shape best = SHAPE_NONE;
    for (int i = 0; i < LENGTH; i++) {
        if (line->cells[i] != EMPTY)
            continue;
        line->cells[i] = OWN;
        Shape next = line_shape(line);
        line->cells[i] = EMPTY;
        best = next > best ? next : best;
    }
    if (best != SHAPE_FIVE)
        return one_stone_short_of(best, run >= 3);
    return can_be_stopped(line) ? SHAPE_FOUR : run == 4 ? SHAPE_STRAIGHT_FOUR : SHAPE_TWO_FOURS;
}

static Shape line_shape(Line *line) {
    int index = 0;
    for (int i = 0; i < LENGTH; i++)
        index = index * CELL_KINDS + line->cells[i];
    if (!line->known[index])
        line->known[index] = (uint8_t)(compute_shape(line) + 1);
    return (Shape)(line->known[index] - 1);
}

static int half_squares(uint32_t half, int reach) {
    while (half_base(reach) > half)
        reach--;
    return reach;
}

static void lay_half(Line *line, uint32_t half, int step, uint32_t own_digit) {
    int squares = half_squares(half, SHAPE_REACH);
    uint32_t digits = half - half_base(squares);
    int edge = line->has_caps ? EDGE : OPPOSING;
    for (int i = 1; i <= SHAPE_REACH; i++, digits /= 3) {
        int stone = digits % 3 == own_digit ? OWN : OPPOSING;
        line->cells[CENTRE + i * step] = i > squares ? edge : digits % 3 ? stone : EMPTY;
    }
}

static unsigned key_shape(Line *line, uint32_t key, uint32_t own_digit) {
    line->cells[CENTRE] = OWN;
    lay_half(line, key / SHAPE_HALVES, -1, own_digit);
    lay_half(line, key % SHAPE_HALVES, 1, own_digit);
    return line_shape(line);
}

static Threat threat_of(unsigned shapes, bool has_fouls) {
    int count[16] = {0};
    for (int direction = 0; direction < 4; direction++)
        count[shapes >> 4 * direction & 15]++;
    int forks = count[SHAPE_SPLIT_FORK] + count[SHAPE_SOLID_FORK];
    int fours = count[SHAPE_FOUR] + count[SHAPE_STRAIGHT_FOUR] + 2 * count[SHAPE_TWO_FOURS];
    int threes = count[SHAPE_SPLIT_THREE] + count[SHAPE_SOLID_THREE] + (has_fouls ? 0 : forks);
    int closed_threes = count[SHAPE_CLOSED_THREE] + (has_fouls ? forks : 0);
    int twos = count[SHAPE_OPEN_TWO];
    if (count[SHAPE_FIVE])
        return THREAT_FIVE;
    if (has_fouls && (count[SHAPE_OVERLINE] || fours > 1))
        return THREAT_FORBIDDEN;
    if (fours > 1 || count[SHAPE_STRAIGHT_FOUR])
        return THREAT_OPEN_FOUR;
    if (fours)
        return threes ? THREAT_FOUR_THREE : closed_threes + twos ? THREAT_FOUR_PLUS : THREAT_FOUR;
    if (threes > 1)
        return THREAT_DOUBLE_THREE;
    if (threes)
        return closed_threes + twos ? THREAT_THREE_PLUS : THREAT_THREE;
    if (closed_threes)
        return closed_threes + twos > 1 ? THREAT_CLOSED_THREE_PLUS : THREAT_CLOSED_THREE;
    return twos > 1 ? THREAT_DOUBLE_TWO : twos ? THREAT_TWO : THREAT_NONE;
}

static uint32_t swap_colours(uint32_t half) {
    uint32_t swapped = half_base(half_squares(half, PATTERN_REACH));
    for (uint32_t digits = half - swapped, unit = 1; digits; digits /= 3, unit *= 3)
        swapped += (3 - digits % 3) % 3 * unit;
    return swapped;
}

static unsigned pattern_id(uint32_t one, uint32_t other) {
    return one < other ? pattern_id(other, one) : one * (one + 1) / 2 + other;
}

static void write_entry(FILE *out, uint32_t index, unsigned value) {
    fprintf(out, index % 32 == 31 ? "%u,\n" : "%u,", value);
}

static void write_shapes(FILE *out) {
    static uint8_t known[2][2][LINES];
    fputs("const uint8_t shape_table[RULE_COUNT][SHAPE_KEYS] = {\n", out);
    for (Rule rule = 0; rule < RULE_COUNT; rule++) {
        const bool *exact = rule_set(rule)->exact_five, caps = rule_set(rule)->has_caps;
        Line black = {.exact = exact[0], .has_caps = caps, .known = known[exact[0]][caps]};
        Line white = {.exact = exact[1], .has_caps = caps, .known = known[exact[1]][caps]};
        fputs("{", out);
        for (uint32_t key = 0; key < SHAPE_KEYS; key++)
            write_entry(out, key, key_shape(&black, key, 1) | key_shape(&white, key, 2) << 4);
        fputs("},\n", out);
    }
    fputs("};\n", out);
}

static void write_threats(FILE *out) {
    fputs("const uint8_t threat_table[2][SHAPE_COMBINATIONS] = {\n", out);
    for (int has_fouls = 0; has_fouls < 2; has_fouls++) {
        fputs("{", out);
        for (uint32_t shapes = 0; shapes < SHAPE_COMBINATIONS; shapes++)
            write_entry(out, shapes, threat_of(shapes, has_fouls));
        fputs("},\n", out);
    }
    fputs("};\n", out);
}

static void write_patterns(FILE *out) {
    fputs("const uint16_t pattern_table[2][PATTERN_KEYS] = {\n", out);
    for (int swaps = 0; swaps < 2; swaps++) {
        fputs("{", out);
        for (uint32_t key = 0; key < PATTERN_KEYS; key++) {
            uint32_t left = key / PATTERN_HALVES, right = key % PATTERN_HALVES;
            write_entry(out, key,
                        swaps ? pattern_id(swap_colours(left), swap_colours(right))
                              : pattern_id(left, right));
        }
        fputs("},\n", out);
    }
    fputs("};\n", out);
}

int main(int argc, char **argv) {
    FILE *out = argc == 2 ? fopen(argv[1], "w") : NULL;
    if (!out) {
        fputs("expected one argument: a file that can be written\n", stderr);
        return EXIT_FAILURE;
    }
    fputs("#include \"engine/games/gomoku/shape.h\"\n", out);
    write_shapes(out);
    write_threats(out);
    write_patterns(out);
    return fclose(out) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
