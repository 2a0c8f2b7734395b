// The API's answers, told to a person. `position` is /v1/position's answer for the same input.
#pragma once

#include "server/commands/ask/member.h"
#include "server/commands/ask/terminal.h"

void view_analysis(const cJSON *answer, const cJSON *position);
void view_proof(const cJSON *answer, const cJSON *position);

// The moves, the sparkline and the totals.
void view_review(const cJSON *answer, const cJSON *position);

// The board before a review's turning point. `analysis` is of the move that was best there.
void view_turning_point(const cJSON *entry, const cJSON *analysis, const cJSON *position);

// The board with nothing to add to it.
void view_position(const cJSON *position);

// Parts of the above.
void view_heading(const cJSON *position);
void view_counters(const cJSON *answer);
void view_moves(Style style, const cJSON *moves, int most);

// Of a column that holds the `move` of each entry.
int view_move_width(const cJSON *entries);
