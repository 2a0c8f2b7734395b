#include "engine/records/move_lines.h"

static Span line_around(Span list, Span written) {
    Span line = written;
    while (line.at > list.at && line.at[-1] != '\n')
        line.at--;
    while (line.end < list.end && *line.end != '\n')
        line.end++;
    return span_trim(line);
}

bool move_lines_end(MoveLines *lines, Reader *reader) {
    if (lines->above.moves == 0)
        return true;
    LineBreak kind = layout_judge_break(lines->above, lines->line);
    if (kind == BREAK_AS_WRAP && !lines->is_noted) {
        reader_note(reader, "%s", LAYOUT_WRAP_NOTE);
        lines->is_noted = true;
    }
    return kind != BREAK_IN_DOUBT ||
           reader_unreadable(reader, lines->line.text, "%s", LAYOUT_DOUBT_MESSAGE);
}

static bool begins_alike(MoveLine line, Span move) {
    Span text = line.text;
    for (; !span_is_empty(move); move.at++, text.at++)
        if (to_lower(span_peek(text, 0)) != to_lower(span_peek(move, 0)))
            return false;
    return !is_digit(span_peek(text, 0));
}

bool move_lines_add(MoveLines *lines, Reader *reader, Span list, Span written) {
    if (lines->line.moves == 0 || written.at >= lines->line.text.end) {
        if (lines->line.moves > 1 && begins_alike(lines->line, written))
            return reader_unreadable(reader, written, "%s", LAYOUT_DOUBT_MESSAGE);
        if (!move_lines_end(lines, reader))
            return false;
        lines->above = lines->line;
        lines->line = (MoveLine){.text = line_around(list, written)};
    }
    lines->line.moves++;
    lines->line.words += written.at != lines->last_move_end;
    lines->last_move_end = written.end;
    return true;
}
