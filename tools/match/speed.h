// The search speed that engines state in their MESSAGE lines, each in words of its own.
#pragma once

// Leaves `nodes_per_second` alone if the line states none.
void speed_read(const char *line, double *nodes_per_second);
