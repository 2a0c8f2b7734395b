// What a move of a contest does, or how the game ended, in a sentence.
#include "engine/contest/survey.h"
#include "engine/grid/story.h"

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
    Survey own = contest_survey(contest, side), theirs = contest_survey(contest, enemy);
    contest_play((Position *)contest, move);
    Survey own_after = contest_survey(contest, side), theirs_after = contest_survey(contest, enemy);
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
