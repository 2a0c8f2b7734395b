// `tengen gomocup`: the Gomocup protocol, with the Yixin-Board extensions that analysis needs.
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/commands/commands.h"
#include "server/commands/gomocup/brain.h"
#include "system/clock.h"
#include "system/flags.h"

enum { OWN_STONE = 1, OPPONENT_STONE = 2 };

// Reads up to `capacity` numbers with commas or spaces between them. Returns how many, or -1 if the
// text holds anything else.
static int parse_numbers(const char *text, int *numbers, int capacity) {
    int count = 0;
    for (char *end; *text; text = end + strspn(end, ", \t")) {
        long number = strtol(text, &end, 10);
        if (end == text || count == capacity || number < INT16_MIN || number > INT16_MAX)
            return -1;
        numbers[count++] = (int)number;
    }
    return count;
}

static bool parse_point(const char *text, Point *point, Fault *fault) {
    int numbers[2] = {0};
    bool read = parse_numbers(text, numbers, 2) == 2;
    *point = (Point){.col = numbers[0], .row = numbers[1]};
    return read || fault_set(fault, FAULT_UNREADABLE, NULL, "a point is written x,y");
}

// Ends the first word of `text`, and returns what follows it.
static char *parse_split_word(char *text) {
    char *rest = text + strcspn(text, " \t");
    if (*rest)
        *rest++ = '\0';
    return rest + strspn(rest, " \t");
}

static bool add_stone(Stones *stones, int size, const char *line, bool with_owner, Fault *fault) {
    int numbers[3] = {0};
    int count = parse_numbers(line, numbers, 3);
    if (!with_owner && count != 2)
        return fault_set(fault, FAULT_UNREADABLE, NULL, "a stone is written x,y");
    if (with_owner && (count != 3 || (numbers[2] != OWN_STONE && numbers[2] != OPPONENT_STONE)))
        return fault_set(fault, FAULT_UNREADABLE, NULL, "a stone is written x,y,1 or x,y,2");
    if (with_owner)
        stones->to_move = numbers[2] == OWN_STONE ? SIDE_FIRST : SIDE_SECOND;
    return stones_play(stones, size, (Point){.col = numbers[0], .row = numbers[1]}, fault);
}

// Reads up to DONE even after a fault, or the remaining stones would be taken for commands. With
// owners, the engine's stones come back as black.
static bool read_stones(Brain *brain, bool with_owner, Stones *stones, Fault *fault) {
    *stones = (Stones){.to_move = SIDE_FIRST};
    bool good = brain->size || fault_set(fault, FAULT_POSITION, NULL, "START must come first");
    const char *line;
    while ((line = input_next_line(&brain->input)) && strcasecmp(line, "DONE") != 0)
        good = good && add_stone(stones, brain->size, line, with_owner, fault);
    return good && (line || fault_set(fault, FAULT_UNREADABLE, NULL, "DONE is missing"));
}

// The counts tell the engine's colour. Where no game reaches them, the first stone is black.
static void assign_colours(Stones *stones) {
    int own_lead = 0;
    for (int i = 0; i < stones->count; i++)
        own_lead += stones->pieces[i].side == SIDE_FIRST ? 1 : -1;
    bool is_white = own_lead == -1 || (own_lead != 0 && stones->pieces[0].side == SIDE_SECOND);
    for (int i = 0; is_white && i < stones->count; i++)
        stones->pieces[i].side = side_other(stones->pieces[i].side);
    stones->to_move = is_white ? SIDE_SECOND : SIDE_FIRST;
}

// Takes lines of x,y,who up to DONE.
static bool parse_board(Brain *brain, Stones *stones, Fault *fault) {
    if (!read_stones(brain, true, stones, fault))
        return false;
    assign_colours(stones);
    return true;
}

// Takes lines of x,y, in the order of play, up to DONE.
static bool parse_opening(Brain *brain, Stones *stones, Fault *fault) {
    return read_stones(brain, false, stones, fault);
}

static bool think(Brain *brain, int lines, Analysis *analysis, Fault *fault) {
    if (!brain_set_up(brain, &brain->stones, fault))
        return false;
    brain_search(brain, brain_budget(brain), lines, analysis);
    brain_report(brain, analysis);
    return true;
}

static bool play_best(Brain *brain, const Analysis *analysis, Fault *fault) {
    Point point = brain_point(brain, analysis->lines[0].pv[0]);
    printf("%d,%d\n", point.col, point.row);
    return stones_play(&brain->stones, brain->size, point, fault);
}

static bool think_and_play(Brain *brain, int lines, Fault *fault) {
    Analysis analysis;
    return think(brain, lines, &analysis, fault) && play_best(brain, &analysis, fault);
}

// A command, with what it needs to answer or to fail.
typedef struct {
    Brain *brain;
    char *arguments;
    Fault *fault;
} Command;

static bool on_start(Command command) {
    int sides[2] = {0};
    int count = parse_numbers(command.arguments, sides, 2);
    if (count < 1 || sides[0] != sides[count - 1] || sides[0] < BOARD_MIN_SIZE ||
        sides[0] > BOARD_MAX_SIZE)
        return fault_set(command.fault, FAULT_VALUE, NULL, "the board must be a square of %d to %d",
                         BOARD_MIN_SIZE, BOARD_MAX_SIZE);
    brain_new_game(command.brain, sides[0]);
    puts("OK");
    return true;
}

static bool on_restart(Command command) {
    brain_new_game(command.brain, command.brain->size);
    puts("OK");
    return true;
}

static bool on_begin(Command command) {
    return think_and_play(command.brain, 1, command.fault);
}

static bool on_turn(Command command) {
    Point point;
    return parse_point(command.arguments, &point, command.fault) &&
           stones_play(&command.brain->stones, command.brain->size, point, command.fault) &&
           on_begin(command);
}

static bool on_set_board(Command command) {
    Stones stones;
    if (!parse_board(command.brain, &stones, command.fault))
        return false;
    command.brain->stones = stones;
    return true;
}

static bool on_board(Command command) {
    return on_set_board(command) && on_begin(command);
}

// Makes the engine's moves of one turn in Swap2, which are three at most and share one move's
// budget.
static void bargain(Brain *brain) {
    static const double spent_after[] = {0.4, 0.55, 0.9};
    const Game *game = brain->game;
    const Budget whole = brain_budget(brain);
    OpeningStatus status = game->opening_status(brain->position), start = status;
    uint64_t nodes = 0;
    for (int i = 0; status.seat != SIDE_NONE && (status.seat == start.seat) != status.is_swapped;
         i++) {
        Budget budget = whole;
        double part = status.is_on ? spent_after[i] : 1;
        budget.time_ms *= part;
        budget.target_ms *= part;
        budget.nodes =
            whole.nodes ? (uint64_t)fmax((double)whole.nodes * part - (double)nodes, 1) : 0;
        Analysis analysis;
        brain_search(brain, budget, 1, &analysis);
        brain_report(brain, &analysis);
        nodes += analysis.nodes;
        Point point;
        if (game->move_point(brain->position, analysis.lines[0].pv[0], &point))
            stones_play(&brain->stones, brain->size, point, &(Fault){0});
        game->play(brain->position, analysis.lines[0].pv[0]);
        status = game->opening_status(brain->position);
    }
}

// The answer is the stones that the engine places. If it places none, it has taken black.
static bool on_swap2(Command command) {
    Brain *brain = command.brain;
    Stones stones;
    if (!parse_opening(brain, &stones, command.fault))
        return false;
    if (stones.count != 0 && stones.count != 3 && stones.count != 5)
        return fault_set(command.fault, FAULT_POSITION, NULL, "SWAP2BOARD takes 0, 3 or 5 stones");
    brain->stones = stones;
    if (!brain_set_up_swap2(brain, &stones, command.fault))
        return false;
    bargain(brain);
    for (int i = stones.count; i < brain->stones.count; i++)
        printf("%s%d,%d", i > stones.count ? " " : "", brain->stones.pieces[i].point.col,
               brain->stones.pieces[i].point.row);
    puts(brain->stones.count > stones.count ? "" : "SWAP");
    return true;
}

static bool on_takeback(Command command) {
    Stones *stones = &command.brain->stones;
    Point point;
    if (!parse_point(command.arguments, &point, command.fault))
        return false;
    int index = stones_find(stones, point);
    if (index < 0)
        return fault_set(command.fault, FAULT_MOVE, NULL, "no stone is on %d,%d", point.col,
                         point.row);
    stones->to_move = stones->pieces[index].side;
    stones->count--;
    memmove(&stones->pieces[index], &stones->pieces[index + 1],
            (size_t)(stones->count - index) * sizeof *stones->pieces);
    puts("OK");
    return true;
}

static bool on_info(Command command) {
    const char *value = parse_split_word(command.arguments);
    info_set(&command.brain->info, command.arguments, value);
    return true;
}

static bool on_about(Command command) {
    (void)command;
    puts("name=\"tengen\", version=\"" TENGEN_VERSION "\", author=\"the tengen project\"");
    return true;
}

static bool on_best_lines(Command command) {
    int lines = 0;
    if (parse_numbers(command.arguments, &lines, 1) != 1 || lines < 1 || lines > ANALYSIS_MAX_LINES)
        return fault_set(command.fault, FAULT_VALUE, NULL, "YXNBEST takes 1 to %d",
                         ANALYSIS_MAX_LINES);
    return think_and_play(command.brain, lines, command.fault);
}

static bool on_clear_hash(Command command) {
    brain_clear_table(command.brain);
    return true;
}

// The empty points that the side to move may not play on; none once the game is over.
static bool on_show_forbidden(Command command) {
    Brain *brain = command.brain;
    printf("FORBID ");
    if (brain_set_up(brain, &brain->stones, command.fault)) {
        Move moves[BOARD_MAX_AREA];
        SquareSet legal = {0};
        for (int count = brain->game->legal_moves(brain->position, moves); count > 0;)
            square_set_add(&legal, (Square)moves[--count]);
        for (int i = 0; i < brain->size * brain->size; i++) {
            Point point = {i / brain->size, i % brain->size};
            if (!square_set_has(&legal, square_at(point.row, point.col)) &&
                stones_find(&brain->stones, point) < 0)
                printf("%02d%02d", point.col, point.row);
        }
    }
    puts(".");
    return true;
}

static bool on_show_limits(Command command) {
    (void)command;
    printf("MESSAGE INFO MAX_THREAD_NUM %d\nMESSAGE INFO MAX_HASH_SIZE 24\n", INFO_MAX_THREADS);
    return true;
}

// The search has already seen it.
static bool on_stop(Command command) {
    (void)command;
    return true;
}

// Yixin-Board asks about every position that it shows. There is no database, so nothing is found.
static bool on_query_database(Command command) {
    command.brain->skips_list = true;
    return true;
}

static const struct {
    const char *name;
    bool (*execute)(Command command);
    bool needs_start; // a command with lines of its own checks this after them
    bool on_clock;
} COMMANDS[] = {
    {"START", on_start, false, false},
    {"RECTSTART", on_start, false, false},
    {"RESTART", on_restart, true, false},
    {"BEGIN", on_begin, true, true},
    {"TURN", on_turn, true, true},
    {"BOARD", on_board, false, true},
    {"SWAP2BOARD", on_swap2, false, true},
    {"TAKEBACK", on_takeback, true, false},
    {"INFO", on_info, false, false},
    {"ABOUT", on_about, false, false},
    {"YXBOARD", on_set_board, false, false},
    {"YXNBEST", on_best_lines, true, true},
    {"YXHASHCLEAR", on_clear_hash, false, false},
    {"YXSHOWFORBID", on_show_forbidden, true, false},
    {"YXSHOWINFO", on_show_limits, false, false},
    {"YXSTOP", on_stop, false, false},
    {"YXQUERYDATABASEALL", on_query_database, false, false},
    {"YXQUERYDATABASEALLT", on_query_database, false, false},
};

// A command that is not executed gets one answer at most, and not one for each line of its list.
static bool skip_list(Brain *brain, const char *line) {
    int numbers[3];
    bool is_open = brain->skips_list;
    brain->skips_list = is_open && parse_numbers(line, numbers, 3) >= 2;
    return brain->skips_list || (is_open && strcasecmp(line, "DONE") == 0);
}

static void execute(Brain *brain, char *line) {
    if (skip_list(brain, line))
        return;
    brain->asked_ms = clock_now_ms();
    brain->watcher = (StopWatcher){0};
    Fault fault;
    Command command = {brain, parse_split_word(line), &fault};
    for (size_t i = 0; i < sizeof COMMANDS / sizeof *COMMANDS; i++) {
        if (strcasecmp(line, COMMANDS[i].name) != 0)
            continue;
        if (COMMANDS[i].needs_start && !brain->size)
            puts("ERROR START must come first");
        else if (!COMMANDS[i].execute(command))
            printf("ERROR %s\n", fault.message);
        if (COMMANDS[i].on_clock)
            info_charge_clock(&brain->info, clock_now_ms() - brain->asked_ms);
        return;
    }
    for (char *letter = line; *letter; letter++)
        *letter = isprint((unsigned char)*letter) ? *letter : '?';
    printf("UNKNOWN command %.40s\n", line);
    brain->skips_list = true;
}

int gomocup_command(char **arguments) {
    FlagReader reader = {
        .command = "tengen gomocup",
        .usage = "Usage: tengen gomocup\n\n"
                 "Plays gomoku by the Gomocup protocol on standard input and output, for\n"
                 "Yixin-Board and tournament managers. All settings come as INFO lines.\n",
        .flags = &(Flag){0},
        .arguments = arguments};
    if (!flags_read(&reader))
        return EXIT_USAGE;
    Brain *brain = brain_create();
    if (!brain) {
        puts("ERROR out of memory");
        return EXIT_FAILURE;
    }
    for (char *line; (line = input_next_line(&brain->input)) && strcasecmp(line, "END") != 0;) {
        execute(brain, line);
        fflush(stdout);
    }
    brain_destroy(brain);
    return EXIT_SUCCESS;
}
