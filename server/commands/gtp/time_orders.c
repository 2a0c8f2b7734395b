// The commands that set and correct the clocks. Their times are in seconds.
#include "server/commands/gtp/order.h"

// Some controllers send fractions, and a time below 0 once a flag has fallen.
static bool read_seconds(Order *order, double *ms) {
    double seconds;
    bool read = order_number(order, &seconds);
    *ms = seconds > 0 ? 1000 * seconds : 0;
    return read;
}

static bool set_overtime(Order *order, TimeSystem system) {
    TimeControl control = {.system = system};
    if (!read_seconds(order, &control.main_ms) || !read_seconds(order, &control.period_ms) ||
        !order_integer(order, &control.count))
        return false;
    bool is_endless = system == TIME_CANADIAN && control.period_ms > 0 && control.count == 0;
    timer_set(&order->player->timer, is_endless ? (TimeControl){0} : control);
    return true;
}

static bool on_time_settings(Order *order) {
    return set_overtime(order, TIME_CANADIAN);
}

static bool on_kgs_time_settings(Order *order) {
    enum { NONE, ABSOLUTE, BYOYOMI, CANADIAN };
    static const char *const systems[] = {"none", "absolute", "byoyomi", "canadian", NULL};
    static const int numbers[] = {[ABSOLUTE] = 1, [BYOYOMI] = 3, [CANADIAN] = 3};
    int system;
    if (!order_word(order, systems, &system))
        return false;
    int given = order_arguments_left(order);
    if (given != numbers[system]) {
        fault_set(&order->fault, FAULT_UNREADABLE, NULL, "the numbers after %s are %d, not %d",
                  systems[system], numbers[system], given);
        return order_fail(order, "syntax error");
    }
    if (system == BYOYOMI || system == CANADIAN)
        return set_overtime(order, system == BYOYOMI ? TIME_JAPANESE : TIME_CANADIAN);
    TimeControl control = {0};
    if (system == ABSOLUTE && !read_seconds(order, &control.main_ms))
        return false;
    timer_set(&order->player->timer, control);
    return true;
}

static bool on_time_left(Order *order) {
    Side side;
    TimeLeft left;
    if (!order_side(order, &side) || !read_seconds(order, &left.ms) ||
        !order_integer(order, &left.count))
        return false;
    timer_correct(&order->player->timer, side, left);
    return true;
}

const OrderKind TIME_ORDERS[] = {
    {"time_settings", on_time_settings, 3, 3},
    {"kgs-time_settings", on_kgs_time_settings, 1, 4},
    {"time_left", on_time_left, 3, 3},
    {0},
};
