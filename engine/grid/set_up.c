// Reading a contest's set-up.
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "engine/grid/state.h"
#include "engine/records/span.h"

// A board's squares, from the top left.
typedef struct {
    int count, rows, width; // `width` is that of the first row
    uint8_t kinds[GRID_MAX_AREA];
} Diagram;

void contest_assume(const Setup *setup, const char *format, ...) {
    Assumptions *assumed = setup->assumed;
    if (!assumed || assumed->count == GAME_MAX_ASSUMPTIONS)
        return;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(assumed->sentences[assumed->count++], GAME_SENTENCE_BYTES, format, arguments);
    va_end(arguments);
}

bool contest_check_count(const Contest *contest, Side side, int most, Fault *fault) {
    int count = contest->grid.counts[side];
    return count <= most ||
           fault_set(fault, FAULT_POSITION, NULL,
                     "the set-up gives %s %d pieces, and the game starts with only %d",
                     contest_side_name(contest, side), count, most);
}

// 0 for a letter that means nothing in this game.
static Kinds kind_of_letter(const ContestRules *rules, char letter) {
    int lower = to_lower(letter);
    for (Side side = SIDE_FIRST; side <= SIDE_SECOND; side++) {
        const GameSide *named = &rules->game->sides[side];
        if (lower == to_lower(named->letter) || lower == named->name[0])
            return kind_plain(side);
    }
    if (rules->has_king && (lower == 'k' || lower == '#'))
        return lower == 'k' ? KIND_KING : KIND_SPECIAL;
    return strchr(".-_", letter) ? KIND_EMPTY : 0;
}

static bool read_row(const ContestRules *rules, Span row, Diagram *diagram, Fault *fault) {
    int start = diagram->count;
    for (; row.at < row.end; row.at++) {
        if (is_space(*row.at))
            continue;
        Kinds kind = kind_of_letter(rules, *row.at);
        if (!kind)
            return fault_set(fault, FAULT_VALUE, NULL,
                             "square %d of row %d of the board is none of %c, %c%s and . for empty",
                             diagram->count - start + 1, diagram->rows + 1,
                             rules->game->sides[SIDE_FIRST].letter,
                             rules->game->sides[SIDE_SECOND].letter, rules->has_king ? ", K" : "");
        if (diagram->count == GRID_MAX_AREA)
            return fault_set(fault, FAULT_POSITION, NULL, "the board has more than %d squares",
                             GRID_MAX_AREA);
        diagram->kinds[diagram->count++] = (uint8_t)kind;
    }
    int width = diagram->count - start;
    if (width > 0 && diagram->rows++ == 0)
        diagram->width = width;
    return width == 0 || width == diagram->width ||
           fault_set(fault, FAULT_POSITION, NULL,
                     "row %d of the board has %d squares, and row 1 has %d", diagram->rows, width,
                     diagram->width);
}

static bool read_diagram(const ContestRules *rules, const char *text, Diagram *diagram,
                         Fault *fault) {
    while (*text) {
        Span row = {text, text + strcspn(text, "\n/")};
        if (!read_row(rules, row, diagram, fault))
            return false;
        text = *row.end ? row.end + 1 : row.end;
    }
    if (diagram->rows > 1)
        return diagram->rows == diagram->width ||
               fault_set(fault, FAULT_POSITION, NULL,
                         "the board must be square, and it has %d rows of %d", diagram->rows,
                         diagram->width);
    while (diagram->rows * diagram->rows < diagram->count)
        diagram->rows++;
    return (diagram->count > 0 && diagram->rows * diagram->rows == diagram->count) ||
           fault_set(fault, FAULT_POSITION, NULL, "%d squares do not make a square board",
                     diagram->count);
}

// `drawn` is the size of the set-up's board, or 0 without one.
static bool choose_size(const Game *game, const Setup *setup, int drawn, int *size, Fault *fault) {
    if (drawn && setup->size && drawn != setup->size)
        return fault_set(fault, FAULT_POSITION, NULL, "the board is %dx%d, and size is %d", drawn,
                         drawn, setup->size);
    int usual = game->rule_sizes ? game->rule_sizes[setup->rule] : game->default_size;
    *size = drawn ? drawn : setup->size ? setup->size : usual;
    FaultKind kind = drawn ? FAULT_POSITION : FAULT_VALUE;
    const char *field = drawn ? NULL : "size";
    if (game->rule_sizes && *size != usual)
        return fault_set(fault, kind, field, "rule %s is played on a board of size %d, not %d",
                         game->rules[setup->rule].name, usual, *size);
    char listed[64] = "";
    for (const int *known = game->sizes; *known; known++) {
        if (*known == *size)
            return true;
        size_t length = strlen(listed);
        (void)snprintf(listed + length, sizeof listed - length, "%s%d", length ? ", " : "", *known);
    }
    return fault_set(fault, kind, field, "%s has no board of size %d: its sizes are %s", game->name,
                     *size, listed);
}

static bool put(Grid *grid, Cell cell, Kinds kind, Fault *fault) {
    const char *reason = NULL;
    if (!grid_holds(grid, cell, KIND_VACANT))
        reason = "is given twice";
    else if (kind == KIND_KING && grid->king)
        reason = "holds a second king";
    else if (kind == KIND_SPECIAL && !grid_holds(grid, cell, KIND_SPECIAL))
        reason = "is marked #, and is not a special square";
    else if (kind & (KIND_FIRST | KIND_SECOND) && grid_holds(grid, cell, KIND_SPECIAL))
        reason = "is a square on which only the king may stand";
    if (reason)
        return fault_set(fault, FAULT_POSITION, NULL, "%s %s", grid_name(grid, cell).text, reason);
    grid_put(grid, cell, kind);
    return true;
}

static bool put_diagram(Grid *grid, const Diagram *diagram, Fault *fault) {
    for (int i = 0; i < diagram->count; i++)
        if (!put(grid, cell_at(i / grid->cols, i % grid->cols), diagram->kinds[i], fault))
            return false;
    return true;
}

static bool put_listed(Contest *contest, const Setup *setup, Fault *fault) {
    Grid *grid = &contest->grid;
    for (int i = 0; i < setup->piece_count; i++) {
        Piece piece = setup->pieces[i];
        Cell cell = cell_at(piece.point.row, piece.point.col);
        bool is_king = contest->rules->has_king && piece.side == SIDE_SECOND && !grid->king;
        if (!point_check(piece.point, grid->rows, fault) ||
            !put(grid, cell, is_king ? KIND_KING : kind_plain(piece.side), fault)) {
            fault->field = contest_side_name(contest, piece.side);
            return false;
        }
        if (is_king)
            contest_assume(setup, "The king is on %s, the first square of the %s.",
                           grid_name(grid, cell).text, contest_side_name(contest, piece.side));
    }
    return true;
}

static bool lay_out(Contest *contest, const Setup *setup, Fault *fault) {
    const ContestRules *rules = contest->rules;
    Diagram diagram = {0};
    int size = 0;
    if ((setup->board && !read_diagram(rules, setup->board, &diagram, fault)) ||
        !choose_size(rules->game, setup, diagram.rows, &size, fault))
        return false;
    grid_clear(&contest->grid, size, size);
    if (rules->mark_squares)
        rules->mark_squares(contest);
    if (!setup->board && setup->piece_count == 0 && rules->arrange)
        rules->arrange(contest);
    return put_diagram(&contest->grid, &diagram, fault) && put_listed(contest, setup, fault);
}

bool contest_set_up(const ContestRules *rules, Position *position, const Setup *setup,
                    Fault *fault) {
    Contest *contest = contest_of(position);
    contest->rules = rules;
    contest->rule = setup->rule;
    contest->endless = setup->endless;
    contest->ply_count = 0;
    contest->now = (Standing){.winner = SIDE_NONE, .side = setup->to_move};
    repetition_clear(&contest->repetition);
    unsigned given = 0;
    if (!lay_out(contest, setup, fault) ||
        (setup->state && !state_read(contest, setup->state, &given, fault)) ||
        !rules->accept(contest, setup, given, fault))
        return false;
    if (contest->now.side == SIDE_NONE) {
        contest->now.side = SIDE_FIRST;
        if (setup->board || setup->piece_count > 0)
            contest_assume(setup, "With no to_move, the turn goes to %s.",
                           contest_side_name(contest, SIDE_FIRST));
    }
    contest_settle(contest);
    return true;
}
