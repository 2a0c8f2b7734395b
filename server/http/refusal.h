// Why the server gives up a request that is in order.
#pragma once

#include "api/answer.h"
#include "server/settings.h"

typedef enum {
    REFUSAL_NONE,
    REFUSAL_CLIENT_LEFT,
    REFUSAL_QUEUE_FULL,
    REFUSAL_DISPLACED,
    REFUSAL_STARVED,
    REFUSAL_NO_ROOM,
    REFUSAL_SHUTDOWN,
} Refusal;

Answer refusal_answer(Refusal refusal, const Settings *settings);
