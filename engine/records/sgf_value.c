#include "engine/records/sgf_value.h"

bool sgf_value_gather(SgfTree *tree, const char *const *names, Span *values, int count) {
    for (int i = 0; i < count; i++)
        values[i] = (Span){0};
    while (sgf_tree_next(tree))
        for (int i = 0; i < count; i++)
            if (sgf_tree_is(tree, names[i]) && span_is_empty(values[i]))
                values[i] = tree->value;
    return !tree->problem;
}

bool sgf_value_size(Span value, int *width, int *height) {
    if (!span_take_number(&value, width))
        return false;
    *height = *width;
    bool has_height = span_take(&value, ":") || span_take(&value, "x");
    return (!has_height || span_take_number(&value, height)) && span_is_empty(value);
}

bool sgf_value_take_point(Span *value, int size, Point *point) {
    if (!is_letter(span_peek(*value, 0)))
        return false;
    point->col = to_lower(*value->at++) - 'a';
    if (is_letter(span_peek(*value, 0))) {
        point->row = to_lower(*value->at++) - 'a';
        return true;
    }
    int number;
    if (!span_take_number(value, &number))
        return false;
    point->row = size - number;
    return true;
}

bool sgf_value_rectangle(Span value, int size, Point corners[2]) {
    if (!sgf_value_take_point(&value, size, &corners[0]))
        return false;
    corners[1] = corners[0];
    if (span_take(&value, ":") && !sgf_value_take_point(&value, size, &corners[1]))
        return false;
    return span_is_empty(value) && corners[0].row <= corners[1].row &&
           corners[0].col <= corners[1].col;
}

Side sgf_value_side(Span value) {
    return span_starts_with_any(value, "Bb1")   ? SIDE_FIRST
           : span_starts_with_any(value, "Ww2") ? SIDE_SECOND
                                                : SIDE_NONE;
}
