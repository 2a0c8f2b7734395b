#include "engine/contest/state.h"

#include "engine/text/words.h"

static bool read_phase(void *context, const char **at) {
    Contest *contest = context;
    contest->now.placing = words_take(at, "placement");
    return contest->now.placing || words_take(at, "movement");
}

static bool read_chain(void *context, const char **at) {
    Contest *contest = context;
    Fault unused;
    return grid_read_cell(&contest->grid, at, &contest->now.chain, &unused);
}

static bool read_captures(void *context, const char **at) {
    Contest *contest = context;
    return words_take_pair(at, contest->now.captures);
}

static bool read_quiet(void *context, const char **at) {
    Contest *contest = context;
    return words_take_number(at, &contest->now.quiet) &&
           contest->now.quiet <= contest->rules->quiet_limit;
}

static bool read_next(void *context, const char **at) {
    Contest *contest = context;
    return words_take_side(at, contest->rules->game, &contest->now.side);
}

static bool read_seen(void *context, const char **at) {
    Contest *contest = context;
    contest->now.comparable = repetition_read(&contest->repetition, at);
    return contest->now.comparable > 0;
}

// In the order of StateWord's bits.
static const Word WORDS[] = {
    {"phase=", "placement or movement", read_phase},
    {"chain=", "a square of the board", read_chain},
    {"captures=", "each side's captures, such as 2-1", read_captures},
    {"quiet=", "a count, no higher than the one that ends the game", read_quiet},
    WORD_NEXT(read_next),
    {"seen=", "the keys of earlier positions, as an answer gave them", read_seen},
    {0},
};

static unsigned words_of(const Contest *contest) {
    return contest->rules->state_words | STATE_NEXT;
}

bool state_read(Contest *contest, const char *text, unsigned *given, Fault *fault) {
    return words_read(contest->rules->game, WORDS, words_of(contest), text, contest, given, fault);
}

const char *state_write(Contest *contest) {
    const Standing *now = &contest->now;
    unsigned words = words_of(contest);
    Draft state = draft_begin(contest->state, sizeof contest->state);
    if (words & STATE_PHASE)
        words_add(&state, "phase=%s", now->placing ? "placement" : "movement");
    if (now->chain)
        words_add(&state, "chain=%s", grid_name(&contest->grid, now->chain).text);
    if (words & STATE_CAPTURES)
        words_add(&state, "captures=%d-%d", now->captures[SIDE_FIRST], now->captures[SIDE_SECOND]);
    if (words & STATE_QUIET && now->quiet > 0)
        words_add(&state, "quiet=%d", now->quiet);
    if (now->ending) // an answer then has no to_move, and the result may depend on it
        words_add(&state, "next=%s", contest_side_name(contest, now->side));
    if (words & STATE_SEEN)
        repetition_write(&contest->repetition, now->comparable, &state);
    return words_text(&state);
}
