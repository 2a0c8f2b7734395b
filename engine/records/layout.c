#include "engine/records/layout.h"

#include "engine/records/text.h"
#include "engine/setup.h"

enum {
    PAIR = 2,
    LONG_LINE_MOVES = 8, // two games of this length seldom make a legal one together
    NARROWEST_WRAP = 40, // columns
    LONGEST_MOVE = 3,    // of those that people run together
    MOST_TRIED_PLIES = 512,
};

static const char SEPARATORS[] = " \t\r\n,;";

const char LAYOUT_WRAP_NOTE[] = "read the lines of moves as one game";
const char LAYOUT_DOUBT_MESSAGE[] =
    "this line may begin another game, or follow a missing move: send one game, on one line";

static bool is_run_together(MoveLine line) {
    return line.moves > 1 && line.words == 1;
}

// Several commas are a spreadsheet's padding.
static bool ends_in_a_comma(Span text) {
    return text.end[-1] == ',' && text.end[-2] != ',';
}

static bool has_blank_line_between(MoveLine above, MoveLine below) {
    int line_ends = 0;
    for (const char *at = above.text.end; at < below.text.at; at++)
        line_ends += *at == '\n';
    return line_ends > 1;
}

LineBreak layout_judge_break(MoveLine above, MoveLine below) {
    size_t width = span_length(above.text);
    bool is_wide = width >= NARROWEST_WRAP, runs_on;
    if (is_run_together(above) || is_run_together(below))
        runs_on = is_wide && span_length(below.text) <= width + LONGEST_MOVE;
    else if (above.moves <= PAIR && below.moves <= above.moves)
        return BREAK_IN_GAME;
    else if (above.moves > 1 && ends_in_a_comma(above.text))
        runs_on = true;
    else
        runs_on = above.moves >= LONG_LINE_MOVES &&
                  (is_wide || (above.moves % PAIR == 0 && below.moves <= above.moves));
    return runs_on && !has_blank_line_between(above, below) ? BREAK_AS_WRAP : BREAK_IN_DOUBT;
}

// Counts the line's moves if they are a legal game from `position`.
static bool is_a_game(const Game *game, Position *position, MoveLine *line) {
    const char *at = line->text.at + strspn(line->text.at, SEPARATORS), *word_end = NULL;
    int plies = 0;
    for (; at < line->text.end && plies < MOST_TRIED_PLIES; plies++) {
        const char *next = at;
        Move move;
        Fault fault;
        if (game_awaits_judging(game, position) || game->turn(position).side == SIDE_NONE ||
            !game->read_move(position, &next, &move, &fault) ||
            !game->check_move(position, move, &fault))
            break;
        game->play(position, move);
        if (next == at) // a throw or a forced pass
            continue;
        line->moves++;
        line->words += at != word_end;
        word_end = next;
        at = next + strspn(next, SEPARATORS);
    }
    while (plies-- > 0)
        game->undo(position);
    return at >= line->text.end;
}

static bool take_move_line(Span *text, MoveLine *line) {
    span_skip_any(text, SEPARATORS);
    *line = (MoveLine){0};
    return span_take_line(text, &line->text);
}

// Commas with nothing between them, and a move on either side.
static bool has_empty_entry(Span line) {
    span_skip_any(&line, SEPARATORS);
    for (int commas = 0; !span_is_empty(line); line.at++) {
        if (span_starts_with_any(line, ",;"))
            commas++;
        else if (!is_space(*line.at) && commas > 1)
            return true;
        else if (!is_space(*line.at))
            commas = 0;
    }
    return false;
}

bool layout_check(const Game *game, Position *position, const char *text, Assumptions *assumed,
                  Fault *fault) {
    Span rest = span_of_string(text);
    for (Span lines = rest, line; span_take_line(&lines, &line);)
        if (has_empty_entry(line))
            return fault_set(fault, FAULT_UNREADABLE, NULL,
                             "a move is missing between two commas in \"%s\"",
                             text_quote(line).text);
    MoveLine first, second;
    if (!take_move_line(&rest, &first) || !take_move_line(&rest, &second) ||
        !is_a_game(game, position, &second) || !is_a_game(game, position, &first))
        return true;
    LineBreak kind = layout_judge_break(first, second);
    if (kind == BREAK_AS_WRAP)
        assumptions_add(assumed, "%s", LAYOUT_WRAP_NOTE);
    return kind != BREAK_IN_DOUBT || fault_set(fault, FAULT_UNREADABLE, NULL, "\"%s\": %s",
                                               text_quote(second.text).text, LAYOUT_DOUBT_MESSAGE);
}
