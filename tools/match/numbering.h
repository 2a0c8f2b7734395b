// The mark by which an option varies from one game of a match to the next.
#pragma once

// `pattern` with the game's number for each {game}, for the caller to free; NULL without memory.
char *numbering_fill(const char *pattern, int game_number);
