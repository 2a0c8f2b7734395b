#include "server/commands/gomocup/parse.h"

#include <stdlib.h>
#include <string.h>

enum { OWN_STONE = 1, OPPONENT_STONE = 2 };

int parse_numbers(const char *text, int *numbers, int capacity) {
    int count = 0;
    for (char *end; *text; text = end + strspn(end, ", \t")) {
        long number = strtol(text, &end, 10);
        if (end == text || count == capacity || number < INT16_MIN || number > INT16_MAX)
            return -1;
        numbers[count++] = (int)number;
    }
    return count;
}

bool parse_point(const char *text, Point *point, Fault *fault) {
    int numbers[2] = {0};
    bool read = parse_numbers(text, numbers, 2) == 2;
    *point = (Point){.col = numbers[0], .row = numbers[1]};
    return read || fault_set(fault, FAULT_UNREADABLE, NULL, "a point is written x,y");
}

char *parse_split_word(char *text) {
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

bool parse_board(Brain *brain, Stones *stones, Fault *fault) {
    if (!read_stones(brain, true, stones, fault))
        return false;
    assign_colours(stones);
    return true;
}

bool parse_opening(Brain *brain, Stones *stones, Fault *fault) {
    return read_stones(brain, false, stones, fault);
}
