// What an SGF file says about a game of Go as a whole.
#include <stdio.h>

#include "engine/games/go/set_up.h"
#include "engine/games/go/sgf.h"
#include "engine/games/go/sgf_reader.h"
#include "engine/records/sgf_value.h"
#include "engine/records/text.h"
#include "engine/setup.h"

static bool read_size(GoSgfReader *reader, Span value) {
    int asked = reader->file->size, width = asked ? asked : GO_MAX_SIZE, height = width;
    if (span_is_empty(value) && !asked)
        assumptions_add(reader->assumed, "size %d, since the record gives none", width);
    if (!span_is_empty(value) && !sgf_value_size(value, &width, &height))
        return fault_set(reader->fault, FAULT_UNREADABLE, NULL, "SZ[%s] is not a board size",
                         text_quote(value).text);
    if (width != height || width < GO_MIN_SIZE || width > GO_MAX_SIZE)
        return fault_set(reader->fault, FAULT_VALUE, NULL,
                         "SZ[%s]: the board must be square, of size %d to %d",
                         text_quote(value).text, GO_MIN_SIZE, GO_MAX_SIZE);
    reader->record->setup.size = width;
    return !asked || asked == width ||
           fault_set(reader->fault, FAULT_POSITION, "size", "size is %d, but SZ gives %d", asked,
                     width);
}

static bool parse_number(Span value, double *number) {
    Quote quote = text_quote(value);
    char *comma = strchr(quote.text, ',');
    if (comma)
        *comma = '.';
    const char *at = quote.text + (quote.text[0] == '+');
    return go_take_decimal(&at, number) && !*at;
}

// Chinese records count komi in stones, each worth two points: 3.75 means 7.5. Some servers write
// hundredths, of stones (375) or of points (650); a number that large is taken as it stands only
// with a decimal point.
static double komi_meant_by(double written, Span text) {
    if (written >= GO_SGF_LEAST_HUNDREDTHS && written <= 100 * GO_USUAL_KOMI &&
        span_is_empty(span_find(text, ".")))
        written /= 100;
    return go_is_komi(written) ? written : 2 * written;
}

static void read_komi(GoSgfReader *reader, Span value) {
    GameRecord *record = reader->record;
    double written = 0;
    if (span_is_empty(value)) {
        assumptions_add(reader->assumed,
                        "the record gives no komi: it is 7.5 unless komi is given");
    } else if (!parse_number(value, &written) || !go_is_komi(komi_meant_by(written, value))) {
        assumptions_add(reader->assumed,
                        "passed over KM[%s], which is no komi: it is 7.5 unless komi is given",
                        text_quote(value).text);
    } else {
        double komi = komi_meant_by(written, value);
        if (komi != written)
            assumptions_add(reader->assumed, "read KM[%s] as %g points", text_quote(value).text,
                            komi);
        (void)snprintf(record->state, sizeof record->state, "komi=%g", komi);
        record->setup.state = komi == GO_USUAL_KOMI ? NULL : record->state;
    }
}

static void read_rule(GoSgfReader *reader, Span value) {
    bool is_stoical = !span_is_empty(span_find(value, "stoical"));
    int *rule = &reader->record->setup.rule;
    *rule = reader->file->rule;
    if (*rule >= 0)
        return;
    *rule = is_stoical ? GO_RULE_STOICAL : GO_RULE_AREA;
    if (!is_stoical && !span_is_empty(value) && !span_equals(value, "chinese") &&
        !span_equals(value, "area"))
        assumptions_add(reader->assumed,
                        "passed over RU[%s]: the game is scored by area, with every stone alive",
                        text_quote(value).text);
}

static bool read_handicap(GoSgfReader *reader, Span value) {
    Span rest = value;
    if (span_is_empty(value) || (span_take_number(&rest, &reader->handicap) &&
                                 span_is_empty(rest) && reader->handicap >= 0))
        return true;
    return fault_set(reader->fault, FAULT_UNREADABLE, NULL, "HA[%s] is not a number of stones",
                     text_quote(value).text);
}

bool go_sgf_read_facts(GoSgfReader *reader, SgfTree *tree) {
    enum { SIZE, KOMI, RULE, HANDICAP, GAME, FACT_COUNT };
    static const char *const names[FACT_COUNT] = {"SZ", "KM", "RU", "HA", "GM"};
    Span facts[FACT_COUNT];
    if (!sgf_value_gather(tree, names, facts, FACT_COUNT))
        return span_is_empty(tree->rest)
                   ? fault_set(reader->fault, FAULT_UNREADABLE, NULL, "SGF: %s", tree->problem)
                   : fault_set(reader->fault, FAULT_UNREADABLE, NULL, "SGF at \"%s\": %s",
                               text_quote(tree->rest).text, tree->problem);
    if (!span_is_empty(facts[GAME]) && !span_equals(facts[GAME], "1"))
        assumptions_add(reader->assumed, "read as go, though GM[%s] is another game's number",
                        text_quote(facts[GAME]).text);
    read_komi(reader, facts[KOMI]);
    read_rule(reader, facts[RULE]);
    return read_size(reader, facts[SIZE]) && read_handicap(reader, facts[HANDICAP]);
}
