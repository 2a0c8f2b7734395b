// What a contest tells about itself: its board, its counters, and what a move does.
#include "engine/grid/story.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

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
    const Grid *grid = &contest->grid;
    const GameSide *sides = contest->rules->game->sides;
    const char letters[] = {[KIND_FIRST] = sides[SIDE_FIRST].letter,
                            [KIND_SECOND] = sides[SIDE_SECOND].letter,
                            [KIND_KING] = 'K',
                            [KIND_EMPTY] = '.',
                            [KIND_SPECIAL] = '.'};
    writer->begin_list(writer, "board");
    for (int row = 0; row < grid->rows; row++) {
        char text[GRID_MAX_COLS + 1] = {0};
        for (int col = 0; col < grid->cols; col++)
            text[col] = letters[grid->cells[cell_at(row, col)]];
        writer->text(writer, NULL, text);
    }
    writer->end_list(writer);
    writer->text(writer, "state", state_write(contest));
}

void contest_describe(Position *position, unsigned topics, Writer *writer) {
    if (topics & DESCRIBE_SETUP)
        describe_set_up(contest_of(position), writer);
    if (topics & DESCRIBE_COUNTERS)
        describe_counters(contest_of(position), writer);
}

static void say_listed(Story *story, const char *format, va_list arguments) {
    size_t length = strlen(story->text);
    (void)vsnprintf(story->text + length, GAME_SENTENCE_BYTES - length, format, arguments);
}

__attribute__((format(printf, 2, 3))) static void say(Story *story, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say_listed(story, format, arguments);
    va_end(arguments);
}

void story_add(Story *story, const char *format, ...) {
    say(story, "%s", story->clauses++ ? ", and " : " ");
    va_list arguments;
    va_start(arguments, format);
    say_listed(story, format, arguments);
    va_end(arguments);
}

static void tell_pieces(Story *story, const char *verb, const Grid *grid, const CellList *pieces) {
    if (pieces->count > MOST_NAMED) {
        story_add(story, "%s %d pieces", verb, pieces->count);
        return;
    }
    for (int i = 0; i < pieces->count; i++) {
        if (i == 0)
            story_add(story, "%s ", verb);
        else
            say(story, "%s", i == pieces->count - 1 ? " and " : ", ");
        Cell cell = pieces->cells[i];
        say(story, "%s%s", cell == grid->king ? "the king on " : "", grid_name(grid, cell).text);
    }
}

static void tell_difference(Story *story, const char *verb, const Grid *grid, CellSet some,
                            const CellSet *without) {
    for (int line = 0; line < GRID_LINES; line++)
        some.lines[line] &= ~without->lines[line];
    CellList pieces;
    grid_list(grid, &some, &pieces);
    tell_pieces(story, verb, grid, &pieces);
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
    say(story, "%s", notation_name(&contest->grid, move).text);
    CellList caught;
    if (move_from(move) && contest_captures_of(contest, side, move, &caught))
        tell_pieces(story, contest->rules->converts ? "converts" : "captures", &contest->grid,
                    &caught);
    contest_play((Position *)contest, move);
    Standing after = contest->now;
    contest_undo((Position *)contest);
    if (after.ending) {
        const char *result = after.winner == side ? "wins" : "loses";
        story_add(story, "%s: %s", after.winner == SIDE_NONE ? "draws" : result, after.ending);
        return;
    }
    tell_prospects(contest, move, story);
    if (line && line->forced_win.side != SIDE_NONE)
        say(story, "; the search sees a win for %s within %d plies",
            contest_side_name(contest, line->forced_win.side), line->forced_win.plies);
}

void contest_explain(Position *position, Move move, const AnalysisLine *line,
                     char sentence[GAME_SENTENCE_BYTES]) {
    Contest *contest = contest_of(position);
    const Standing *now = &contest->now;
    Story story = {.text = sentence};
    sentence[0] = '\0';
    if (move != MOVE_NONE)
        tell_move(contest, move, line, &story);
    else if (now->winner == SIDE_NONE)
        say(&story, "A draw: %s", now->ending);
    else
        say(&story, "A win for %s: %s", contest_side_name(contest, now->winner), now->ending);
    say(&story, ".");
}
