#include "engine/games/gomoku/search/quiescence.h"

#include <stdlib.h>

#include "engine/games/gomoku/renju.h"
#include "engine/games/gomoku/search/tactics.h"

typedef struct {
    Searcher *searcher;
    Side attacker;
    int tries_left;
} LeafVcf;

static int find_vcf(LeafVcf *vcf, Square last_four, Pv *line);

static bool works_with(Square one, Square other) {
    int down = abs(square_row(one) - square_row(other));
    int across = abs(square_col(one) - square_col(other));
    return down <= 4 && across <= 4 && (!down || !across || down == across);
}

// A four that makes nothing else leads nowhere, unless black is barred from blocking it.
static bool is_promising(const Board *board, Side attacker, Square four) {
    if (board_threat(board, attacker, four) > THREAT_FOUR)
        return true;
    Side defender = side_other(attacker);
    return board_has_fouls(board, defender) &&
           board_threat(board, defender, board_five_square(board, attacker, four)) >=
               THREAT_FORBIDDEN;
}

// The plies to the five after the block that holds out longest; 0 if a block holds.
static int beat_blocks(LeafVcf *vcf, Square four, Pv *line) {
    Board *board = &vcf->searcher->board;
    Square blocks[2];
    int longest = 1;
    for (int i = 0, count = renju_legal_blocks(board, vcf->attacker, blocks); i < count; i++) {
        Pv rest;
        rest.length = 0;
        board_play(board, side_other(vcf->attacker), blocks[i]);
        int plies = tactics_quick_win(board, vcf->attacker).plies;
        plies = plies ? plies : find_vcf(vcf, four, &rest);
        board_undo(board);
        if (!plies)
            return 0;
        if (plies >= longest)
            pv_set(line, (Move)blocks[i], &rest);
        longest = score_max(longest, plies);
    }
    return longest;
}

static int try_four(LeafVcf *vcf, Square four, Pv *line) {
    Board *board = &vcf->searcher->board;
    if (vcf->tries_left <= 0 || renju_forbids(board, vcf->attacker, four))
        return 0;
    vcf->tries_left--;
    meter_count(vcf->searcher->meter);
    Pv rest;
    rest.length = 0;
    board_play(board, vcf->attacker, four);
    int plies = beat_blocks(vcf, four, &rest);
    board_undo(board);
    if (plies)
        pv_set(line, (Move)four, &rest);
    return plies ? plies + 2 : 0;
}

static int find_vcf(LeafVcf *vcf, Square last_four, Pv *line) {
    const Board *board = &vcf->searcher->board;
    Side attacker = vcf->attacker;
    Side defender = side_other(attacker);
    if (board_has_at_least(board, defender, THREAT_FIVE)) {
        Square blocks[2];
        for (int i = 0, count = board_blocks(board, defender, blocks); i < count; i++)
            if (board_threat(board, attacker, blocks[i]) >= THREAT_FOUR)
                return try_four(vcf, blocks[i], line);
        return 0;
    }
    Threat least = board_has_fouls(board, defender) ? THREAT_FOUR : THREAT_FOUR_PLUS;
    if (!board_has_at_least(board, attacker, least))
        return 0;
    Square fours[BOARD_MAX_AREA];
    int count = square_set_list(&board_state(board)->forcing[attacker], fours);
    for (int i = 0; i < count; i++) {
        if ((last_four && !works_with(fours[i], last_four)) ||
            !is_promising(board, attacker, fours[i]))
            continue;
        int plies = try_four(vcf, fours[i], line);
        if (plies)
            return plies;
    }
    return 0;
}

int quiescence_vcf(Searcher *searcher) {
    LeafVcf vcf = {searcher, searcher->mover, (int)searcher->tuning.leaf_fours};
    return find_vcf(&vcf, SQUARE_NONE, &searcher->frames[searcher->ply].pv);
}
