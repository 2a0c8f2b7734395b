#include "engine/records/gaps.h"

static bool is_filler(int c) {
    return c == '-' || c == '_' || c == '.';
}

static bool is_one_of(int c, const char *characters) {
    return c > 0 && strchr(characters, c);
}

static void take_fillers(Gaps *gaps, Span list, Span *rest) {
    bool follows_word = rest->at > list.at && is_alphanumeric(rest->at[-1]);
    Span run = span_take_while(rest, is_filler);
    if (span_take(rest, ">")) // an arrow
        return;
    if (!span_is_empty(span_find(run, "--"))) {
        gaps->dashes = run;
        gaps->open_slots++;
    } else if (span_length(run) > 1 || !(follows_word || is_alphanumeric(span_peek(*rest, 0)))) {
        gaps->mark = run;
        gaps->mark_is_cell = false;
    }
}

// Whether nothing but spaces and quotes lies between `at` and one of `openers` or its line's start.
static bool closes_nothing(Span list, const char *at, const char *openers) {
    while (at > list.at && is_one_of(at[-1], " \t\"'"))
        at--;
    return at == list.at || at[-1] == '\n' || is_one_of(at[-1], openers);
}

static bool ends_empty_cell(Span list, const char *at) {
    if (is_one_of(*at, ",;|"))
        return closes_nothing(list, at, ",;|");
    if (is_one_of(*at, ")]"))
        return closes_nothing(list, at, "([");
    if (at < list.at + 2 || at[-1] != *at)
        return false;
    if (*at == '\t') // and not an indent
        return is_alphanumeric(at[-2]);
    return *at == '"' && is_space(at[-2]) && is_space(span_peek((Span){at, list.end}, 1));
}

void gaps_take_separator(Gaps *gaps, Span list, Span *rest) {
    if (is_filler(*rest->at)) {
        take_fillers(gaps, list, rest);
        return;
    }
    Span sign = {rest->at, rest->at + 1};
    rest->at = sign.end;
    if (span_starts_with_any(sign, "([")) {
        gaps->depth++;
        gaps->bracket = (Span){sign.at, list.end};
    }
    gaps->depth -= span_starts_with_any(sign, ")]") && gaps->depth > 0; // "1)" closes nothing
    if (!gaps->mark.at && ends_empty_cell(list, sign.at)) {
        gaps->mark = sign;
        gaps->mark_is_cell = true;
    }
    if (*sign.at == '\n' && gaps->mark_is_cell) // a spreadsheet pads its rows
        gaps->mark = (Span){0};
}

void gaps_add_choice(Gaps *gaps) {
    gaps->open_slots--;
}

static bool check_dashes(const Gaps *gaps, Reader *reader) {
    return gaps->open_slots <= 0 || reader_refuse_pass(reader, gaps->dashes);
}

static void count_mark(Gaps *gaps, int move) {
    if (gaps->mark_count++ == 0)
        gaps->first_marked = move;
    else if (gaps->period == 0)
        gaps->period = move - gaps->last_marked;
    else
        gaps->is_irregular |= move - gaps->last_marked != gaps->period;
    gaps->last_marked = move;
    if (move > 0 && !gaps->suspect.at) {
        gaps->suspect = gaps->mark;
        gaps->suspect_move = move;
    }
}

bool gaps_before_move(Gaps *gaps, Reader *reader) {
    int move = reader->record->move_count;
    if (!check_dashes(gaps, reader))
        return false;
    if (move == 0)
        gaps->move_depth = gaps->depth;
    if (gaps->depth > gaps->move_depth)
        return reader_unreadable(reader, gaps->bracket,
                                 "\"%s\" after move %d looks like a variation: leave it out",
                                 text_quote(gaps->bracket).text, move);
    if (gaps->mark.at)
        count_mark(gaps, move);
    gaps->open_slots = 0;
    gaps->mark = (Span){0};
    return true;
}

// Punctuation keeps a rhythm to the end: it begins each row, or parts all moves, or each pair.
static bool marks_are_punctuation(const Gaps *gaps, int move_count) {
    if (gaps->mark_count == 1)
        return gaps->first_marked == 0 || move_count == 2;
    return !gaps->is_irregular && gaps->last_marked + gaps->period >= move_count &&
           (gaps->first_marked == 0 || (gaps->first_marked == 1 && gaps->period <= 2));
}

bool gaps_end(Gaps *gaps, Reader *reader) {
    if (!check_dashes(gaps, reader))
        return false;
    if (gaps->mark_count == 0 || marks_are_punctuation(gaps, reader->record->move_count))
        return true;
    reader->record->move_count = gaps->suspect_move;
    return reader_illegal_move(reader, gaps->suspect,
                               "this leaves a gap between two moves, and gomoku has no pass");
}
