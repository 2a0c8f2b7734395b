// Playing and taking back moves.
#include "engine/contest/contest.h"

#include "engine/search/random.h"

int contest_size(const Position *position) {
    return contest_in(position)->grid.rows;
}

Turn contest_turn(const Position *position) {
    const Standing *now = &contest_in(position)->now;
    return (Turn){.side = now->ending ? SIDE_NONE : now->side, .winner = now->winner};
}

int contest_material(const Position *position) {
    return contest_lead(contest_in(position), SIDE_FIRST);
}

int contest_legal_moves(Position *position, Move *moves) {
    const Contest *contest = contest_in(position);
    if (contest->now.ending)
        return 0;
    return slide_moves(&contest->grid, contest->now.side, contest->rules->range, moves);
}

bool contest_check_move(Position *position, Move move, Fault *fault) {
    const Contest *contest = contest_in(position);
    if (move <= GRID_STOP)
        return REFUSE_MOVE(fault, "there is no passing: a piece must move");
    if (move_is_placement(move))
        return fault_set(fault, FAULT_UNREADABLE, NULL,
                         "a move is the square that a piece leaves and the one that it stops on, "
                         "such as d1-d4");
    return slide_check(&contest->grid, contest->now.side, contest->rules->range, move, fault);
}

bool contest_is_symmetric(const Position *position, Symmetry symmetry) {
    const Contest *contest = contest_in(position);
    const Standing *now = &contest->now;
    return !(contest->rules->state_words & STATE_SEEN && repetition_may_matter(now->comparable)) &&
           grid_mirror(&contest->grid, now->chain, symmetry) == now->chain &&
           grid_is_symmetric(&contest->grid, symmetry);
}

Move contest_mirror_move(const Position *position, Move move, Symmetry symmetry) {
    const Grid *grid = &contest_in(position)->grid;
    return grid_move(grid_mirror(grid, move_from(move), symmetry),
                     grid_mirror(grid, move_to(move), symmetry));
}

bool contest_read_move(const Position *position, const char **text, Move *move, Fault *fault) {
    const Contest *contest = contest_in(position);
    return notation_read(&contest->grid, contest->now.placing, text, move, fault);
}

MoveName contest_name_move(const Position *position, Move move) {
    return notation_name(&contest_in(position)->grid, move);
}

static uint64_t key_of_turn(Side side, Cell chain) {
    return random_mix((uint64_t)chain << 33 | (uint64_t)side << 32);
}

uint64_t contest_key(const Contest *contest) {
    return contest->grid.key ^ key_of_turn(contest->now.side, contest->now.chain);
}

bool contest_may_end_by_repetition(const Contest *contest) {
    const Grid *grid = &contest->grid;
    const Standing *now = &contest->now;
    // A position takes four plies to come back, and the move itself is the eighth.
    if (now->comparable < 7)
        return false;
    uint64_t turned = grid->key ^ key_of_turn(side_other(now->side), CELL_NONE);
    Move moves[CONTEST_MAX_MOVES];
    for (int i = slide_moves(grid, now->side, contest->rules->range, moves); i-- > 0;) {
        Cell from = move_from(moves[i]), to = move_to(moves[i]);
        Kinds piece = grid->cells[from];
        uint64_t key = turned ^ grid_piece_key(from, piece) ^ grid_piece_key(to, piece);
        if (repetition_count(&contest->repetition, key, now->comparable) >= 2)
            return true;
    }
    return false;
}

bool contest_end_if_blocked(Contest *contest) {
    if (slide_is_possible(&contest->grid, contest->now.side))
        return false;
    contest_end(contest, side_other(contest->now.side), "the other side has no move");
    return true;
}

void contest_settle(Contest *contest) {
    Standing *now = &contest->now;
    if (contest->rules->state_words & STATE_SEEN && !contest->endless)
        now->repeats =
            repetition_count(&contest->repetition, contest_key(contest), now->comparable);
    contest->rules->judge(contest);
}

int contest_captures_of(Contest *contest, Side side, Move move, CellList *caught) {
    Grid *grid = &contest->grid;
    Cell from = move_from(move), to = move_to(move);
    caught->count = 0;
    if (!(grid_around(grid, to) & kinds_of(side_other(side))))
        return 0;
    uint8_t left = grid->cells[from], entered = grid->cells[to];
    grid->cells[to] = from ? left : (uint8_t)kind_plain(side);
    if (from)
        grid->cells[from] = cell_set_has(&grid->special, from) ? KIND_SPECIAL : KIND_EMPTY;
    contest->rules->find_captures(contest, side, to, caught);
    grid->cells[from] = left;
    grid->cells[to] = entered;
    return caught->count;
}

static void change(Contest *contest, Cell cell, Kinds kind) {
    unsigned slot = contest->now.change_count++ % CONTEST_UNDO_CELLS;
    contest->changes[slot].cell = (uint16_t)cell;
    contest->changes[slot].kind = contest->grid.cells[cell];
    grid_put(&contest->grid, cell, kind);
}

// Returns how many pieces it captures.
static int slide(Contest *contest, Move move) {
    Side side = contest->now.side;
    Kinds piece = contest->grid.cells[move_from(move)];
    CellList caught;
    contest_captures_of(contest, side, move, &caught);
    change(contest, move_from(move), KIND_EMPTY);
    change(contest, move_to(move), piece);
    for (int i = 0; i < caught.count; i++)
        change(contest, caught.cells[i], contest->rules->converts ? kind_plain(side) : KIND_EMPTY);
    return caught.count;
}

static void remember(Contest *contest) {
    contest->earlier[contest->ply_count++ % CONTEST_UNDO_PLIES] = contest->now;
    repetition_push(&contest->repetition, contest_key(contest));
}

void contest_pass(Position *position) {
    Contest *contest = contest_of(position);
    remember(contest);
    contest->now.side = side_other(contest->now.side);
    contest->now.comparable = contest->now.repeats = 0;
    contest_end_if_blocked(contest);
}

void contest_play(Position *position, Move move) {
    Contest *contest = contest_of(position);
    const ContestRules *rules = contest->rules;
    Standing *now = &contest->now;
    remember(contest);
    int captured = 0;
    if (move_from(move))
        captured = slide(contest, move);
    else if (move_is_placement(move))
        change(contest, move_to(move), kind_plain(now->side));
    now->captures[now->side] += captured;
    if (captured)
        now->quiet = 0;
    else if (!now->placing && move != GRID_STOP)
        now->quiet++;
    if (captured && !rules->converts)
        now->comparable = 0;
    else if (now->comparable < REPETITION_MEMORY)
        now->comparable++;

    if (rules->pass_turn)
        rules->pass_turn(contest, move, captured);
    else
        now->side = side_other(now->side);
    contest_settle(contest);
}

void contest_undo(Position *position) {
    Contest *contest = contest_of(position);
    const Standing *before = &contest->earlier[--contest->ply_count % CONTEST_UNDO_PLIES];
    while (contest->now.change_count != before->change_count) {
        unsigned slot = --contest->now.change_count % CONTEST_UNDO_CELLS;
        grid_put(&contest->grid, contest->changes[slot].cell, contest->changes[slot].kind);
    }
    contest->now = *before;
    repetition_pop(&contest->repetition);
}
