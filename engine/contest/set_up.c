// Reading a contest's set-up.
#include "engine/contest/state.h"
#include "engine/grid/diagram.h"
#include "engine/setup.h"

bool contest_check_count(const Contest *contest, Side side, int most, Fault *fault) {
    return setup_check_count(contest->rules->game, side, contest->grid.counts[side], most, fault);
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

static bool put_diagram(Contest *contest, const Diagram *diagram, Fault *fault) {
    Grid *grid = &contest->grid;
    for (int i = 0; i < diagram->rows * diagram->cols; i++)
        if (!put(grid, cell_of_index(grid->cols, i),
                 diagram_kind(contest->rules->game, diagram->letters[i]), fault))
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
            assumptions_add(setup->assumed, "The king is on %s, the first square of the %s.",
                            grid_name(grid, cell).text, contest_side_name(contest, piece.side));
    }
    return true;
}

static bool lay_out(Contest *contest, const Setup *setup, Fault *fault) {
    const ContestRules *rules = contest->rules;
    Diagram diagram;
    int size = 0;
    if (!diagram_read_square(rules->game, rules->has_king, setup, &diagram, &size, fault))
        return false;
    grid_clear(&contest->grid, size, size);
    if (rules->mark_squares)
        rules->mark_squares(contest);
    if (setup_is_usual(setup) && rules->arrange)
        rules->arrange(contest);
    return put_diagram(contest, &diagram, fault) && put_listed(contest, setup, fault);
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
    if (!lay_out(contest, setup, fault) || !state_read(contest, setup->state, &given, fault) ||
        !rules->accept(contest, setup, given, fault))
        return false;
    contest->now.side = setup_side_to_move(rules->game, setup, contest->now.side);
    contest->network = rules->choose_network ? rules->choose_network(contest) : NULL;
    contest_settle(contest);
    return true;
}
