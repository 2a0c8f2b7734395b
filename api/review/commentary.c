#include "api/review/commentary.h"

#include <math.h>

#include "engine/base/score.h"
#include "engine/base/strbuf.h"
#include "engine/search/search.h"

enum { HORIZON_TURNS = 6 }; // of both sides; a later gain says little about the first move

typedef struct {
    StrBuf text;
    const Game *game;
    Position *position;
    const Judgement *judged;
    const AnalysisLine *played, *best;
    Side side, opponent;
} Commentary;

// What one side gains along a line.
typedef struct {
    int first_ply;  // of its first move; -1 if it makes none
    Gain first;     // by that move
    bool is_played; // rather than on offer where the line stops
    int main_ply;
    Gain main; // the greatest, or the earliest that decides the game
    double total;
} Haul;

static const char *name_of(const Commentary *commentary, Side side) {
    return commentary->game->sides[side].name;
}

static void add_move(Commentary *commentary, const char *before, Move move) {
    strbuf_add(&commentary->text, before);
    strbuf_add(&commentary->text, commentary->game->name_move(commentary->position, move).text);
}

// Nobody moves in a game that is over, and asking who won it may take milliseconds.
static Turn turn_in(const Game *game, const Position *position) {
    return game_awaits_judging(game, position) ? (Turn){.side = SIDE_NONE, .winner = SIDE_NONE}
                                               : game->turn(position);
}

// Raises `greatest` to the most that the side to move can gain at once. Returns its worth, as an
// average over the throws if one is due.
static double gain_on_offer(const Game *game, Position *position, Gain *greatest) {
    Move moves[SEARCH_MAX_MOVES];
    int count = game->legal_moves(position, moves);
    double worth = 0, weights = 0;
    if (!game->turn(position).by_chance) {
        for (int i = 0; i < count; i++) {
            Gain gain = game->gain(position, moves[i]);
            worth = fmax(worth, gain.worth);
            *greatest = gain.worth > greatest->worth ? gain : *greatest;
        }
        return worth;
    }
    for (int i = 0; i < count; i++) {
        int weight = game->chance_weight(position, moves[i]);
        game->play(position, moves[i]);
        worth += weight * gain_on_offer(game, position, greatest);
        weights += weight;
        game->undo(position);
    }
    return worth / weights;
}

static void haul_add(Haul *haul, int ply, Gain gain) {
    if (haul->first_ply < 0)
        *haul = (Haul){.first_ply = ply, .first = gain, .is_played = true};
    else if (gain.worth < GAIN_PIECE) // a later threat is only part of the play
        return;
    haul->total += score_min(gain.worth, GAIN_DECISIVE);
    if (gain.worth > haul->main.worth && haul->main.worth < GAIN_DECISIVE) {
        haul->main = gain;
        haul->main_ply = ply;
    }
}

// A line is followed no further than a throw. If the opponent has not moved by its end, that side
// is given the best gain on offer there. Returns how many of the `turns` it holds.
static int follow(const Commentary *commentary, const AnalysisLine *line, int turns,
                  Haul hauls[2]) {
    const Game *game = commentary->game;
    Position *position = commentary->position;
    hauls[SIDE_FIRST] = hauls[SIDE_SECOND] = (Haul){.first_ply = -1};
    int ply = 0, taken = 0, most = line->forced_win.side == SIDE_NONE ? turns : ANALYSIS_MAX_PV;
    Turn turn = game->turn(position);
    for (; ply < line->pv_length && taken < most && turn.side != SIDE_NONE && !turn.by_chance;
         ply++) {
        Side mover = turn.side;
        haul_add(&hauls[mover], ply, game->gain(position, line->pv[ply]));
        game->play(position, line->pv[ply]);
        turn = turn_in(game, position);
        taken += turn.side != mover;
    }
    Haul *theirs = &hauls[commentary->opponent];
    if (turn.side == commentary->opponent && theirs->first_ply < 0) {
        theirs->total = gain_on_offer(game, position, &theirs->main);
        theirs->first_ply = theirs->main_ply = ply;
    }
    while (ply-- > 0)
        game->undo(position);
    return score_min(taken, turns);
}

// "a four at j9, leading to a four-three at k7"
static void add_haul(Commentary *commentary, const AnalysisLine *line, const Haul *haul) {
    StrBuf *text = &commentary->text;
    if (haul->main.worth && haul->main_ply == haul->first_ply) {
        strbuf_add(text, haul->main.name);
        return;
    }
    if (haul->first.worth)
        strbuf_add(text, haul->first.name);
    else
        add_move(commentary, "", line->pv[haul->first_ply]);
    if (haul->main.worth)
        strbuf_addf(text, ", leading to %s", haul->main.name);
}

// "j8, which blocks black's open three at h8-j8."
static void add_explained(Commentary *commentary, const char *before, const AnalysisLine *line) {
    char sentence[GAME_SENTENCE_BYTES];
    MoveName name = commentary->game->name_move(commentary->position, line->pv[0]);
    size_t length = strlen(name.text);
    commentary->game->explain(commentary->position, line->pv[0], line, sentence);
    bool has_subject = strncmp(sentence, name.text, length) == 0 && sentence[length] == ' ';
    strbuf_addf(&commentary->text, "%s%s%s%s", before, name.text, has_subject ? ", which" : ". ",
                sentence + (has_subject ? length : 0));
}

static void add_sentence(Commentary *commentary, const AnalysisLine *line) {
    char sentence[GAME_SENTENCE_BYTES];
    commentary->game->explain(commentary->position, line->pv[0], line, sentence);
    strbuf_add(&commentary->text, sentence);
}

// Whether the opponent has no gain of that worth after the best move, whatever is thrown.
static bool best_stops(const Commentary *commentary, const Gain *gain) {
    const Game *game = commentary->game;
    Gain left = {0};
    game->play(commentary->position, commentary->best->pv[0]);
    bool is_their_turn = turn_in(game, commentary->position).side == commentary->opponent;
    if (is_their_turn)
        gain_on_offer(game, commentary->position, &left);
    game->undo(commentary->position);
    return is_their_turn && left.worth < gain->worth;
}

static bool only_in(const AnalysisLine *line, const AnalysisLine *other, Side winner) {
    return line->forced_win.side == winner && other->forced_win.side != winner;
}

static void tell_allowed(Commentary *commentary, const Haul *theirs) {
    const AnalysisLine *played = commentary->played;
    StrBuf *text = &commentary->text;
    add_move(commentary, "", played->pv[0]);
    strbuf_add(text, " allows ");
    add_haul(commentary, played, theirs);
    if (played->forced_win.side == commentary->opponent && theirs->main.worth < GAIN_DECISIVE)
        strbuf_addf(text, ", and %s %s", name_of(commentary, commentary->opponent),
                    played->forced_win.proved ? "can force a win" : "is likely to win");
    if (theirs->main_ply == 1 && best_stops(commentary, &theirs->main)) {
        add_move(commentary, "; ", commentary->best->pv[0]);
        strbuf_add(text, " stopped it.");
    } else {
        add_explained(commentary, ". Better was ", commentary->best);
    }
}

static void tell_missed(Commentary *commentary, const Haul *own, const Haul *theirs) {
    const AnalysisLine *best = commentary->best;
    add_move(commentary, "", commentary->played->pv[0]);
    strbuf_add(&commentary->text, " misses ");
    if (only_in(best, commentary->played, commentary->side))
        strbuf_add(&commentary->text,
                   best->forced_win.proved ? "a forced win: " : "a likely win: ");
    add_haul(commentary, best, own);
    strbuf_add(&commentary->text, ".");
    if (commentary->played->forced_win.side == commentary->opponent && theirs->main.worth) {
        strbuf_add(&commentary->text, " It also allows ");
        add_haul(commentary, commentary->played, theirs);
        strbuf_add(&commentary->text, ".");
    }
}

static double percent_for(Side side, double win_rate) {
    return 100 * (side == SIDE_FIRST ? win_rate : 1 - win_rate);
}

// Where neither line gains anything by name: the cost, and what each move is for.
static void tell_cost(Commentary *commentary, const Haul *theirs) {
    const Game *game = commentary->game;
    const AnalysisLine *played = commentary->played;
    StrBuf *text = &commentary->text;
    Side side = commentary->side;
    double from = round(percent_for(side, commentary->judged->best.win_rate));
    double to = round(percent_for(side, played->win_rate));
    bool has_reply = theirs->is_played && theirs->first_ply == 1;
    if (has_reply) {
        add_move(commentary, "", played->pv[0]);
    } else {
        add_sentence(commentary, played);
        strbuf_add(text, " It");
    }
    if (from > to)
        strbuf_addf(text, " lowers the win rate of %s from %.0f%% to %.0f%%",
                    name_of(commentary, side), from, to);
    else if (!game->point_score)
        strbuf_addf(text, " gives up the small chance that %s had", name_of(commentary, side));
    else
        strbuf_addf(text, " costs %s %.1f points", name_of(commentary, side),
                    verdict_points_lost(commentary->judged, game->point_score));
    if (has_reply) {
        AnalysisLine reply = {.forced_win.side = SIDE_NONE};
        analysis_set_pv(&reply, played->pv + 1, played->pv_length - 1);
        game->play(commentary->position, played->pv[0]);
        add_explained(commentary, ". The best reply is ", &reply);
        game->undo(commentary->position);
    } else {
        strbuf_add(text, ".");
    }
    add_explained(commentary, " Better was ", commentary->best);
}

static void tell_error(Commentary *commentary) {
    Haul played[2], best[2];
    // The game went on from the played move, so its line is cut to the length of the other.
    int turns = follow(commentary, commentary->best, HORIZON_TURNS, best);
    follow(commentary, commentary->played, score_max(turns, 2), played);
    Side side = commentary->side, opponent = commentary->opponent;
    const Haul *theirs = &played[opponent];
    double allowed = theirs->total - best[opponent].total;
    double missed = best[side].total - played[side].total;
    bool has_reply = theirs->is_played || theirs->main.worth;
    bool loses = only_in(commentary->played, commentary->best, opponent);
    // An exchange that costs the opponent as much as it gains explains nothing.
    bool is_worse = allowed + missed > 0;
    bool ends_game = loses && commentary->played->forced_win.plies == 1;
    bool lets_win_go = commentary->judged->verdict == VERDICT_MISSED_WIN ||
                       (!loses && only_in(commentary->best, commentary->played, side));
    bool misses_gain = is_worse && !loses && missed > 0;
    if (!lets_win_go && has_reply && (loses || (is_worse && allowed >= missed)))
        tell_allowed(commentary, theirs);
    else if (!ends_game && (lets_win_go || misses_gain))
        tell_missed(commentary, &best[side], theirs);
    else
        tell_cost(commentary, theirs);
}

// In a game that is lost anyway, even a move that ignores a threat costs little.
static void tell_good(Commentary *commentary) {
    const AnalysisLine *played = commentary->played;
    StrBuf *text = &commentary->text;
    if (played->forced_win.side == commentary->opponent) {
        Haul hauls[2];
        follow(commentary, played, HORIZON_TURNS, hauls);
        const Haul *theirs = &hauls[commentary->opponent];
        if (theirs->main.worth >= GAIN_DECISIVE) {
            tell_allowed(commentary, theirs);
            strbuf_addf(text, " It costs little, with %s so far behind.",
                        name_of(commentary, commentary->side));
            return;
        }
    }
    add_sentence(commentary, played);
    add_move(commentary, " The search slightly prefers ", commentary->best->pv[0]);
    strbuf_add(text, ".");
}

void commentary_write(const Game *game, Position *position, const Judgement *judged,
                      const AnalysisLine *played, const AnalysisLine *best,
                      char text[COMMENTARY_BYTES]) {
    Commentary commentary = {.text = strbuf_init(text, COMMENTARY_BYTES),
                             .game = game,
                             .position = position,
                             .judged = judged,
                             .played = played,
                             .best = best,
                             .side = judged->side,
                             .opponent = side_other(judged->side)};
    if (judged->verdict >= VERDICT_INACCURACY)
        tell_error(&commentary);
    else if (judged->verdict == VERDICT_GOOD)
        tell_good(&commentary);
    else
        add_sentence(&commentary, played);
}
