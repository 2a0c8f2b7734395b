#include "server/commands/gtp/timer.h"

#include <math.h>

void timer_set(Timer *timer, TimeControl control) {
    if (control.count == 0 || control.period_ms == 0)
        control = (TimeControl){control.main_ms > 0 ? TIME_CANADIAN : TIME_UNLIMITED,
                                control.main_ms, 0, 0};
    timer->control = control;
    timer_restart(timer);
}

static TimeLeft new_period(const TimeControl *control) {
    return (TimeLeft){control->period_ms, control->count};
}

void timer_restart(Timer *timer) {
    const TimeControl *control = &timer->control;
    timer->left[SIDE_FIRST] = timer->left[SIDE_SECOND] =
        control->main_ms > 0 ? (TimeLeft){control->main_ms, 0} : new_period(control);
    timer->running[SIDE_FIRST] = timer->running[SIDE_SECOND] = control->system != TIME_UNLIMITED;
}

// Controllers say "0 0" of a game without a clock too.
void timer_correct(Timer *timer, Side side, TimeLeft left) {
    timer->left[side] = left;
    timer->running[side] |= left.ms > 0;
}

void timer_charge(Timer *timer, Side side, double used_ms) {
    const TimeControl *control = &timer->control;
    TimeLeft *left = &timer->left[side];
    left->ms -= used_ms;
    if (left->count == 0 && left->ms <= 0)
        *left = (TimeLeft){left->ms + control->period_ms, control->count};
    if (left->count == 0)
        return;
    if (control->system == TIME_JAPANESE)
        left->ms = control->period_ms;
    else if (--left->count == 0)
        *left = new_period(control);
}

// A tenth is held back, up to a second, for the way to the controller and back.
static double less_lag(double ms) {
    return ms - fmin(ms / 10, 1000);
}

static double period_share_ms(TimeSystem system, TimeLeft period) {
    if (period.count == 0)
        return 0;
    return less_lag(system == TIME_JAPANESE ? period.ms : period.ms / period.count);
}

// A game is played out until the dead stones are off the board, so many moves always remain.
static double main_share_ms(double left_ms, int empty_points) {
    enum { FEWEST_MOVES = 20, MS_PER_QUICK_MOVE = 10 };
    double moves = fmax(empty_points / 3.0, FEWEST_MOVES);
    return fmax(less_lag(left_ms) - MS_PER_QUICK_MOVE * moves, 0) / moves;
}

double timer_allowance_ms(const Timer *timer, Side side, int empty_points) {
    static const double shortest_ms = 1;
    if (!timer->running[side])
        return INFINITY;
    const TimeControl *control = &timer->control;
    TimeLeft left = timer->left[side];
    double ms = left.count > 0 ? period_share_ms(control->system, left)
                               : main_share_ms(left.ms, empty_points) +
                                     period_share_ms(control->system, new_period(control));
    return fmax(ms, shortest_ms);
}
