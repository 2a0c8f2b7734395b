// What a contest tells about itself: its board, its counters, and what a move does.
#include "engine/grid/story.h"

#include "engine/grid/diagram.h"
#include "engine/grid/state.h"

enum { MOST_NAMED = 4 }; // a longer list of pieces is given as a number

// What a side could do, were its turn about to start.
typedef struct {
    int moves, capturing_moves;
    CellSet targets;
} Survey;

static Survey survey(Contest *contest, Side side) {
    const Grid *grid = &contest->grid;
    Survey found = {0};
    if (contest->now.placing) {
        found.moves = grid_count(grid, &grid->empty) - 1; // the centre stays empty
        return found;
    }
    Move moves[CONTEST_MAX_MOVES];
    found.moves = slide_moves(grid, side, contest->rules->range, moves);
    for (int i = 0; i < found.moves; i++) {
        CellList caught;
        found.capturing_moves += contest_captures_of(contest, side, moves[i], &caught) > 0;
        for (int j = 0; j < caught.count; j++)
            cell_set_add(&found.targets, caught.cells[j]);
    }
    return found;
}

static void describe_counters(Contest *contest, Writer *writer) {
    Survey surveys[] = {survey(contest, SIDE_FIRST), survey(contest, SIDE_SECOND)};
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

void story_add_pieces(Story *story, const char *verb, const Grid *grid, const CellList *pieces) {
    if (pieces->count > MOST_NAMED) {
        story_add(story, "%s %d pieces", verb, pieces->count);
        return;
    }
    for (int i = 0; i < pieces->count; i++) {
        if (i == 0)
            story_add(story, "%s", verb);
        Cell cell = pieces->cells[i];
        story_say(story, "%s%s%s", story_separator(i, pieces->count),
                  cell == grid->king ? "the king on " : "", grid_name(grid, cell).text);
    }
}

static void tell_difference(Story *story, const char *verb, const Grid *grid, CellSet some,
                            const CellSet *without) {
    for (int line = 0; line < GRID_LINES; line++)
        some.lines[line] &= ~without->lines[line];
    CellList pieces;
    grid_list(grid, &some, &pieces);
    story_add_pieces(story, verb, grid, &pieces);
}

// Of a move that leaves the game going.
static void tell_prospects(Contest *contest, Move move, Story *story) {
    Side side = contest->now.side, enemy = side_other(side);
    Survey own = survey(contest, side), theirs = survey(contest, enemy);
    contest_play((Position *)contest, move);
    Survey own_after = survey(contest, side), theirs_after = survey(contest, enemy);
    contest_undo((Position *)contest);
    if (contest->rules->tell)
        contest->rules->tell(contest, move, story);
    if (!move_from(move))
        return;
    if (cell_set_has(&theirs_after.targets, move_to(move)))
        cell_set_add(&theirs_after.targets, move_from(move)); // it has not got away
    if (story->clauses < 2)
        tell_difference(story, "saves", &contest->grid, theirs.targets, &theirs_after.targets);
    if (story->clauses < 2)
        tell_difference(story, "threatens", &contest->grid, own_after.targets, &own.targets);
    if (story->clauses == 0)
        story_add(story, "leaves %s with %d move%s against %d", contest_side_name(contest, side),
                  own_after.moves, own_after.moves == 1 ? "" : "s", theirs_after.moves);
}

static void tell_move(Contest *contest, Move move, const AnalysisLine *line, Story *story) {
    Side side = contest->now.side;
    story_say(story, "%s", notation_name(&contest->grid, move).text);
    CellList caught;
    if (move_from(move) && contest_captures_of(contest, side, move, &caught))
        story_add_pieces(story, contest->rules->converts ? "converts" : "captures", &contest->grid,
                         &caught);
    contest_play((Position *)contest, move);
    Standing after = contest->now;
    contest_undo((Position *)contest);
    if (after.ending) {
        story_add_result(story, side, after.winner, after.ending);
        return;
    }
    tell_prospects(contest, move, story);
    story_say_forced_win(story, contest->rules->game, line);
}

void contest_explain(Position *position, Move move, const AnalysisLine *line,
                     char sentence[GAME_SENTENCE_BYTES]) {
    Contest *contest = contest_of(position);
    const Standing *now = &contest->now;
    Story story = story_begin(sentence);
    if (move != MOVE_NONE)
        tell_move(contest, move, line, &story);
    else
        story_say_ending(&story, contest->rules->game, now->winner, now->ending);
    story_say(&story, ".");
}
