// What a move does, or how the game ended, in words.
#include <math.h>

#include "engine/base/score.h"
#include "engine/games/go/go.h"

typedef struct {
    char text[3 * GAME_SENTENCE_BYTES / 4];
} Phrase;

static Phrase describe_ending(const Go *go) {
    if (go_is_drawn_by_repetition(go))
        return (Phrase){"an earlier board has come again"};
    GoCount count = go_count_final(go);
    Phrase phrase;
    StrBuf buffer = strbuf_init(phrase.text, sizeof phrase.text);
    int dead = grid_count(&go->grid, &count.dead), handicap = go_handicap_points(&go->terms);
    strbuf_add(&buffer, "after two passes, ");
    if (dead > 0)
        strbuf_addf(&buffer, "with %d dead stone%s removed, ", dead, dead == 1 ? "" : "s");
    if (go->terms.rules->counts_territory)
        strbuf_addf(&buffer, "black has %d in territory and prisoners and white %d",
                    count.territories[SIDE_FIRST] + count.prisoners[SIDE_FIRST],
                    count.territories[SIDE_SECOND] + count.prisoners[SIDE_SECOND]);
    else
        strbuf_addf(&buffer, "black has an area of %d and white of %d", count.areas[SIDE_FIRST],
                    count.areas[SIDE_SECOND]);
    strbuf_addf(&buffer, ", with komi %g", go->terms.komi);
    if (handicap > 0)
        strbuf_addf(&buffer, " and %d for the handicap", handicap);
    return phrase;
}

// Some of the groups next to a point.
typedef struct {
    int groups, stones;
    Cell first;
} Tally;

// `liberties` is 0 for any number.
static Tally tally_around(const Grid *grid, Cell cell, Side side, int liberties) {
    Tally tally = {0};
    Fill groups[ADJACENT_BY_SIDE];
    for (int i = 0; i < ADJACENT_BY_SIDE; i++) {
        Cell stone = cell + GRID_STEPS[i];
        bool is_new = go_side_at(grid, stone) == side;
        for (int j = 0; j < tally.groups; j++)
            is_new &= !cell_set_has(&groups[j].inside, stone);
        if (!is_new)
            continue;
        int found = go_fill_group(grid, stone, &groups[tally.groups]);
        if (liberties && found != liberties)
            continue;
        tally.stones += groups[tally.groups++].members.count;
        tally.first = tally.first ? tally.first : stone;
    }
    return tally;
}

static Phrase name_stones(const Grid *grid, Tally tally) {
    Phrase phrase;
    StrBuf text = strbuf_init(phrase.text, sizeof phrase.text);
    if (tally.groups > 1)
        strbuf_addf(&text, "%d stones in %d groups", tally.stones, tally.groups);
    else if (tally.stones > 1)
        strbuf_addf(&text, "the %d stones at ", tally.stones);
    if (tally.groups == 1)
        strbuf_add(&text, go_name_move(grid, (Move)tally.first).text);
    return phrase;
}

static void explain_stones(StrBuf *text, const Grid *grid, const char *before, Tally tally,
                           const char *after) {
    if (tally.groups > 0)
        explain_clause(text, "%s %s%s", before, name_stones(grid, tally).text, after);
}

enum { INFLUENCE_REACH = 3 }; // of a stone, in steps

// The stone of a side that is nearest to `cell`; CELL_NONE if there is none.
static Cell nearest_stone(const Grid *grid, Side side, Cell cell, Cell left_out) {
    CellList stones;
    grid_list(grid, &grid->pieces[side], &stones);
    Cell nearest = CELL_NONE;
    for (int i = 0; i < stones.count; i++)
        if (stones.cells[i] != left_out &&
            (!nearest || cell_distance(cell, stones.cells[i]) < cell_distance(cell, nearest)))
            nearest = stones.cells[i];
    return nearest;
}

static int distance_to(const Grid *grid, Side side, Cell cell, Cell left_out) {
    Cell stone = nearest_stone(grid, side, cell, left_out);
    return stone ? cell_distance(cell, stone) : GRID_CELLS;
}

// Below, the stone is on the board.

// The empty points within its reach that it makes nearer to its side than to the other.
static void explain_influence(const Grid *grid, Side side, Cell stone, StrBuf *text) {
    static const char *const regions[3][3] = {
        {"in the upper left", "on the upper side", "in the upper right"},
        {"on the left side", "in the centre", "on the right side"},
        {"in the lower left", "on the lower side", "in the lower right"}};
    CellList empty;
    grid_list(grid, &grid->empty, &empty);
    int points = 0;
    for (int i = 0; i < empty.count; i++) {
        int distance = cell_distance(stone, empty.cells[i]);
        if (distance > INFLUENCE_REACH)
            continue;
        int theirs = distance_to(grid, side_other(side), empty.cells[i], stone);
        points += distance < theirs && distance_to(grid, side, empty.cells[i], stone) >=
                                           score_min(theirs, INFLUENCE_REACH + 1);
    }
    Point point = cell_point(stone);
    if (points > 0)
        explain_clause(text, "stakes out %d point%s %s", points, plural(points),
                       regions[(6 * point.row + 3) / (2 * grid->rows)]
                              [(6 * point.col + 3) / (2 * grid->cols)]);
}

// A point beside the stone with only its side around it, and too few enemies on the diagonals to
// make it false.
static void explain_eye(const Grid *grid, Side side, Cell stone, StrBuf *text) {
    for (int i = 0; i < ADJACENT_BY_SIDE; i++) {
        Cell point = stone + GRID_STEPS[i];
        if (!grid_holds(grid, point, KIND_EMPTY) ||
            grid_around(grid, point) & ~(kind_plain(side) | KIND_WALL))
            continue;
        int spoilers = grid_is_edge(grid, point);
        for (int j = ADJACENT_BY_SIDE; j < ADJACENT_BY_SIDE_OR_CORNER; j++)
            spoilers += go_side_at(grid, point + GRID_STEPS[j]) == side_other(side);
        if (spoilers < 2) {
            explain_clause(text, "makes an eye at %s", go_name_move(grid, (Move)point).text);
            return;
        }
    }
}

static void explain_contact(const Grid *grid, Side side, Cell stone, StrBuf *text) {
    Side enemy = side_other(side);
    Tally touched = tally_around(grid, stone, enemy, 0),
          pressed = tally_around(grid, stone, enemy, 2);
    if (pressed.groups == 1)
        explain_stones(text, grid, "leaves", pressed, " with 2 liberties");
    else if (touched.groups > 1)
        explain_clause(text, "keeps %d groups of %s from joining there", touched.groups,
                       SIDES_BLACK_WHITE[enemy].name);
    else
        explain_stones(text, grid,
                       grid_around(grid, stone) & kind_plain(side) ? "pushes against"
                                                                   : "attaches to",
                       touched, "");
}

// How a stone that touches no enemy stands to the nearest of each side.
static void explain_relation(const Grid *grid, Side side, Cell stone, StrBuf *text) {
    static const char *const shapes[3][3] = {
        {NULL, "extends solidly from", "jumps from"},
        {NULL, "moves diagonally from", "makes a knight's move from"}};
    Cell own = nearest_stone(grid, side, stone, stone);
    Cell theirs = nearest_stone(grid, side_other(side), stone, stone);
    int near = distance_to(grid, side, stone, stone);
    int far = distance_to(grid, side_other(side), stone, stone);
    if (far < near && far <= INFLUENCE_REACH + 1) {
        explain_clause(text, "approaches %s", go_name_move(grid, (Move)theirs).text);
    } else if (near <= INFLUENCE_REACH + 1) {
        int rows = abs(cell_point(own).row - cell_point(stone).row);
        int across = score_min(rows, near - rows), along = near - across;
        const char *shape = along < 3 ? shapes[across][along] : NULL;
        explain_clause(text, "%s %s", shape ? shape : "extends from",
                       go_name_move(grid, (Move)own).text);
    }
}

// `pressed` is what it joined that had two liberties.
static void explain_purpose(const Grid *grid, Side side, Cell stone, Tally pressed, StrBuf *text) {
    Fill group;
    int liberties = go_fill_group(grid, stone, &group);
    explain_eye(grid, side, stone, text);
    if (pressed.groups == 1 && liberties > 2) {
        explain_stones(text, grid, "raises the liberties of", pressed, "");
        strbuf_addf(text, " from 2 to %d", liberties);
    }
    if (text->items < EXPLAIN_ENOUGH)
        explain_contact(grid, side, stone, text);
    if (text->items == 0)
        explain_relation(grid, side, stone, text);
    if (text->items < EXPLAIN_ENOUGH)
        explain_influence(grid, side, stone, text);
    if (text->items == 0)
        explain_clause(text, "has %d libert%s", liberties, liberties == 1 ? "y" : "ies");
}

// Plays the move.
static void explain_placement(Go *go, Cell cell, StrBuf *text) {
    const Grid *grid = &go->grid;
    Side side = go->now.side, enemy = side_other(side);
    Tally joined = tally_around(grid, cell, side, 0), rescued = tally_around(grid, cell, side, 1);
    Tally pressed = tally_around(grid, cell, side, 2);
    explain_stones(text, grid, "captures", tally_around(grid, cell, enemy, 1), "");
    go_play(go, (Move)cell);
    if (go_is_over(go))
        return;
    if (go->now.after_suicide) {
        explain_clause(text, "gives up %d stones by suicide", joined.stones + 1);
        return;
    }
    Fill group;
    int liberties = go_fill_group(grid, cell, &group);
    if (liberties > 1)
        explain_stones(text, grid, "gets", rescued, " out of atari");
    if (text->items < EXPLAIN_ENOUGH)
        explain_stones(text, grid, "puts", tally_around(grid, cell, enemy, 1), " in atari");
    if (text->items < EXPLAIN_ENOUGH && joined.groups > 1)
        explain_clause(text, "connects %d groups", joined.groups);
    if (text->items == 0)
        explain_purpose(grid, side, cell, pressed, text);
}

static void explain_move(Go *go, Move move, const AnalysisLine *line, StrBuf *text) {
    Side side = go->now.side;
    strbuf_add(text, move == GO_PASS ? "Passing" : go_name_move(&go->grid, move).text);
    if (move == GO_PASS)
        go_play(go, move);
    else
        explain_placement(go, (Cell)move, text);
    if (go_is_over(go)) {
        explain_result(text, side, go_winner(go), describe_ending(go).text);
    } else {
        if (move == GO_PASS)
            explain_clause(text, "lets %s end the game", SIDES_BLACK_WHITE[go->now.side].name);
        double lead = line ? (double)line->score / GO_POINT_SCORE : 0;
        if (fabs(lead) >= 1)
            strbuf_addf(text, "; the search puts %s ahead by about %.0f",
                        SIDES_BLACK_WHITE[side_ahead(lead)].name, fabs(lead));
    }
    go_undo(go);
}

void go_explain(Position *position, Move move, const AnalysisLine *line,
                char sentence[GAME_SENTENCE_BYTES]) {
    Go *go = go_of(position);
    StrBuf text = strbuf_init(sentence, GAME_SENTENCE_BYTES);
    if (move == MOVE_NONE)
        explain_ending(&text, SIDES_BLACK_WHITE, go_winner(go), describe_ending(go).text);
    else
        explain_move(go, move, line, &text);
    strbuf_add(&text, ".");
}

Gain go_gain(Position *position, Move move) {
    Go *go = go_of(position);
    const Grid *grid = &go->grid;
    if (move == GO_PASS)
        return (Gain){0};
    Side enemy = side_other(go->now.side);
    Tally captured = tally_around(grid, (Cell)move, enemy, 1);
    if (captured.groups > 0)
        return gain_of(GAIN_PIECE * captured.stones, "the capture of %s by %s",
                       name_stones(grid, captured).text, go_name_move(grid, move).text);
    Tally attacked = tally_around(grid, (Cell)move, enemy, 2);
    if (attacked.groups == 0)
        return (Gain){0};
    go_play(go, move);
    Fill group;
    bool is_safe = !go->now.after_suicide && go_fill_group(grid, (Cell)move, &group) > 1;
    go_undo(go);
    return is_safe ? gain_of(GAIN_THREAT * attacked.groups, "an atari on %s by %s",
                             name_stones(grid, attacked).text, go_name_move(grid, move).text)
                   : (Gain){0};
}
