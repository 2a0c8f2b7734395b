// The words, numbers, points and stones in a manager's lines.
#pragma once

#include "server/commands/gomocup/brain.h"

// Ends the first word of `text`, and returns what follows it.
char *parse_split_word(char *text);

// Reads up to `capacity` numbers with commas or spaces between them. Returns how many, or -1 if the
// text holds anything else.
int parse_numbers(const char *text, int *numbers, int capacity);

bool parse_point(const char *text, Point *point, Fault *fault);

// Each takes the lines up to DONE from the brain's input: a board's are x,y,who, and an opening's
// are x,y in the order of play.
bool parse_board(Brain *brain, Stones *stones, Fault *fault);
bool parse_opening(Brain *brain, Stones *stones, Fault *fault);
