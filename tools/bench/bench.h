// The measurements. Each takes its operands, of which main has checked the count, and returns the
// exit status.
#pragma once

int bench_solver(int count, char **operands);
int bench_endgames(int count, char **operands);
int bench_classic(int count, char **operands);
int bench_go_count(int count, char **operands);
int bench_go_kernels(int count, char **operands);
int bench_go_network(int count, char **operands);
int bench_kernels(int count, char **operands);
int bench_fixed_reply(int count, char **operands);

// Operand `index` as a number above 0, or `usual` if there is none. Exits at anything else.
int bench_number(int count, char **operands, int index, int usual);
