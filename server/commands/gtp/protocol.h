// The Go Text Protocol, version 2: lines in, replies out.
#pragma once

#include "server/commands/gtp/player.h"

// Answers the line that the player's input has just read, if it holds a command.
void protocol_answer(Player *player);
