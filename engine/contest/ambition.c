#include "engine/contest/ambition.h"

enum { CONTESTED_SQUARE = 6, DRAW = 60 };

static int count_contested(const Contest *contest, const Outlook outlooks[2]) {
    return grid_count_both(&contest->grid, &outlooks[SIDE_FIRST].reach,
                           &outlooks[SIDE_SECOND].reach);
}

Ambition ambition_of(Contest *contest) {
    Outlook outlooks[2];
    tactics_look(contest, outlooks);
    Side side = contest->now.side;
    return (Ambition){contest_lead(contest, side) <= 0, side, count_contested(contest, outlooks)};
}

static int sign_for(const Contest *contest, Side side) {
    return !contest->ambition.holds ? 0 : contest->ambition.side == side ? 1 : -1;
}

int ambition_score(const Contest *contest, const Outlook outlooks[2]) {
    return sign_for(contest, contest->now.side) * CONTESTED_SQUARE *
           (count_contested(contest, outlooks) - contest->ambition.contested);
}

bool ambition_repeats(const Position *position, int *score) {
    const Contest *contest = contest_in(position);
    *score = -sign_for(contest, contest->now.side) * DRAW;
    return contest->now.repeats > 0;
}

int ambition_leaning(Position *position) {
    Contest *contest = contest_of(position);
    if (contest->now.ending || contest->now.repeats > 0)
        return -sign_for(contest, SIDE_FIRST) * DRAW;
    Outlook outlooks[2];
    tactics_look(contest, outlooks);
    return side_sign(contest->now.side) * ambition_score(contest, outlooks);
}
