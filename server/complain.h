// Messages for the person at the shell.
#pragma once

// Prints one line on standard error. A file's name or any other text of the user's may be in it:
// control characters become '?'.
void complain(const char *format, ...) __attribute__((format(printf, 1, 2)));
