#include "server/http/refusal.h"

Answer refusal_answer(Refusal refusal, const Settings *settings) {
    switch (refusal) {
    case REFUSAL_CLIENT_LEFT:
        return answer_refusal(
            ERROR_BAD_REQUEST,
            "the client closed its side of the connection, which cancels the request");
    case REFUSAL_QUEUE_FULL:
        return answer_refusal(ERROR_OVERLOADED,
                              "every worker is busy and the queue of %d is full; try again",
                              (int)settings->queue);
    case REFUSAL_DISPLACED:
        return answer_refusal(ERROR_OVERLOADED,
                              "the queue of %d is full, and this client has more than its share "
                              "of it; try again",
                              (int)settings->queue);
    case REFUSAL_STARVED:
        return answer_refusal(ERROR_OVERLOADED,
                              "the workers are too busy to give this search a quarter of its "
                              "time; try again");
    case REFUSAL_NO_ROOM:
        return answer_refusal(ERROR_OVERLOADED,
                              "requests and their answers fill max_buffered_mb (%d); try again",
                              (int)settings->max_buffered_mb);
    default:
        return answer_refusal(ERROR_SHUTTING_DOWN, "the server is shutting down; try again");
    }
}
