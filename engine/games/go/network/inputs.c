#include "engine/games/go/network/inputs.h"

#include "engine/base/score.h"
#include "engine/games/go/search/tactics.h"
#include "engine/grid/symmetry.h"

enum { MOST_LIBERTIES = 6, POINT_WORDS = (GO_MAX_AREA + 63) / 64 };
enum { STATE_WALL, STATE_EMPTY, STATE_STONE, STATES_A_SIDE = MOST_LIBERTIES + 2 };

// What a move does to a ladder.
enum { LADDER_ESCAPES = 1, LADDER_CATCHES = 2 };

typedef struct {
    uint64_t words[POINT_WORDS];
} PointSet;

typedef struct {
    PointSet liberties;
    int eyes; // the regions next to it that only its own colour borders
    int state;
    Cell latest_eye;
} Group;

// What is worked out once for the whole board.
typedef struct {
    const FastBoard *board;
    int group_count;
    Group groups[GO_MAX_AREA];      // from 1
    uint16_t numbers[GRID_CELLS];   // of a stone's group
    uint16_t indices[GRID_CELLS];   // in a PointSet
    uint8_t states[GRID_CELLS];     // below INPUT_STATES
    uint8_t regions[GRID_CELLS];    // of an empty point, from 1: its size and who borders it
    uint8_t ladders[2][GRID_CELLS]; // for a move of each side
} Survey;

static int size_class(int size) {
    static const uint8_t classes[] = {0, 0, 1, 2, 3, 4, 4, 5, 5, 5, 5};
    return size < (int)sizeof classes ? classes[size] : size <= 24 ? 6 : 7;
}

static void add_point(const Survey *survey, PointSet *set, Cell cell) {
    set->words[survey->indices[cell] / 64] |= (uint64_t)1 << survey->indices[cell] % 64;
}

static void note_ladders(Survey *survey, Cell head, Group *group) {
    Side side = (Side)survey->board->colours[head];
    int liberties = survey->board->chains[head].liberties;
    Cell moves[TACTICS_MAX_MOVES];
    int count = liberties == 1 ? tactics_list_escapes(survey->board, head, moves)
                               : tactics_list_ladders(survey->board, head, moves);
    for (int i = 0; i < count; i++)
        survey->ladders[liberties == 1 ? side : side_other(side)][moves[i]] |=
            liberties == 1 ? LADDER_ESCAPES : LADDER_CATCHES;
    if (liberties == 1 ? count == 0 : count > 0)
        group->state += MOST_LIBERTIES;
}

static void survey_group(Survey *survey, Cell head) {
    const FastBoard *board = survey->board;
    const Chain *chain = &board->chains[head];
    Group *group = &survey->groups[++survey->group_count];
    *group = (Group){.state = STATE_STONE + (board->colours[head] != board->side) * STATES_A_SIDE +
                              score_min(chain->liberties, MOST_LIBERTIES) - 1};
    if (chain->liberties <= 2)
        note_ladders(survey, head, group);
    Cell stone = head;
    for (int left = chain->stones; left > 0; left--, stone = board->links[stone]) {
        survey->numbers[stone] = (uint16_t)survey->group_count;
        survey->states[stone] = (uint8_t)group->state;
        for (unsigned sides = fast_board_empty_sides(board, stone); sides; sides &= sides - 1)
            add_point(survey, &group->liberties, stone + GRID_STEPS[__builtin_ctz(sides) / 2]);
    }
}

static void count_eye(Survey *survey, const CellList *region) {
    for (const Cell *cell = region->cells; cell < region->cells + region->count; cell++)
        for (int i = 0; i < ADJACENT_BY_SIDE; i++) {
            Group *group = &survey->groups[survey->numbers[*cell + GRID_STEPS[i]]];
            group->eyes += group->latest_eye != region->cells[0];
            group->latest_eye = region->cells[0];
        }
}

static void survey_region(Survey *survey, Cell start) {
    const FastBoard *board = survey->board;
    CellList region;
    region.count = 0;
    cell_list_add(&region, start);
    survey->regions[start] = 1;
    int borders = 0;
    for (int next = 0; next < region.count; next++)
        for (int i = 0; i < ADJACENT_BY_SIDE; i++) {
            Cell cell = region.cells[next] + GRID_STEPS[i];
            if (board->heads[cell]) {
                borders |= board->colours[cell] == board->side ? 1 : 2;
            } else if (board->colours[cell] == COLOUR_EMPTY && !survey->regions[cell]) {
                survey->regions[cell] = 1;
                cell_list_add(&region, cell);
            }
        }
    for (int i = 0; i < region.count; i++)
        survey->regions[region.cells[i]] =
            (uint8_t)(1 + borders * INPUT_SIZES + size_class(region.count));
    if (borders == 1 || borders == 2)
        count_eye(survey, &region);
}

static void survey_board(Survey *survey, const FastBoard *board, const GoInputs *inputs) {
    int area = board->size * board->size;
    survey->board = board;
    survey->group_count = 0;
    survey->groups[0] = (Group){0};
    memset(survey->numbers, 0, sizeof *survey - offsetof(Survey, numbers));
    for (int i = 0; i < area; i++) {
        survey->indices[inputs->cells[i]] = (uint16_t)i;
        survey->states[inputs->cells[i]] = STATE_EMPTY;
    }
    for (int i = 0; i < area; i++)
        if (board->heads[inputs->cells[i]] == inputs->cells[i])
            survey_group(survey, inputs->cells[i]);
    for (int i = 0; i < board->empty_count; i++)
        if (!survey->regions[board->empties[i]])
            survey_region(survey, board->empties[i]);
}

// The liberties of a stone of `side` that touches another stone, with those that a capture frees
// next to it.
static int liberties_after(const Survey *survey, Cell cell, Side side) {
    const FastBoard *board = survey->board;
    PointSet liberties = {{0}};
    add_point(survey, &liberties, cell);
    for (int i = 0; i < ADJACENT_BY_SIDE; i++) {
        Cell next = cell + GRID_STEPS[i];
        if (board->colours[next] == side)
            for (int word = 0; word < POINT_WORDS; word++)
                liberties.words[word] |=
                    survey->groups[survey->numbers[next]].liberties.words[word];
        else if (board->colours[next] == COLOUR_EMPTY ||
                 fast_board_chain(board, next)->liberties == 1)
            add_point(survey, &liberties, next);
    }
    int count = -1;
    for (int word = 0; word < POINT_WORDS; word++)
        for (uint64_t bits = liberties.words[word]; bits && count < MOST_LIBERTIES - 1;
             bits &= bits - 1)
            count++;
    return count;
}

static int try_move(const Survey *survey, Cell cell, Side side) {
    const FastBoard *board = survey->board;
    int captured = 0;
    bool is_alone = true;
    for (int i = 0; i < ADJACENT_BY_SIDE; i++) {
        Cell next = cell + GRID_STEPS[i];
        const Chain *chain = fast_board_chain(board, next);
        is_alone &= board->colours[next] == COLOUR_EMPTY;
        if (board->colours[next] != side && chain->liberties == 1)
            captured = score_max(captured, chain->stones);
    }
    int liberties = is_alone ? ADJACENT_BY_SIDE : liberties_after(survey, cell, side);
    int capture = captured < 2 ? captured : captured < 5 ? 2 : 3;
    return (score_min(survey->ladders[side][cell], LADDER_CATCHES) * 4 + capture) * MOST_LIBERTIES +
           liberties;
}

static int recency(const FastBoard *board, Cell cell) {
    if (cell == board->ko)
        return RECENT_MOVES + 1;
    int ago = 0;
    while (ago < RECENT_MOVES && board->recent[ago] != cell)
        ago++;
    return ago;
}

// Returns the pattern.
static int write_neighbours(const Survey *survey, Cell cell, int down, int right, int *rows) {
    int pattern = 0;
    for (int i = 0; i < 9; i++) {
        int state = survey->states[cell + (i / 3 - 1) * down + (i % 3 - 1) * right];
        rows[i] = ROW_NEIGHBOURS + i * INPUT_STATES + state;
        if (i != 4)
            pattern = 3 * pattern + (state >= STATE_STONE) + (state >= STATE_STONE + STATES_A_SIDE);
    }
    return pattern;
}

static void write_empty_point(const Survey *survey, Cell cell, int pattern, int *rows) {
    Side side = survey->board->side;
    rows[0] = ROW_PATTERN + pattern;
    rows[1] = ROW_TRIES + try_move(survey, cell, side);
    rows[2] = ROW_TRIES + INPUT_TRIES + try_move(survey, cell, side_other(side));
    rows[3] = ROW_REGION + survey->regions[cell] - 1;
}

static void write_stone(const Survey *survey, Cell cell, int *rows) {
    const FastBoard *board = survey->board;
    bool is_enemy = board->colours[cell] != board->side;
    rows[0] =
        ROW_GROUP + is_enemy * INPUT_SIZES + size_class(fast_board_chain(board, cell)->stones);
    rows[1] = ROW_EYES + is_enemy * 4 + score_min(survey->groups[survey->numbers[cell]].eyes, 3);
    rows[2] = rows[3] = ROW_NOTHING;
}

static int terms_row(const FastBoard *board, GoRule rule) {
    // Under the stoical rule too, dead stones have to be captured.
    int counting = rule == GO_RULE_STOICAL ? GO_RULE_TROMP_TAYLOR : (int)rule;
    int size = (board->size > 6) + (board->size > 10) + (board->size > 15);
    return ROW_TERMS + (counting * 4 + size) * 2 + (board->ko != CELL_NONE);
}

void go_inputs_write(GoInputs *inputs, const FastBoard *board, GoRule rule, Symmetry symmetry) {
    int size = inputs->size = board->size;
    for (int i = 0; i < size * size; i++) {
        Point point = point_mirror((Point){i / size, i % size}, size, symmetry);
        inputs->cells[i] = (uint16_t)cell_at(point.row, point.col);
    }
    int down = inputs->cells[size] - inputs->cells[0], right = inputs->cells[1] - inputs->cells[0];
    Survey survey;
    survey_board(&survey, board, inputs);
    inputs->group_count = survey.group_count;
    for (int i = 0; i < size * size; i++) {
        Cell cell = inputs->cells[i];
        int rows[INPUT_SLOTS], row = i / size, col = i % size;
        int pattern = write_neighbours(&survey, cell, down, right, rows);
        if (board->heads[cell])
            write_stone(&survey, cell, rows + 9);
        else
            write_empty_point(&survey, cell, pattern, rows + 9);
        rows[13] = ROW_RECENT + recency(board, cell);
        rows[14] = ROW_PLACE + score_min(row, size - 1 - row) * INPUT_EDGES +
                   score_min(col, size - 1 - col);
        rows[15] = terms_row(board, rule);
        for (int slot = 0; slot < INPUT_SLOTS; slot++)
            inputs->rows[i][slot] = (uint16_t)rows[slot];
        inputs->groups[i] = survey.numbers[cell];
    }
}

double go_known_lead(const FastBoard *board, const GoTerms *terms, const int prisoners[2]) {
    if (!terms->rules->counts_territory)
        return -go_white_bonus(terms);
    int played = prisoners[SIDE_SECOND] - prisoners[SIDE_FIRST];
    for (Cell cell = cell_at(0, 0); cell < cell_at(board->size, 0); cell++)
        played += (board->colours[cell] == SIDE_FIRST) - (board->colours[cell] == SIDE_SECOND);
    return -played - go_white_bonus(terms);
}
