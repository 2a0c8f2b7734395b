// The API's answers as text. `position` is /v1/position's answer for the same input.
#include "server/commands/ask/view.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "api/json_writer.h"
#include "engine/registry.h"
#include "server/commands/ask/call.h"
#include "server/commands/ask/diagram.h"
#include "server/commands/ask/terminal.h"

static void print_moves(Style style, const cJSON *moves, int most) {
    const cJSON *move;
    cJSON_ArrayForEach(move, moves) {
        if (most-- > 0)
            terminal_print(style, "%s%s", move == moves->child ? "" : " ", move->valuestring);
    }
}

static const char *first_side(const cJSON *answer) {
    return game_find(member_text(answer, "game"))->sides[0].name;
}

// Of a column that holds the `move` of each entry.
static int move_column_width(const cJSON *entries) {
    int width = 6;
    const cJSON *entry;
    cJSON_ArrayForEach(entry, entries) {
        int length = (int)strlen(member_text(entry, "move"));
        width = length > width ? length : width;
    }
    return width;
}

static void print_opening(const cJSON *position) {
    const cJSON *opening = member_of(position, "opening"),
                *players = member_of(position, "players");
    if (opening)
        terminal_print(STYLE_PLAIN, "Opening: %s %s\n", member_text(opening, "code"),
                       member_text(opening, "name"));
    if (players)
        terminal_print(STYLE_PLAIN, "Under %s, the %s player has %s.\n",
                       member_text(position, "opening_rule"), players->child->valuestring,
                       players->child->string);
    if (member_of(position, "task"))
        terminal_print(STYLE_STRONG, "%s\n", member_text(position, "task"));
}

static void print_heading(const cJSON *position) {
    terminal_print(STYLE_STRONG, "%s, %s, size %.0f: ", member_text(position, "game"),
                   member_text(position, "rule"), member_number(position, "size"));
    if (member_of(position, GAME_THROW_FIELD))
        terminal_print(STYLE_STRONG, "%s to play a %.0f\n", member_text(position, "to_move"),
                       member_number(position, GAME_THROW_FIELD));
    else if (member_of(position, "task"))
        terminal_print(STYLE_STRONG, "the %s player to act\n", member_text(position, "player"));
    else if (member_of(position, "to_move"))
        terminal_print(STYLE_STRONG, "%s to %s\n", member_text(position, "to_move"),
                       member_of(position, "throws") ? "throw" : "move");
    else if (member_of(position, "winner"))
        terminal_print(STYLE_STRONG, "%s has won\n", member_text(position, "winner"));
    else
        terminal_print(STYLE_STRONG, "a draw\n");
    print_opening(position);
    const cJSON *dead = member_of(position, "dead"), *note;
    if (cJSON_GetArraySize(dead) > 0) {
        fputs("Dead: ", stdout);
        print_moves(STYLE_PLAIN, dead, cJSON_GetArraySize(dead));
        putchar('\n');
    }
    cJSON_ArrayForEach(note, member_of(position, "assumed")) {
        terminal_print(STYLE_DOUBTFUL, "Assumed: %s\n", note->valuestring);
    }
    putchar('\n');
}

static void print_counters(const cJSON *answer) {
    enum { SHORT_COUNTER = 19 };
    const cJSON *counters = member_of(answer, "counters"), *counter;
    int width = 0, digits = 4, index = 0;
    cJSON_ArrayForEach(counter, counters) {
        if ((int)strlen(counter->string) > width)
            width = (int)strlen(counter->string);
        int needed = snprintf(NULL, 0, "%g", counter->valuedouble);
        digits = needed > digits ? needed : digits;
    }
    int columns = width + digits <= SHORT_COUNTER ? 4 : 2;
    cJSON_ArrayForEach(counter, counters) {
        terminal_print(STYLE_FAINT, "%s%-*s", index % columns ? "  | " : "", width,
                       counter->string);
        terminal_print(counter->valuedouble == 0 ? STYLE_FAINT : STYLE_STRONG, " %*g", digits,
                       counter->valuedouble);
        if (++index % columns == 0 || !counter->next)
            putchar('\n');
    }
}

static void print_search(const cJSON *answer) {
    const cJSON *search = member_of(answer, "search");
    if (!search)
        return;
    if (member_of(search, "depth"))
        terminal_print(STYLE_FAINT, "depth %.0f, ", member_number(search, "depth"));
    terminal_print(STYLE_FAINT, "%.0f nodes, %.0f ms; stopped by: %s\n\n",
                   member_number(search, "nodes"), member_number(search, "time_ms"),
                   member_text(search, "stopped_by"));
}

static void print_lines_heading(int width, const char *side) {
    terminal_print(STYLE_FAINT, "%-*s %s wins %7s  line\n", width, "move", side, "score");
}

static void print_line_rows(const cJSON *lines, int width, const char *side) {
    enum { SHOWN_MOVES = 12 };
    const cJSON *line;
    cJSON_ArrayForEach(line, lines) {
        terminal_print(STYLE_STRONG, "%-*s", width, member_text(line, "move"));
        printf(" %*.1f%% %+7.0f  ", (int)strlen(side) + 4, 100 * member_number(line, "win_rate"),
               member_number(line, "score"));
        print_moves(STYLE_PLAIN, member_of(line, "pv"), SHOWN_MOVES);
        putchar('\n');
    }
}

static void print_lines(const cJSON *answer) {
    const cJSON *lines = member_of(answer, "lines");
    if (cJSON_GetArraySize(lines) == 0)
        return;
    print_lines_heading(move_column_width(lines), first_side(answer));
    print_line_rows(lines, move_column_width(lines), first_side(answer));
}

static void print_throws(const cJSON *answer) {
    const cJSON *throws = member_of(answer, "by_throw"), *thrown;
    const char *side = first_side(answer);
    int width = 0;
    terminal_print(STYLE_FAINT, "throw    odds  best move\n");
    cJSON_ArrayForEach(thrown, throws) {
        terminal_print(STYLE_PLAIN, "%5.0f  %5.2f%%  %s\n", member_number(thrown, GAME_THROW_FIELD),
                       100 * member_number(thrown, "probability"),
                       member_text(thrown, "explanation"));
        int needed = move_column_width(member_of(thrown, "lines"));
        width = needed > width ? needed : width;
    }
    putchar('\n');
    print_lines_heading(width, side);
    cJSON_ArrayForEach(thrown, throws) {
        print_line_rows(member_of(thrown, "lines"), width, side);
    }
    terminal_print(STYLE_STRONG, "Before the throw, %s wins %.1f%%.\n", side,
                   100 * member_number(answer, "win_rate"));
}

static void print_forced_win(const cJSON *win) {
    bool is_proved = cJSON_IsTrue(member_of(win, "proved"));
    if (win)
        terminal_print(STYLE_STRONG, "%s win for %s within %.0f %s (%s).\n",
                       is_proved ? "Forced" : "Likely", member_text(win, "side"),
                       member_number(win, "plies"),
                       member_number(win, "plies") == 1 ? "ply" : "plies",
                       is_proved ? "proved" : "not proved");
}

static void print_threats(const cJSON *threats) {
    const cJSON *threat;
    cJSON_ArrayForEach(threat, threats) {
        char kind[64];
        snprintf(kind, sizeof kind, "%s", member_text(threat, "kind"));
        for (char *gap; (gap = strchr(kind, '_'));)
            *gap = ' ';
        terminal_print(STYLE_PLAIN, "Threat: %s's %s (", member_text(threat, "side"), kind);
        print_moves(STYLE_PLAIN, member_of(threat, "stones"), INT32_MAX);
        printf(") at ");
        print_moves(STYLE_DOUBTFUL, member_of(threat, "squares"), INT32_MAX);
        putchar('\n');
    }
}

// Only those that an attack would dislodge: a battle has dozens of others.
static void print_targets(const cJSON *targets) {
    const cJSON *target;
    cJSON_ArrayForEach(target, targets) {
        if (strcmp(member_text(target, "result"), "none") != 0)
            terminal_print(STYLE_PLAIN, "Target: %s's %s, attack %.0f against defence %.0f (%s)\n",
                           member_text(target, "side"), member_text(target, "square"),
                           member_number(target, "attack"), member_number(target, "defence"),
                           member_text(target, "result"));
    }
}

static void print_arrays(const cJSON *boards) {
    const cJSON *board, *row, *cell;
    cJSON_ArrayForEach(board, boards) {
        terminal_print(STYLE_STRONG, "\n%s\n", board->string);
        cJSON_ArrayForEach(row, board) {
            cJSON_ArrayForEach(cell, row) {
                terminal_print(cell->valuedouble == 0 ? STYLE_FAINT : STYLE_PLAIN, "%4g",
                               cell->valuedouble);
            }
            putchar('\n');
        }
    }
}

static void print_advice(const char *advice) {
    if (strcmp(advice, "resign") == 0)
        puts("Advice: resign.");
    else if (strcmp(advice, "offer_draw") == 0)
        puts("Advice: offer a draw.");
}

static void print_analysis(const cJSON *answer, const cJSON *position) {
    Diagram diagram;
    diagram_init(&diagram, position);
    diagram_mark(&diagram, member_text(answer, "best_move"), (Mark){MARK_BEST, 0});
    print_heading(position);
    diagram_print(&diagram);
    if (member_of(answer, "best_move")) {
        printf("Best move: ");
        terminal_print(STYLE_GOOD, "%s\n", member_text(answer, "best_move"));
    }
    if (member_of(answer, "explanation"))
        terminal_print(STYLE_PLAIN, "%s\n", member_text(answer, "explanation"));
    print_forced_win(member_of(answer, "forced_win"));
    print_advice(member_text(answer, "advice"));
    print_threats(member_of(answer, "threats"));
    print_targets(member_of(answer, "targets"));
    putchar('\n');
    if (member_of(answer, "best_move")) {
        print_lines(answer);
        print_search(answer);
    } else if (cJSON_GetArraySize(member_of(answer, "by_throw")) > 0) {
        print_throws(answer);
        print_search(answer);
    }
    print_counters(answer);
    print_arrays(member_of(answer, "boards"));
}

static void print_proof_result(const cJSON *answer, const char *side) {
    const char *result = member_text(answer, "result"), *method = member_text(answer, "method");
    if (strcmp(result, "win") == 0) {
        terminal_print(STYLE_GOOD, "Win for %s by %s, beginning with %s.\n", side, method,
                       member_text(answer, "best_move"));
        printf("Line: ");
        print_moves(STYLE_PLAIN, member_of(answer, "line"), INT32_MAX);
        putchar('\n');
    } else if (!*side) {
        puts("The game is over.");
    } else if (strcmp(result, "none") == 0) {
        terminal_print(STYLE_STRONG, "No win for %s by %s: that is proved.\n", side, method);
    } else {
        terminal_print(STYLE_DOUBTFUL,
                       "Unknown whether %s wins by %s: raise --nodes or --time-ms to go on.\n",
                       side, method);
    }
}

static void print_move_list(const char *label, Style style, const cJSON *moves) {
    if (cJSON_GetArraySize(moves) == 0)
        return;
    printf("%s: ", label);
    print_moves(style, moves, INT32_MAX);
    putchar('\n');
}

static void print_proved_moves(const cJSON *entries, const char *heading, Style style) {
    int width = move_column_width(entries);
    const cJSON *entry;
    cJSON_ArrayForEach(entry, entries) {
        if (entry == entries->child)
            terminal_print(STYLE_FAINT, "\n%-*s plies  %s\n", width, "move", heading);
        terminal_print(style, "%-*s", width, member_text(entry, "move"));
        printf(" %5.0f  ", member_number(entry, "plies"));
        print_moves(STYLE_PLAIN, member_of(entry, "line"), INT32_MAX);
        putchar('\n');
    }
}

static void print_wins(const cJSON *answer) {
    const cJSON *wins = member_of(answer, "wins");
    print_proved_moves(wins, "winning line", STYLE_GOOD);
    if (cJSON_GetArraySize(wins) == 0)
        return;
    if (cJSON_IsTrue(member_of(answer, "complete")))
        terminal_print(STYLE_STRONG, "None of the other moves wins by %s.\n",
                       member_text(answer, "method"));
    else
        terminal_print(STYLE_DOUBTFUL, "Other moves may win too: raise --nodes or --time-ms.\n");
}

static void print_defences(const cJSON *answer, const char *side) {
    const cJSON *defences = member_of(answer, "defences"), *open = member_of(answer, "undecided");
    printf("If %s passed: ", member_text(answer, "to_move"));
    print_proof_result(answer, side);
    print_move_list("Defences", STYLE_GOOD, defences);
    print_move_list("Undecided", STYLE_DOUBTFUL, open);
    if (member_of(answer, "refutations"))
        print_proved_moves(member_of(answer, "refutations"), "refutation", STYLE_BAD);
    else if (!defences->child && !open->child)
        terminal_print(STYLE_BAD, "Every move loses.\n");
    else if (member_of(answer, "best_move"))
        terminal_print(STYLE_STRONG, "Every other move loses.\n");
}

// The defences against a threat, or several winning moves, or else the numbered line.
static void mark_proof(Diagram *diagram, const cJSON *answer) {
    const cJSON *defences = member_of(answer, "defences"), *wins = member_of(answer, "wins"), *item;
    int number = 0;
    if (member_of(answer, "best_move") && cJSON_GetArraySize(defences) > 0) {
        cJSON_ArrayForEach(item, defences) {
            diagram_mark(diagram, item->valuestring, (Mark){MARK_BEST, 0});
        }
    } else if (cJSON_GetArraySize(wins) > 1) {
        cJSON_ArrayForEach(item, wins) {
            diagram_mark(diagram, member_text(item, "move"), (Mark){MARK_BEST, 0});
        }
    } else {
        cJSON_ArrayForEach(item, member_of(answer, "line")) {
            diagram_mark(diagram, item->valuestring, (Mark){MARK_NUMBER, ++number});
        }
    }
}

static void print_proof(const cJSON *answer, const cJSON *position) {
    Diagram diagram;
    diagram_init(&diagram, position);
    mark_proof(&diagram, answer);
    print_heading(position);
    diagram_print(&diagram);
    const char *mover = member_text(position, "to_move");
    const GameSide *sides = diagram.game->sides;
    if (*mover && member_of(answer, "defences"))
        print_defences(answer, sides[strcmp(mover, sides[0].name) == 0].name);
    else
        print_proof_result(answer, mover);
    print_wins(answer);
    print_search(answer);
    print_counters(position);
}

// The board with nothing to add to it.
static void print_position(const cJSON *position) {
    Diagram diagram;
    diagram_init(&diagram, position);
    diagram_print(&diagram);
    print_counters(position);
}

static const struct {
    const char *name, *words;
    Style style;
} VERDICTS[] = {
    {"best", "best", STYLE_PLAIN},
    {"good", "good", STYLE_PLAIN},
    {"inaccuracy", "inaccuracy", STYLE_DOUBTFUL},
    {"mistake", "mistake", STYLE_DOUBTFUL},
    {"blunder", "blunder", STYLE_BAD},
    {"missed_win", "missed win", STYLE_BAD},
    {"opening", "opening", STYLE_PLAIN},
    {"unreviewed", "unreviewed", STYLE_FAINT},
};

enum {
    UNREVIEWED = sizeof VERDICTS / sizeof *VERDICTS - 1,
    JUDGED_VERDICTS = UNREVIEWED - 1,
    SHOWN_MOVES = 8
};

static int verdict_of(const cJSON *entry) {
    int verdict = UNREVIEWED;
    while (verdict > 0 && strcmp(VERDICTS[verdict].name, member_text(entry, "verdict")) != 0)
        verdict--;
    return verdict;
}

static void print_entry(const cJSON *entry, int move_width, const char *first_side) {
    int verdict = verdict_of(entry);
    Style style = VERDICTS[verdict].style;
    int rate_width = (int)strlen(first_side) + 4;
    terminal_print(style, "%3.0f  %-9s %-*s ", member_number(entry, "number"),
                   member_text(entry, "side"), move_width, member_text(entry, "move"));
    if (verdict == UNREVIEWED)
        printf("%*s ", rate_width, "");
    else
        terminal_print(style, "%*.1f%%", rate_width, 100 * member_number(entry, "win_rate"));
    terminal_print(style, "  %s", VERDICTS[verdict].words);
    if (style != STYLE_PLAIN && verdict != UNREVIEWED) {
        terminal_print(style, "%*.1f%%  ", 16 - (int)strlen(VERDICTS[verdict].words),
                       100 * member_number(entry, "loss"));
        if (member_of(entry, "points_lost"))
            terminal_print(style, "%6.1f  ", member_number(entry, "points_lost"));
        print_moves(STYLE_PLAIN, member_of(entry, "pv"), SHOWN_MOVES);
    }
    // In a lost game, even a move that ignores a threat may be called good.
    const cJSON *win = member_of(entry, "forced_win");
    bool loses = win && strcmp(member_text(win, "side"), member_text(entry, "side")) != 0;
    bool is_best = strcmp(member_text(entry, "verdict"), "best") == 0;
    if ((style != STYLE_PLAIN && style != STYLE_FAINT) || (loses && !is_best))
        terminal_print(STYLE_PLAIN, "\n     %s", member_text(entry, "explanation"));
    putchar('\n');
}

// One bar for each move, in rows that fit a narrow terminal.
static void print_sparkline(const cJSON *entries, const char *side) {
    static const char *const bars[] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    enum { HEIGHTS = sizeof bars / sizeof *bars, WIDTH = 70 };
    terminal_print(STYLE_FAINT, "\nWin rate of %s, move by move:", side);
    const cJSON *entry;
    int index = 0;
    cJSON_ArrayForEach(entry, entries) {
        if (index++ % WIDTH == 0)
            terminal_print(STYLE_FAINT, "\n%3.0f  ", member_number(entry, "number"));
        int height = (int)fmin(member_number(entry, "win_rate") * HEIGHTS, HEIGHTS - 1);
        int verdict = verdict_of(entry);
        terminal_print(VERDICTS[verdict].style, "%s", verdict == UNREVIEWED ? " " : bars[height]);
    }
    printf("\n\n");
}

static void print_totals(const cJSON *summary, const Game *game) {
    terminal_print(STYLE_FAINT, "%-9s  accuracy", "");
    for (int verdict = 0; verdict < JUDGED_VERDICTS; verdict++)
        terminal_print(STYLE_FAINT, "  %s", VERDICTS[verdict].words);
    if (game->point_score)
        terminal_print(STYLE_FAINT, "  points lost a move");
    for (const GameSide *side = game->sides; side < game->sides + 2; side++) {
        const cJSON *totals = member_of(summary, side->name);
        printf("\n%-9s", side->name);
        if (member_of(totals, "accuracy"))
            printf("  %8.1f", member_number(totals, "accuracy"));
        else
            printf("  %8s", "-");
        for (int verdict = 0; verdict < JUDGED_VERDICTS; verdict++) {
            double count = member_number(totals, VERDICTS[verdict].name);
            terminal_print(count > 0 ? VERDICTS[verdict].style : STYLE_FAINT, "  %*.0f",
                           (int)strlen(VERDICTS[verdict].words), count);
        }
        if (member_of(totals, "mean_points_lost"))
            printf("  %18.1f", member_number(totals, "mean_points_lost"));
    }
    printf("\n\n");
}

// The moves, the sparkline and the totals.
static void print_review(const cJSON *answer, const cJSON *position) {
    const cJSON *entries = member_of(answer, "moves"), *entry;
    const Game *game = game_find(member_text(answer, "game"));
    const GameSide *sides = game->sides;
    print_heading(position);
    if (cJSON_GetArraySize(entries) == 0) {
        printf("There is no move to review.\n\n");
        return;
    }
    int width = move_column_width(entries);
    terminal_print(STYLE_FAINT, "%3s  %-9s %-*s %s wins  %-12s loss  %sbetter\n", "", "side", width,
                   "move", sides[0].name, "verdict", game->point_score ? "points  " : "");
    int unreviewed = 0;
    cJSON_ArrayForEach(entry, entries) {
        print_entry(entry, width, sides[0].name);
        unreviewed += verdict_of(entry) == UNREVIEWED;
    }
    print_sparkline(entries, sides[0].name);
    print_totals(member_of(answer, "summary"), game);
    if (unreviewed > 0)
        terminal_print(STYLE_DOUBTFUL, "Cut short, with %d of the moves unreviewed.\n\n",
                       unreviewed);
    else if (member_of(answer, "turning_point"))
        terminal_print(STYLE_STRONG, "The game turned at move %.0f.\n\n",
                       member_number(answer, "turning_point"));
    else
        terminal_print(STYLE_STRONG, "No one move turned the game.\n\n");
}

// The board before a review's turning point. `analysis` is of the move that was best there.
static void print_turning_point(const cJSON *entry, const cJSON *analysis, const cJSON *position) {
    Diagram diagram;
    diagram_init(&diagram, position);
    diagram_mark(&diagram, member_text(entry, "best_move"), (Mark){MARK_BEST, 0});
    print_heading(position);
    diagram_print(&diagram);
    terminal_print(STYLE_PLAIN, "Here %s played ", member_text(entry, "side"));
    terminal_print(STYLE_BAD, "%s", member_text(entry, "move"));
    printf(". Better was ");
    terminal_print(STYLE_GOOD, "%s", member_text(entry, "best_move"));
    terminal_print(STYLE_PLAIN, ".\n%s\n\n", member_text(analysis, "explanation"));
    print_counters(position);
}

// NULL for an error.
static cJSON *ask(Pool *pool, const ApiRequest *request) {
    Call call = {0};
    call_run(&call, pool, request);
    cJSON *answer = call.answer.status == 200 ? cJSON_Parse(call.answer.body) : NULL;
    free(call.answer.body);
    return answer;
}

// NULL for an error.
static cJSON *ask_after(Pool *pool, ApiRoute route, const cJSON *game, int move_count,
                        const char *only_move) {
    Json json = json_start();
    write_position_after(&json, game, move_count);
    if (only_move)
        json_text(&json, "only_moves", only_move);
    cJSON *answer = call_json(pool, route, &json);
    if (!member_of(answer, "error"))
        return answer;
    cJSON_Delete(answer);
    return NULL;
}

static void present_review(Pool *pool, const cJSON *review, const cJSON *end) {
    print_review(review, end);
    int number = (int)member_number(review, "turning_point");
    const cJSON *entry = cJSON_GetArrayItem(member_of(review, "moves"), number - 1);
    cJSON *before = NULL, *analysis = NULL;
    if (entry) {
        before = ask_after(pool, API_POSITION, end, number - 1, NULL);
        analysis = ask_after(pool, API_ANALYZE, end, number - 1, member_text(entry, "best_move"));
    }
    if (before && analysis)
        print_turning_point(entry, analysis, before);
    else
        print_position(end);
    cJSON_Delete(analysis);
    cJSON_Delete(before);
}

bool view_answer(Pool *pool, const ApiRequest *request, size_t position_field_count,
                 const char *answer) {
    ApiRequest position_request = *request;
    position_request.route = API_POSITION;
    position_request.query_count = position_field_count;
    cJSON *position = ask(pool, &position_request), *tree = cJSON_Parse(answer);
    bool known = position && tree;
    if (known && request->route == API_ANALYZE)
        print_analysis(tree, position);
    else if (known && request->route == API_SOLVE)
        print_proof(tree, position);
    else if (known)
        present_review(pool, tree, position);
    cJSON_Delete(tree);
    cJSON_Delete(position);
    return known;
}
