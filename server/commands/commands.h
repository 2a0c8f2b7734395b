// The commands that need no server. argv[0] is the command's name.
#pragma once

int analyze_command(int argc, char **argv);
int solve_command(int argc, char **argv);
int review_command(int argc, char **argv);
int gomocup_command(int argc, char **argv);
int gtp_command(int argc, char **argv);
int bench_command(int argc, char **argv);
int perft_command(int argc, char **argv);
