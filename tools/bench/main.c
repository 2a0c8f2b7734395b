// Measurements of single parts of the engine: see docs/tools.md.
#include <err.h>
#include <limits.h>
#include <string.h>

#include "system/flags.h"
#include "tools/bench/bench.h"

static const char USAGE[] =
    "Usage: bench MEASUREMENT [OPERAND...]\n\n"
    "  solver FILE [MS]        gomoku's solver on puzzles in JSON Lines, with 1000 ms for each\n"
    "  endgames FOLDER [EDAX]  Othello's solver on the FFO problems, and Edax by that command\n"
    "  classic [REPEATS]       gomoku's classic analysis\n"
    "  go-count FILE...        Go's count against the results that SGF files state\n"
    "  go-network [SIZE]       the time of Go's network, by each set of kernels\n"
    "  kernels                 a digest of gomoku's network, by the portable and vector kernels\n"
    "  go-kernels              the same for Go's\n"
    "  fixed-reply [THREADS]   a server that does nothing, for tools/bench/load\n";

static const struct {
    const char *name;
    int (*run)(int count, char **operands);
    int fewest, most;
} MEASUREMENTS[] = {
    {"solver", bench_solver, 1, 2},         {"endgames", bench_endgames, 1, 2},
    {"classic", bench_classic, 0, 1},       {"go-count", bench_go_count, 1, INT_MAX},
    {"go-network", bench_go_network, 0, 1}, {"go-kernels", bench_go_kernels, 0, 0},
    {"kernels", bench_kernels, 0, 0},       {"fixed-reply", bench_fixed_reply, 0, 1},
};

int bench_number(int count, char **operands, int index, int usual) {
    int64_t number = usual;
    if (index < count &&
        (!flags_parse_integer(operands[index], &number) || number < 1 || number > INT_MAX))
        errx(EXIT_USAGE, "'%s' is not a whole number above 0", operands[index]);
    return (int)number;
}

int main(int argc, char **argv) {
    FlagReader reader = {"bench", USAGE, (const Flag[]){{0}}, .arguments = argv + (argc > 0)};
    int count = 0, read;
    while ((read = flags_next(&reader)) == FLAG_OPERAND)
        argv[count++] = reader.arguments[-1];
    if (read != FLAG_END)
        return EXIT_USAGE;
    for (size_t i = 0; count && i < sizeof MEASUREMENTS / sizeof *MEASUREMENTS; i++)
        if (strcmp(argv[0], MEASUREMENTS[i].name) == 0 && count > MEASUREMENTS[i].fewest &&
            count - 1 <= MEASUREMENTS[i].most)
            return MEASUREMENTS[i].run(count - 1, argv + 1);
    flags_complain(&reader, "name a measurement, and its operands");
    return EXIT_USAGE;
}
