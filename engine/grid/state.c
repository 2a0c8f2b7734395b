#include "engine/grid/state.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#include "engine/records/span.h"

enum { KEY_DIGITS = 16, MAX_NUMBER_DIGITS = 4 };

static bool take_text(const char **at, const char *text) {
    size_t length = strlen(text);
    if (strncmp(*at, text, length) != 0)
        return false;
    *at += length;
    return true;
}

static bool take_number(const char **at, int *number) {
    const char *start = *at;
    for (*number = 0; is_digit(**at) && *at - start < MAX_NUMBER_DIGITS; ++*at)
        *number = *number * 10 + (**at - '0');
    return *at > start;
}

static bool read_phase(Contest *contest, const char **at) {
    contest->now.placing = take_text(at, "placement");
    return contest->now.placing || take_text(at, "movement");
}

static bool read_chain(Contest *contest, const char **at) {
    Fault unused;
    return grid_read_cell(&contest->grid, at, &contest->now.chain, &unused);
}

static bool read_captures(Contest *contest, const char **at) {
    int *captures = contest->now.captures;
    return take_number(at, &captures[SIDE_FIRST]) && take_text(at, "-") &&
           take_number(at, &captures[SIDE_SECOND]);
}

static bool read_quiet(Contest *contest, const char **at) {
    return take_number(at, &contest->now.quiet) &&
           contest->now.quiet <= contest->rules->quiet_limit;
}

static bool read_next(Contest *contest, const char **at) {
    for (Side side = SIDE_FIRST; side <= SIDE_SECOND; side++)
        if (contest->now.side != side_other(side) &&
            take_text(at, contest_side_name(contest, side))) {
            contest->now.side = side;
            return true;
        }
    return false;
}

static bool read_seen(Contest *contest, const char **at) {
    do {
        uint64_t key = 0;
        for (int i = 0; i < KEY_DIGITS; i++, ++*at) {
            if (!is_digit(**at) && (**at < 'a' || **at > 'f'))
                return false;
            key = key << 4 | (uint64_t)(is_digit(**at) ? **at - '0' : **at - 'a' + 10);
        }
        if (contest->now.comparable++ == REPETITION_MEMORY)
            return false;
        repetition_push(&contest->repetition, key);
    } while (take_text(at, "."));
    return true;
}

static const struct {
    StateWord word;
    const char *name, *takes;
    bool (*read)(Contest *contest, const char **at);
} WORDS[] = {
    {STATE_PHASE, "phase=", "placement or movement", read_phase},
    {STATE_CHAIN, "chain=", "a square of the board", read_chain},
    {STATE_CAPTURES, "captures=", "each side's captures, such as 2-1", read_captures},
    {STATE_QUIET, "quiet=", "a count, no higher than the one that ends the game", read_quiet},
    {STATE_NEXT, "next=", "the name of a side, and must agree with to_move", read_next},
    {STATE_SEEN, "seen=", "the keys of earlier positions, as an answer gave them", read_seen},
};
enum { WORD_COUNT = sizeof WORDS / sizeof *WORDS };

static unsigned words_of(const Contest *contest) {
    return contest->rules->state_words | STATE_NEXT;
}

static bool refuse_word(const Contest *contest, Fault *fault) {
    char listed[64] = "";
    for (int i = 0; i < WORD_COUNT; i++)
        if (words_of(contest) & WORDS[i].word)
            (void)snprintf(listed + strlen(listed), sizeof listed - strlen(listed), " %s",
                           WORDS[i].name);
    return fault_set(fault, FAULT_VALUE, "state", "each word of a %s state starts with one of:%s",
                     contest->rules->game->name, listed);
}

bool state_read(Contest *contest, const char *text, unsigned *given, Fault *fault) {
    while (*(text += strspn(text, " "))) {
        int i = 0;
        while (i < WORD_COUNT &&
               !(words_of(contest) & WORDS[i].word && take_text(&text, WORDS[i].name)))
            i++;
        if (i == WORD_COUNT)
            return refuse_word(contest, fault);
        if (*given & WORDS[i].word)
            return fault_set(fault, FAULT_VALUE, "state", "state has %s twice", WORDS[i].name);
        if (!WORDS[i].read(contest, &text) || (*text && *text != ' '))
            return fault_set(fault, FAULT_VALUE, "state", "in state, %s takes %s", WORDS[i].name,
                             WORDS[i].takes);
        *given |= WORDS[i].word;
    }
    return true;
}

__attribute__((format(printf, 3, 4))) static void append(Contest *contest, size_t *length,
                                                         const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    *length += (size_t)vsnprintf(contest->state + *length, sizeof contest->state - *length, format,
                                 arguments);
    va_end(arguments);
}

const char *state_write(Contest *contest) {
    const Standing *now = &contest->now;
    unsigned words = words_of(contest);
    size_t length = 0;
    if (words & STATE_PHASE)
        append(contest, &length, " phase=%s", now->placing ? "placement" : "movement");
    if (now->chain)
        append(contest, &length, " chain=%s", grid_name(&contest->grid, now->chain).text);
    if (words & STATE_CAPTURES)
        append(contest, &length, " captures=%d-%d", now->captures[SIDE_FIRST],
               now->captures[SIDE_SECOND]);
    if (words & STATE_QUIET && now->quiet > 0)
        append(contest, &length, " quiet=%d", now->quiet);
    if (now->ending) // an answer then has no to_move, and the result may depend on it
        append(contest, &length, " next=%s", contest_side_name(contest, now->side));
    for (int age = now->comparable; words & STATE_SEEN && age > 0; age--)
        append(contest, &length, "%s%016" PRIx64, age == now->comparable ? " seen=" : ".",
               repetition_key(&contest->repetition, age));
    return length > 0 ? contest->state + 1 : NULL;
}
