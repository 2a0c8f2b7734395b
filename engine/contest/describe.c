// A contest's board and counters.
#include "engine/contest/state.h"
#include "engine/contest/survey.h"
#include "engine/grid/diagram.h"

static void describe_counters(Contest *contest, Writer *writer) {
    Survey surveys[] = {contest_survey(contest, SIDE_FIRST), contest_survey(contest, SIDE_SECOND)};
    int values[CONTEST_MAX_COUNTERS] = {0}, *next = values;
    for (Side side = SIDE_FIRST; side <= SIDE_SECOND; side++) {
        *next++ = contest->grid.counts[side];
        *next++ = surveys[side].moves;
        *next++ = surveys[side].capturing_moves;
        *next++ = grid_count(&contest->grid, &surveys[side_other(side)].targets);
    }
    contest->rules->count(contest, next);
    const GameTerm *counters = contest->rules->game->counters;
    writer->begin_group(writer, "counters");
    for (int i = 0; counters[i].name; i++)
        writer->integer(writer, counters[i].name, values[i]);
    writer->end_group(writer);
}

static void describe_set_up(Contest *contest, Writer *writer) {
    diagram_write_grid(contest->rules->game, &contest->grid, writer);
    writer->text(writer, "state", state_write(contest));
}

void contest_describe(Position *position, unsigned topics, Writer *writer) {
    if (topics & DESCRIBE_SETUP)
        describe_set_up(contest_of(position), writer);
    if (topics & DESCRIBE_COUNTERS)
        describe_counters(contest_of(position), writer);
}
