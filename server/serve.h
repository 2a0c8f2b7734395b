// The commands that run a server and that check on one. Both read the same settings.
#pragma once

int serve_command(int argc, char **argv);
int health_command(int argc, char **argv);
